/* The hooks on a thread's birth, exec and death, as classic or as raw_tp programs. */
#ifndef AUGTRACE_BPF_TASK_HOOKS_H
#define AUGTRACE_BPF_TASK_HOOKS_H

#include "birth.h"
#include "call.h"
#include "hold_back.h"
#include "pids.h"
#include "signal_hooks.h"
#include "threads.h"

INLINE u32 event_field(void *event, u32 offset)
{
	u32 value = 0;

	bpf_probe_read_kernel(&value, sizeof(value), event + offset);
	return value;
}

INLINE u32 id_of_new_task(void *event)
{
	return settings.raw_tp ? task_tid(raw_argument(event, 0)) :
				 event_field(event, settings.newtask_pid);
}

INLINE u32 id_before_exec(void *event)
{
	return settings.raw_tp ? raw_argument(event, 1) : event_field(event, settings.exec_old_pid);
}

INLINE bool starts_errand(void)
{
	struct record_task identity __attribute__((aligned(8)));

	if (!settings.whole_system || !control.errand_parent)
		return false;
	task_identify(bpf_get_current_task(), &identity);
	return identity.pid == control.errand_parent;
}

SEC("parallel")
int task_newtask(void *event)
{
	struct thread *parent = thread_current();
	u32 child = id_of_new_task(event);
	u16 *slot = slot_of(child);

	if (!slot)
		return KEEP_EVENT;
	slot_release(slot);
#ifdef WITHOUT_BTF
	bpf_map_delete_elem(&targets, &(struct target){ .id = child });
	bpf_map_delete_elem(&targets, &(struct target){ .id = child, .is_thread = true });
#endif
	if (!parent && starts_errand())
		*slot = SLOT_UNTRACED;
	if (!parent || !(settings.inherit || (settings.births && settings.whole_system)))
		return KEEP_EVENT;
	*slot = slot_allocate(child);
	if (settings.births && thread_meets_criteria(parent))
		birth_note(parent, *slot - 1);
	return KEEP_EVENT;
}

/* Has the exit hook let the thread go, unless this execve starts the launched command. */
INLINE void detach_after_exec(struct thread *thread)
{
	struct target process = { thread->call.task.pid, false }, first = { process.id, true };
	u32 *kind =
		bpf_map_lookup_elem(&targets, &process) ?: bpf_map_lookup_elem(&targets, &first);

	if (kind && *kind == TARGET_LAUNCHED) {
		*kind = TARGET_TRACED;
		return;
	}
	/* Or its next call would admit it again. */
	if (kind)
		*kind = TARGET_NONE;
	thread->call.head.flags |= CALL_DETACHED;
}

/* An execve from any thread but the leader returns under the leader's id. */
SEC("parallel")
int sched_process_exec(void *event)
{
	u32 old_id = id_before_exec(event);
	u16 *old_slot = slot_of(old_id);
	u16 *slot = slot_of(bpf_get_current_pid_tgid());
	struct thread *thread;

	if (!old_slot || !slot)
		return KEEP_EVENT;
	if (old_id != (u32)bpf_get_current_pid_tgid()) {
		slot_release(slot);
		*slot = *old_slot;
		*old_slot = SLOT_UNDECIDED;
	}
	/* It has another id now, or is no longer a kernel thread. */
	if (*slot == SLOT_UNTRACED)
		*slot = SLOT_UNDECIDED;
	thread = thread_current();
	if (!thread)
		return KEEP_EVENT;
	thread->has_new_image = true;
	thread->call.task.tid = thread->call.task.pid;
	task_comm(this_task(), thread->call.task.comm);
	if (settings.detaches_on_exec)
		detach_after_exec(thread);
	/* Per-syscall hooks do not see an execve that is not selected. */
	thread->before_exec = false;
	if (!control.origin)
		control.origin = bpf_ktime_get_ns();
	return KEEP_EVENT;
}

INLINE void report_exit(void *event, struct thread *thread)
{
	struct lane *lane = lane_open(lane_index(LANE_TASK));
	struct record_exit *exit;

	if (!lane)
		return;
	if (thread->state == THREAD_IN_CALL) {
		call_abandon(lane->batch.lane, thread->call.slot);
		lane_flush_if_due(event, lane);
	}
	exit = lane_record(lane);
	exit->task = thread->call.task;
	task_comm(this_task(), exit->task.comm);
	task_describe_exit(thread, exit);
	if (task_ends_process(thread->task))
		exit->head.flags |= EXIT_ENDS_PROCESS;
	exit->cpu = bpf_get_smp_processor_id();
	lane->end = lane->batch.size + sizeof(*exit);
	lane_commit(event, lane, RECORD_EXIT, bpf_ktime_get_ns());
	lane_close(lane);
}

SEC("parallel")
int sched_process_exit(void *event)
{
	struct thread *thread = thread_current();
	u16 *slot = slot_of(bpf_get_current_pid_tgid());

	pids_note_exit(current_task());
	if (thread && settings.births)
		birth_report(event, thread);
	if (thread && !thread->before_exec &&
	    (thread->state == THREAD_IN_CALL || thread_meets_criteria(thread)))
		report_exit(event, thread);
	if (thread)
		signals_note_exit();
	if (slot)
		slot_release(slot);
	if (thread)
		hold_back();
	return KEEP_EVENT;
}

#endif
