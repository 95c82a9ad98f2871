/* The hook on syscall entry: it selects the call, and copies its inputs. */
#ifndef AUGTRACE_BPF_ENTER_HOOK_H
#define AUGTRACE_BPF_ENTER_HOOK_H

#include "augment.h"
#include "birth.h"
#include "call.h"
#include "injected.h"
#include "pids.h"
#include "seccomp.h"
#include "short_pass.h"
#include "syscall_event.h"
#include "threads.h"
#include "user_stack.h"
#include "why_take.h"

/* Small inputs wait in the slot, so that the usual call costs one record. Others leave now. */
INLINE void inputs_store(void *ctx, struct lane *lane, struct thread *thread)
{
	u64 size = lane->end - lane->batch.size - sizeof(thread->call);

	if (unlikely(size > THREAD_PAYLOAD)) {
		fragment_seal(lane->batch.lane, thread->call.slot, 0);
		lane_flush_if_due(ctx, lane);
		return;
	}
	payload_copy(thread->payload, lane_record(lane) + sizeof(thread->call), size);
	thread->call.head.size = sizeof(thread->call) + size;
}

/* Returns false if the call is dropped. */
INLINE bool inputs_capture(void *ctx, struct lane *lane, struct thread *thread,
			   const struct plan *plan)
{
	machine_start(&lane->machine, &thread->call, plan->enter, PHASE_ENTRY);
	lane->then_step = 0;
	if (settings.augments && plan->enter_link)
		augment_take(lane->batch.lane, thread->call.slot);
	capture_run(ctx, lane, thread, 0);
	if (lane->machine.dropped)
		return false;
	/* Other calls have the same stack at exit, when it is known whether they are shown. */
	if (settings.call_graph && plan->flags & PLAN_LEAVES_STACK)
		user_stack_take(ctx, lane, thread, 0);
	thread->input_faulted = lane->machine.faulted;
	if (lane->machine.in_pieces)
		thread->call.head.flags |= CALL_IN_PIECES;
	return true;
}

SEC("parallel")
int sys_enter(struct syscall_event *event)
{
	const struct task_struct *task = this_task();
	struct thread *thread = thread_find(task, true);
	const struct plan *plan;
	struct lane *lane;
	u32 abi, index;
	bool selected;

	if (!thread)
		return KEEP_EVENT;
	if (settings.births)
		birth_report(event, thread);
	abi = task_abi(task);
	index = plan_index(abi, entry_number(event));
	plan = array_at(&plans, index);
	if (!plan)
		return KEEP_EVENT;
	if (thread->before_exec) {
		if (!(plan->flags & PLAN_EXECS))
			return KEEP_EVENT;
		/* Its faults and reads count from here, and must follow the origin. */
		if (!(plan->flags & PLAN_SELECTED) && !control.origin)
			control.origin = bpf_ktime_get_ns();
		thread->before_exec = false;
	}
#ifdef WITHOUT_BTF
	if (plan->flags & PLAN_EXITS) {
		u64 args[CALL_REGISTERS];

		entry_arguments(event, task, abi, args);
		thread->exit_status = (u8)args[0] << 8;
		thread->has_exit_status = true;
	}
#endif
	/* An execve may give the thread the name that is asked for. */
	selected = plan->flags & PLAN_SELECTED && (thread_meets_criteria(thread) ||
						   (settings.by_name && plan->flags & PLAN_EXECS));
	if (!selected && thread->state != THREAD_IN_CALL) {
		thread->state = THREAD_IN_HIDDEN_CALL;
		return KEEP_EVENT;
	}

	lane = lane_open(lane_index(LANE_ENTER));
	if (!lane)
		return KEEP_EVENT;
	if (unlikely(thread->state == THREAD_IN_CALL)) {
		call_abandon(lane->batch.lane, thread->call.slot);
		lane_flush_if_due(event, lane);
	}
	WRITE_ONCE(thread->state, THREAD_IN_HIDDEN_CALL);
	if (!selected)
		goto out;

	call_begin(thread, task, abi, entry_number(event), index);
	if (settings.least_duration)
		thread->is_filtered = plan->flags & PLAN_FILTERED;
	if (seccomp_has_held(thread, abi, thread->call.number)) {
		thread->call.head.flags = CALL_HELD;
		thread->is_filtered = false;
	}
	if (settings.why)
		why_begin(thread);
	entry_arguments(event, task, abi, thread->call.args);
	lane->end = lane->batch.size + sizeof(struct record_call);
	if (unlikely(needs_pids_named(thread, plan) ||
		     !short_pass_run(lane, &thread->call, &plan->short_enter, PHASE_ENTRY)) &&
	    !inputs_capture(event, lane, thread, plan))
		goto out;
	inputs_store(event, lane, thread);
	/* Last, so that our copying is no part of the call's duration. */
	thread->call.entered = time_of_entry(thread);
	if (!control.origin)
		control.origin = thread->call.entered;
	barrier();
	WRITE_ONCE(thread->state, THREAD_IN_CALL);
	/* No per-syscall tracepoint sees this call's exit. */
	if (settings.per_syscall_hooks && plan->flags & PLAN_SIGRETURNS) {
		call_abandon(lane->batch.lane, thread->call.slot);
		lane_flush_if_due(event, lane);
	}
out:
	lane_close(lane);
	return KEEP_EVENT;
}

#endif
