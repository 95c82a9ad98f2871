/* The hook on syscall exit: it filters or counts the call, and sends it with its outputs. */
#ifndef AUGTRACE_BPF_EXIT_HOOK_H
#define AUGTRACE_BPF_EXIT_HOOK_H

#include "augment.h"
#include "call.h"
#include "caller.h"
#include "filter.h"
#include "graph_take.h"
#include "hold_back.h"
#include "injected.h"
#include "pids.h"
#include "result.h"
#include "ring_hooks.h"
#include "seccomp.h"
#include "short_pass.h"
#include "syscall_event.h"
#include "tally.h"
#include "threads.h"
#include "tracees.h"
#include "user_stack.h"
#include "why_take.h"

/*
 * When the kernel skips one call's exit and the next one's entry, the two that are left must not
 * be taken for a pair.
 */
INLINE bool exit_matches_entry(const struct thread *thread, const struct task_struct *task,
			       s32 number)
{
	u64 args[CALL_REGISTERS], difference = 0;

	if (number != thread->call.number)
		return false;
	if (!current_arguments(task, thread->call.abi, number, args))
		return true;
	for (int i = 0; i < CALL_REGISTERS; i++)
		difference |= args[i] ^ thread->call.args[i];
	return !difference;
}

/* These end with another program's registers, or with those of the code that was interrupted. */
GLOBAL int call_replaces_registers(u32 slot)
{
	const struct thread *thread = array_at(&threads, slot);
	const struct plan *plan = thread ? array_at(&plans, thread->plan) : NULL;

	return plan && plan->flags & (PLAN_EXECS | PLAN_SIGRETURNS);
}

/* Fills the slot in for a call whose entry was not seen. Returns false if it gets no line. */
GLOBAL int call_recover(u32 slot, s32 number, s64 ret, bool has_slept)
{
	struct thread *thread = array_at(&threads, slot);
	const struct plan *plan;
	struct record_call *call;
	u32 abi, index;
	bool is_killed;

	if (!thread)
		return false;
	/* Then the event is that of the thread's exit, and says nothing of the call. */
	is_killed = seccomp_is_killing(thread->task);
	if (is_killed) {
		number = saved_number(task_registers(this_task()));
		ret = -1;
	}
	abi = task_abi(this_task());
	index = plan_index(abi, number);
	plan = array_at(&plans, index);
	/* A number of -1 is the end of a sigreturn, or of a call that a debugger cancelled. */
	if (!plan || !(plan->flags & PLAN_SELECTED) || number == -1 ||
	    (plan->flags & PLAN_FORKS && !ret) || !thread_meets_criteria(thread))
		return false;

	call = &thread->call;
	call_begin(thread, this_task(), abi, number, index);
	call->head.flags = CALL_ENTRY_UNSEEN;
	if (!current_arguments(this_task(), abi, number, call->args) ||
	    (plan->flags & PLAN_EXECS && !ret))
		call->head.flags |= CALL_ARGS_UNKNOWN;
	/* Killed in a debugger's stop at the entry: the call never ran. */
	if (ret == -ENOSYS && task_has_pending(thread->task, SIGKILL))
		call->head.flags |= CALL_EXIT_UNSEEN;
	if (thread->state == THREAD_NEW && !is_killed)
		call->head.flags |= CALL_FIRST;
	else
		seccomp_describe(thread, ret, has_slept, is_killed);
	return true;
}

/*
 * Notes how many arguments the new program has, which tells a script from other programs. The
 * memory that held the call's own is gone, so those that faulted are read from the new stack.
 */
INLINE void read_new_image(struct lane *lane, const struct thread *thread)
{
	u32 abi = task_abi(this_task()), word = abi_word_size(abi), count = 0;
	const struct plan *plan = array_at(&plans, settings.exec_plans[abi != ABI_NATIVE]);
	struct chunk *chunk = lane_end(lane);
	struct new_image *image;
	u64 stack, path;

	if (!plan || !task_new_image(thread->task, &stack, &path) ||
	    bpf_probe_read_user(&count, sizeof(count), (void *)stack))
		return;
	chunk_label(chunk, CHUNK_COUNT, PHASE_EXIT, (u32)OWN_PROGRAM, sizeof(u64));
	*(u64 *)(chunk + 1) = count;
	host_keep((void *)lane, sizeof(u64));
	if (!thread->input_faulted)
		return;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_IMAGE, PHASE_IMAGE, 0, sizeof(*image));
	image = (void *)(chunk + 1);
	image->abi = abi;
	image->filename = lane->machine.reg[0] = path;
	image->argv = lane->machine.reg[1] = stack + word;
	image->envp = lane->machine.reg[2] = stack + (count + 2ULL) * word;
	host_keep((void *)lane, sizeof(*image));
	lane->then_step = lane->machine.pc;
	lane->machine.pc = plan->enter;
	lane->machine.phase = PHASE_IMAGE;
}

INLINE bool call_has_failed(const struct record_call *call)
{
	return call_error(call) || call->head.flags & CALL_TRAPPED;
}

/* Sets the machine to capture what the record of a call that has returned still lacks. */
GLOBAL int exit_capture_begin(u32 lane_index, u32 slot)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);
	const struct plan *plan = thread ? array_at(&plans, thread->plan) : NULL;
	struct machine *machine;
	u32 flags, outputs;
	bool failed;

	if (!lane || !plan)
		return 0;
	machine = &lane->machine;
	flags = thread->call.head.flags;
	failed = call_has_failed(&thread->call);
	outputs = failed ? plan->failed : plan->succeeded;
	machine_start(machine, &thread->call, outputs, PHASE_EXIT);
	lane->then_step = 0;
	if (flags & CALL_ARGS_UNKNOWN) {
		machine->pc = 0;
	} else if (thread->has_new_image) {
		read_new_image(lane, thread);
	} else if (thread->input_faulted || flags & CALL_ENTRY_UNSEEN) {
		machine->pc = plan->enter;
		machine->phase = PHASE_LATE;
		machine->names_fds =
			flags & CALL_ENTRY_UNSEEN && (failed || !(plan->flags & PLAN_REPLACES_FDS));
		lane->then_step = outputs;
	}
	if (settings.augments &&
	    exit_link_of(plan, flags & CALL_ENTRY_UNSEEN || augmenters_to_retry(thread)))
		augment_take(lane_index, slot);
	return 0;
}

/* The header is written again, since the one in the lane may have left with a fragment. */
GLOBAL int exit_capture_end(u32 lane_index, u32 slot)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);
	struct record_call *call;

	if (!lane || !thread || lane->machine.dropped)
		return false;
	call = lane_record(lane);
	if (thread->call.fragments)
		*call = thread->call;
	if (lane->machine.in_pieces)
		call->head.flags |= CALL_IN_PIECES;
	return true;
}

/* Returns false if the call is dropped. */
INLINE bool outputs_capture(void *ctx, struct lane *lane, struct thread *thread,
			    const struct plan *plan, u64 time)
{
	const struct short_pass *pass =
		call_has_failed(&thread->call) ? &plan->short_failed : &plan->short_succeeded;
	bool has_inputs = !(thread->input_faulted | (thread->call.head.flags & CALL_ENTRY_UNSEEN));

	if (likely(has_inputs && !needs_pids_named(thread, plan) &&
		   short_pass_run(lane, &thread->call, pass, PHASE_EXIT)))
		return true;
	exit_capture_begin(lane->batch.lane, thread->call.slot);
	capture_run(ctx, lane, thread, time);
	if (settings.call_graph && !lane->machine.dropped && !(plan->flags & PLAN_LEAVES_STACK))
		user_stack_take(ctx, lane, thread, time);
	return exit_capture_end(lane->batch.lane, thread->call.slot);
}

INLINE void call_end(struct syscall_event *event, const struct task_struct *task,
		     struct thread *thread)
{
	const struct plan *plan;
	struct record_call *call;
	struct lane *lane;
	bool has_slept;
	u32 slot;
	u64 time;

	has_slept = seccomp_note_exit(thread, task);
	if (thread->state == THREAD_IN_HIDDEN_CALL) {
		thread->state = THREAD_IDLE;
		return;
	}
	if (filter_ends_call(thread))
		return;
	lane = lane_open(lane_index(LANE_EXIT));
	if (!lane)
		return;
	slot = thread->call.slot;
	if (thread->state == THREAD_IN_CALL &&
	    unlikely(!exit_matches_entry(thread, task, exit_number(event))) &&
	    !call_replaces_registers(slot)) {
		call_abandon(lane->batch.lane, slot);
		lane_flush_if_due(event, lane);
	}
	if (unlikely(thread->state != THREAD_IN_CALL) &&
	    !call_recover(slot, exit_number(event), exit_result(event, ABI_NATIVE), has_slept)) {
		WRITE_ONCE(thread->state, THREAD_IDLE);
		goto out;
	}
	/* Before the clock is read, so that no poll finds a call running after its end. */
	WRITE_ONCE(thread->state, THREAD_IDLE);
	if (settings.by_name && !thread->met_criteria && !thread_meets_criteria(thread))
		goto out;
	time = bpf_ktime_get_ns();
	if (likely(!(thread->call.head.flags & CALL_TRAPPED)))
		thread->call.ret = exit_result(event, thread->call.abi);
	plan = array_at(&plans, thread->plan);
	if (!plan)
		goto out;
	if (unlikely(plan->convention.flags) && is_error((s32)thread->call.ret))
		result_apply_convention(slot);
	if (settings.filters && plan->flags & PLAN_FILTERED && !filter_passes_result(&thread->call))
		goto out;
	if (settings.tallies && plan->flags & PLAN_TALLIED &&
	    !(thread->call.head.flags & CALL_UNTIMED)) {
		tally_add(lane->batch.lane, slot, time);
		lane_flush_if_due(event, lane);
		/* User space may have seen a long call running, and must learn that it is over. */
		if (plan->flags & PLAN_SILENT && time - thread->call.entered < UNFINISHED_AFTER)
			goto out;
		thread->call.head.flags |= CALL_TALLIED;
	}
	if (settings.why && !(thread->call.head.flags & CALL_UNTIMED))
		thread->call.head.flags |= CALL_WATCHED;
	/* In this order, since to copy a word just after a store to a part of it stalls the CPU. */
	call = call_record_begin(lane, thread);
	call->cpu = thread->call.cpu = lane->batch.lane / LANE_KINDS;
	if (settings.why)
		why_take(lane, thread, time);
	caller_take(lane, thread, plan);
	graph_take(lane, thread);
	injection_take(lane, thread);
	if (outputs_capture(event, lane, thread, plan, time)) {
		injection_label(lane, thread);
		lane_commit(event, lane, RECORD_CALL, time);
	}
out:
	lane_close(lane);
}

SEC("parallel")
int sys_exit(struct syscall_event *event)
{
	const struct task_struct *task = this_task();
	struct thread *thread = thread_find(task, true);

	if (!thread || thread->before_exec)
		return KEEP_EVENT;
	if (!ring_event_handle(event, thread)) {
		call_end(event, task, thread);
		injection_forget(thread);
	}
	if (settings.detaches_on_exec && thread->call.head.flags & CALL_DETACHED) {
		u16 *slot = slot_of(current_tid(task));

		thread->call.head.flags = 0;
		if (slot)
			slot_release(slot);
	}
	hold_back();
	return KEEP_EVENT;
}

#endif
