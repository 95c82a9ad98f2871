/*
 * The hooks on signals. Both run with interrupts off, so that as raw_tp programs they are never
 * skipped, and they can share a lane. PREEMPT_RT leaves interrupts on: there a run that is skipped,
 * or that finds the lane in use, is counted like any other.
 */
#ifndef AUGTRACE_BPF_SIGNAL_HOOKS_H
#define AUGTRACE_BPF_SIGNAL_HOOKS_H

#include "lanes.h"
#include "pids.h"
#include "signal_stack.h"
#include "threads.h"

#define SIGTSTP 20
#define SIGTTOU 22
#define SI_USER 0
#define SI_TKILL (-6)
#define SI_KERNEL 0x80
#define SEND_SIG_NOINFO 0
#define SIGNAL_GROUP_EXIT 0x4
#define TRACE_SIGNAL_IGNORED 1
#define TRACE_SIGNAL_ALREADY_PENDING 2

/* The start of a siginfo, as the 64-bit kernels have it. */
struct siginfo_start {
	s32 signo, error, code;
	u32 padding, pid, uid;
};

/*
 * The kernel turns a signal that will kill a process into a SIGKILL for each thread as it is sent.
 * The real one waits here, by process, for the first of those to arrive. One that finds no room
 * is reported at once, and so comes before the call that it interrupts.
 */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, 4096);
	__type(key, u32);
	__type(value, struct record_signal);
} fatal_signals SEC(".maps");

/* A siginfo is shown as its receiver gets it. The decoder knows whether it has a pid at all. */
INLINE void signal_describe(struct record_signal *signal, s32 signo, u64 source)
{
	struct siginfo_start *info = (void *)signal->info;

	/* This fails for a signal without a siginfo, and so clears it. */
	if (bpf_probe_read_kernel(signal->info, sizeof(signal->info), (void *)source))
		info->code = SI_KERNEL;
	info->signo = signo;
	signal->head.flags = 0;
	signal->sender = 0;
}

/* Adds the record that has been built in the lane. */
GLOBAL int signal_seal(u32 lane_index, u64 task)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 namespace = task_other_namespace(task);
	struct record_signal *signal;

	if (!lane)
		return 0;
	signal = lane_record(lane);
	if (namespace) {
		signal->head.flags |= SIGNAL_OTHER_NAMESPACE;
		if (!signal->sender)
			signal->sender = pid_translate(
				namespace, ((struct siginfo_start *)signal->info)->pid, true);
	}
	signal->cpu = bpf_get_smp_processor_id();
	lane_seal(lane, RECORD_SIGNAL, bpf_ktime_get_ns());
	return 0;
}

/* Returns false for a SIGKILL that only stands for a signal that another thread has reported. */
GLOBAL int signal_take(u32 lane_index, s32 signo, u64 source)
{
	u32 process = bpf_get_current_pid_tgid() >> 32;
	struct lane *lane = array_at(&lanes, lane_index);
	const struct record_signal *fatal;

	if (!lane)
		return false;
	if (signo != SIGKILL || source != SEND_SIG_NOINFO) {
		signal_describe(lane_record(lane), signo, source);
		return true;
	}
	fatal = bpf_map_lookup_elem(&fatal_signals, &process);
	if (!fatal)
		return false;
	*(struct record_signal *)lane_record(lane) = *fatal;
	return !bpf_map_delete_elem(&fatal_signals, &process);
}

/* The arguments are the signal, its siginfo and the action. */
/* `action` is a struct k_sigaction, which starts with its handler. SIG_DFL is 0. */
INLINE bool stops_by_default(u32 signo, u64 action)
{
	u64 handler = 0;

	return signo >= SIGTSTP && signo <= SIGTTOU &&
	       !bpf_probe_read_kernel(&handler, sizeof(handler), (void *)action) && !handler;
}

SEC("parallel")
int signal_deliver(u64 *args)
{
	struct thread *thread = thread_current();
	struct record_signal *signal;
	struct lane *lane;

	if (!thread || thread->before_exec || !thread_meets_criteria(thread))
		return 0;
	lane = lane_open(lane_index(LANE_SIGNAL));
	if (!lane)
		return 0;
	if (signal_take(lane->batch.lane, args[0], args[1])) {
		signal = lane_record(lane);
		signal->task = thread->call.task;
		task_comm(this_task(), signal->task.comm);
		if (stops_by_default(args[0], args[2]))
			signal->head.flags |= SIGNAL_STOPS;
		lane->end = lane->batch.size + sizeof(*signal);
		if (settings.call_graph)
			signal_stack_add(lane, args[0], args[2]);
		signal_seal(lane->batch.lane, thread->task);
		lane_flush_if_due(args, lane);
	}
	lane_close(lane);
	return 0;
}

/* When a thread exits. A signal that was never taken must not keep its place in the table. */
GLOBAL int signals_note_exit(void)
{
	u32 process = bpf_get_current_pid_tgid() >> 32;

	if (task_ends_process(current_task()))
		bpf_map_delete_elem(&fatal_signals, &process);
	return 0;
}

#ifndef WITHOUT_BTF

/* Those that are not used are empty. Of a longer map, which is elsewhere, as many are searched. */
#define UID_RANGES_IN_PLACE 5
#define OVERFLOW_UID 65534

/* Returns the range if it holds the uid, and else the next one. */
GLOBAL u64 uid_range_search(u64 range, u32 uid)
{
	if (uid - (u32)KREAD(uid_gid_extent, range, lower_first) <
	    KREAD(uid_gid_extent, range, count))
		return range;
	return range + bpf_core_type_size(struct uid_gid_extent);
}

/* For a signal without a siginfo, these two give what the kernel would tell its receiver. */
GLOBAL int user_as_seen_by(u64 task, u32 uid)
{
	u64 namespace = KREAD(cred, KREAD(task_struct, task, cred), user_ns);
	u64 range = namespace + KOFFSET(user_namespace, uid_map.extent);

	if (KREAD(user_namespace, namespace, uid_map.nr_extents) > UID_RANGES_IN_PLACE)
		range = KREAD(user_namespace, namespace, uid_map.forward);
	for (int i = 1; i < UID_RANGES_IN_PLACE; i++)
		range = uid_range_search(range, uid);
	if (uid_range_search(range, uid) != range)
		return OVERFLOW_UID;
	return (int)(uid - KREAD(uid_gid_extent, range, lower_first) +
		     KREAD(uid_gid_extent, range, first));
}

INLINE u32 pid_as_seen_by(u64 task, u64 pid)
{
	u64 own = KREAD(task_struct, task, thread_pid), level = KREAD(pid, own, level);

	return pid_id_in(pid, level, KREAD(upid, pid_number(own, level), ns));
}

/* Runs in the sender. */
GLOBAL int signal_describe_sent(u32 lane_index, u64 task, s32 signo, u64 source)
{
	u64 sender =
		KREAD(task_struct, KREAD(task_struct, current_task(), group_leader), thread_pid);
	struct lane *lane = array_at(&lanes, lane_index);
	struct record_signal *signal;
	struct siginfo_start *info;

	if (!lane)
		return 0;
	signal = lane_record(lane);
	info = (void *)signal->info;
	signal_describe(signal, signo, source);
	if (source == SEND_SIG_NOINFO) {
		info->code = SI_USER;
		info->pid = pid_as_seen_by(task, sender);
		info->uid = user_as_seen_by(task, bpf_get_current_uid_gid());
	}
	if (info->code == SI_USER || info->code == SI_TKILL)
		signal->sender = pid_visible_id(sender);
	return 0;
}

enum receiver { RECEIVER_UNTRACED, RECEIVER_HIDDEN, RECEIVER_SHOWN };

/* For a thread that is not the current one, and that no hook may have seen yet. */
GLOBAL int signal_identify_receiver(u32 lane_index, u64 task)
{
	const u16 *slot = slot_of(KREAD(task_struct, task, pid));
	struct lane *lane = array_at(&lanes, lane_index);
	struct record_signal *signal;
	const struct thread *thread;

	if (!lane || !slot)
		return RECEIVER_UNTRACED;
	signal = lane_record(lane);
	task_identify(task, &signal->task);
	thread = array_at(&threads, *slot - 1);
	if (!thread && target_kind_of(task, &signal->task) == TARGET_NONE)
		return RECEIVER_UNTRACED;
	return !settings.has_criteria || (thread && thread->met_criteria) ? RECEIVER_SHOWN :
									    RECEIVER_HIDDEN;
}

/* Whether the signal is discarded or kills at once. Any other is reported as it is delivered. */
GLOBAL int signal_is_never_delivered(u64 task, s32 signo, s32 result)
{
	const u16 *slot = slot_of(KREAD(task_struct, task, pid));
	u64 shared = KREAD(task_struct, task, signal);

	if (!slot || *slot == SLOT_UNTRACED)
		return false;
	if (!(KREAD(signal_struct, shared, flags) & SIGNAL_GROUP_EXIT))
		return result == TRACE_SIGNAL_IGNORED &&
		       !(KREAD(task_struct, task, flags) & PF_EXITING);
	return result != TRACE_SIGNAL_IGNORED && result != TRACE_SIGNAL_ALREADY_PENDING &&
	       (s32)KREAD(signal_struct, shared, group_exit_code) == signo;
}

/* Runs in the sender. The arguments are the signal, its siginfo, the task, a scope and a result. */
SEC("parallel")
int signal_generate(u64 *args)
{
	u32 process = KREAD(task_struct, args[2], tgid);
	struct record_signal *signal;
	enum receiver receiver;
	struct lane *lane;

	if (!READ_ONCE(control.active) || !control.origin ||
	    !signal_is_never_delivered(args[2], args[0], args[4]))
		return 0;
	lane = lane_open(lane_index(LANE_SIGNAL));
	if (!lane)
		return 0;
	receiver = signal_identify_receiver(lane->batch.lane, args[2]);
	if (receiver == RECEIVER_UNTRACED)
		goto out;
	signal_describe_sent(lane->batch.lane, args[2], args[0], args[1]);
	signal = lane_record(lane);
	if ((s32)args[4] == TRACE_SIGNAL_IGNORED)
		signal->head.flags = SIGNAL_IGNORED;
	else if (!bpf_map_update_elem(&fatal_signals, &process, signal, BPF_ANY))
		goto out;
	if (receiver == RECEIVER_SHOWN) {
		lane->end = lane->batch.size + sizeof(*signal);
		signal_seal(lane->batch.lane, args[2]);
		lane_flush_if_due(args, lane);
	}
out:
	lane_close(lane);
	return 0;
}

#endif

#endif
