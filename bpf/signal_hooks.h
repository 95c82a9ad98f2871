/*
 * The hooks on signals. Both run with interrupts off, so that as raw_tp programs they are never
 * skipped, and they can share a lane. PREEMPT_RT leaves interrupts on: there a run that is skipped,
 * or that finds the lane in use, is counted like any other.
 */
#ifndef AUGTRACE_BPF_SIGNAL_HOOKS_H
#define AUGTRACE_BPF_SIGNAL_HOOKS_H

#include "lanes.h"
#include "threads.h"

#define SI_USER 0
#define SI_KERNEL 0x80
#define SEND_SIG_NOINFO 0
#define SEND_SIG_PRIV 1
#define SIGNAL_GROUP_EXIT 0x4
#define PF_EXITING 0x4
#define TRACE_SIGNAL_IGNORED 1
#define TRACE_SIGNAL_ALREADY_PENDING 2

struct siginfo_kept {
	s32 signo, error, code;
	/* Where the 64-bit kernels have these. */
	u32 padding, pid, uid;
	u8 rest[SIGINFO_KEPT - 6 * sizeof(s32)];
} __attribute__((aligned(8)));

/*
 * The kernel turns a signal that will kill a process into a SIGKILL for each thread as it is sent.
 * The real one waits here, by process, for the first of those to arrive. One that finds no room
 * is reported at once, and so comes before the call that it interrupts.
 */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, 4096);
	__type(key, u32);
	__type(value, struct siginfo_kept);
} fatal_signals SEC(".maps");

INLINE void siginfo_read(struct siginfo_kept *info, s32 signo, u64 source)
{
	__builtin_memset(info, 0, sizeof(*info));
	if (source > SEND_SIG_PRIV)
		bpf_probe_read_kernel(info, sizeof(*info), (void *)source);
	else
		info->code = SI_KERNEL;
	info->signo = signo;
}

INLINE void report_signal(void *ctx, const struct record_task *task,
			  const struct siginfo_kept *info, u16 flags)
{
	struct lane *lane = lane_open(lane_index(LANE_SIGNAL));
	struct record_signal *signal;

	if (!lane)
		return;
	signal = lane_record(lane);
	signal->head.flags = flags;
	signal->task = *task;
	*(struct siginfo_kept *)signal->info = *info;
	signal->cpu = bpf_get_smp_processor_id();
	signal->reserved = 0;
	lane->end = lane->batch.size + sizeof(*signal);
	lane_commit(ctx, lane, RECORD_SIGNAL, bpf_ktime_get_ns());
	lane_close(lane);
}

/* The arguments are the signal, its siginfo and the action. */
SEC("raw_tp/signal_deliver")
int signal_deliver(u64 *args)
{
	struct thread *thread = thread_current();
	u32 process = bpf_get_current_pid_tgid() >> 32;
	struct record_task identity __attribute__((aligned(8)));
	struct siginfo_kept info, *fatal;

	if (!thread || thread->before_exec || !thread_meets_criteria(thread))
		return 0;
	siginfo_read(&info, args[0], args[1]);
	if (info.signo == SIGKILL && args[1] == SEND_SIG_NOINFO) {
		fatal = bpf_map_lookup_elem(&fatal_signals, &process);
		if (!fatal)
			return 0;
		info = *fatal;
		if (bpf_map_delete_elem(&fatal_signals, &process))
			return 0;
	}
	identity = thread->call.task;
	task_comm(this_task(), identity.comm);
	report_signal(args, &identity, &info, 0);
	return 0;
}

/* When a thread exits. A signal that was never taken must not keep its place in the table. */
INLINE void signals_note_exit(u64 task)
{
	u32 process = bpf_get_current_pid_tgid() >> 32;

	if (task_ends_process(task))
		bpf_map_delete_elem(&fatal_signals, &process);
}

#ifndef WITHOUT_BTF

/* For a thread that is not the current one, and that no hook may have seen yet. */
INLINE bool task_is_traced(u64 task, struct record_task *identity, bool *met_criteria)
{
	u16 *slot = slot_of(KREAD(task_struct, task, pid));
	const struct thread *thread;

	if (!slot || *slot == SLOT_UNTRACED || !control.origin)
		return false;
	thread = array_at(&threads, *slot - 1);
	*met_criteria = !settings.has_criteria || (thread && thread->met_criteria);
	task_identify(task, identity);
	return thread || target_kind_of(task, identity) != TARGET_NONE;
}

/* Runs in the sender. The arguments are the signal, its siginfo, the task, a scope and a result. */
SEC("raw_tp/signal_generate")
int signal_generate(u64 *args)
{
	u64 task = args[2], shared;
	struct record_task identity __attribute__((aligned(8)));
	struct siginfo_kept info;
	bool is_ignored = (s32)args[4] == TRACE_SIGNAL_IGNORED, dying, met_criteria = false;
	u32 process;

	if (!READ_ONCE(control.active) || !task_is_traced(task, &identity, &met_criteria))
		return 0;
	shared = KREAD(task_struct, task, signal);
	dying = KREAD(signal_struct, shared, flags) & SIGNAL_GROUP_EXIT;
	/* Any other is reported as it is delivered. */
	if (is_ignored ? dying :
			 !dying || (s32)args[4] == TRACE_SIGNAL_ALREADY_PENDING ||
				 (s32)KREAD(signal_struct, shared, group_exit_code) != (s32)args[0])
		return 0;
	siginfo_read(&info, args[0], args[1]);
	if (args[1] == SEND_SIG_NOINFO) {
		info.code = SI_USER;
		info.pid = task_visible_id(KREAD(task_struct, current_task(), group_leader));
		info.uid = bpf_get_current_uid_gid();
	}
	process = KREAD(task_struct, task, tgid);
	if (is_ignored ? KREAD(task_struct, task, flags) & PF_EXITING :
			 !bpf_map_update_elem(&fatal_signals, &process, &info, BPF_ANY))
		return 0;
	if (met_criteria)
		report_signal(args, &identity, &info, is_ignored ? SIGNAL_IGNORED : 0);
	return 0;
}

#endif

#endif
