/* The hooks on syscall entry and exit. One pair serves raw_syscalls:* and syscalls:* alike. */
#ifndef AUGTRACE_BPF_SYSCALL_HOOKS_H
#define AUGTRACE_BPF_SYSCALL_HOOKS_H

#include "augment.h"
#include "birth.h"
#include "filter.h"
#include "short_pass.h"
#include "tally.h"
#include "threads.h"
#include "user_stack.h"
#include "why_take.h"

#ifdef __TARGET_ARCH_arm
typedef s32 kernel_long;
#else
typedef s64 kernel_long;
#endif

/* The records of raw_syscalls:* and syscalls:* differ only in the upper half of the number. */
struct syscall_event {
	u64 common;
	s32 number;
	union {
		kernel_long args[CALL_REGISTERS];
		kernel_long ret;
	};
};

/* A helper would cost more than copying a few of these. */
struct payload_block {
	u64 words[6];
};

INLINE void payload_copy(void *to, const void *from, u64 size)
{
	const struct payload_block *source = from;
	struct payload_block *blocks = to;

	if (!size)
		return;
	blocks[0] = source[0];
	if (size <= sizeof(*blocks))
		return;
	blocks[1] = source[1];
	if (size <= 2 * sizeof(*blocks))
		return;
	blocks[2] = source[2];
	if (unlikely(size > 3 * sizeof(*blocks)))
		bpf_probe_read_kernel(to, AT_MOST(size, THREAD_PAYLOAD), from);
}

/* Starts the record of a thread's call in the lane, from what its slot holds. */
INLINE struct record_call *call_record_begin(struct lane *lane, struct thread *thread)
{
	struct record_call *call = lane_record(lane);
	u64 size = thread->call.head.size - sizeof(*call);

	*call = thread->call;
	payload_copy(call + 1, thread->payload, size);
	lane->end = lane->batch.size + sizeof(*call) + size;
	return call;
}

/* Adds the call that a thread is in, as one that will not return. The caller flushes the lane. */
GLOBAL int call_abandon(u32 lane_index, u32 slot)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);

	if (!lane || !thread)
		return 0;
	WRITE_ONCE(thread->state, THREAD_IDLE);
	call_record_begin(lane, thread)->head.flags |= CALL_EXIT_UNSEEN;
	lane_seal(lane, RECORD_CALL, bpf_ktime_get_ns());
	return 0;
}

INLINE void call_begin(struct thread *thread, const struct task_struct *task, u32 abi, s32 number,
		       u32 plan_index)
{
	struct record_call *call = &thread->call;

	thread->plan = plan_index;
	thread->input_faulted = false;
	thread->has_new_image = false;
	thread->augmenters_faulted = 0;
	call->head.size = sizeof(*call);
	call->head.flags = 0;
	call->entered = 0;
	call->ret = 0;
	call->number = number;
	call->abi = abi;
	call->cpu = bpf_get_smp_processor_id();
	call->fragments = 0;
	call->id++;
	task_comm(task, call->task.comm);
}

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

INLINE void entry_arguments(struct syscall_event *event, const struct task_struct *task, u32 abi,
			    u64 *args)
{
	kernel_long copy[CALL_REGISTERS];

	if (!settings.per_syscall_hooks) {
		/* Or clang merges a load with one below, by a pointer that the verifier refuses. */
		for (int i = 0; i < CALL_REGISTERS; i++)
			args[i] = READ_ONCE(event->args[i]);
	} else if (!current_arguments(task, abi, event->number, args)) {
		/* A program that loads six arguments itself cannot attach to a shorter event. */
		barrier_var(event);
		bpf_probe_read_kernel(copy, sizeof(copy), event->args);
		for (int i = 0; i < CALL_REGISTERS; i++)
			args[i] = copy[i];
	}
	truncate_arguments(abi, args);
}

INLINE s64 exit_result(const struct syscall_event *event, u32 abi)
{
	return abi_word_size(abi) == 8 ? event->ret : (s32)event->ret;
}

SEC("tracepoint")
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
	index = plan_index(abi, event->number);
	plan = array_at(&plans, index);
	if (!plan)
		return KEEP_EVENT;
	if (thread->before_exec) {
		if (!(plan->flags & PLAN_EXECS))
			return KEEP_EVENT;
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

	call_begin(thread, task, abi, event->number, index);
	if (settings.least_duration)
		thread->is_filtered = plan->flags & PLAN_FILTERED;
	if (settings.why)
		why_begin(thread);
	entry_arguments(event, task, abi, thread->call.args);
	lane->end = lane->batch.size + sizeof(struct record_call);
	if (unlikely(!short_pass_run(lane, &thread->call, &plan->short_enter, PHASE_ENTRY)) &&
	    !inputs_capture(event, lane, thread, plan))
		goto out;
	inputs_store(event, lane, thread);
	/* Last, so that our copying is no part of the call's duration. */
	thread->call.entered = bpf_ktime_get_ns();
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
GLOBAL int call_recover(u32 slot, s32 number, s64 ret)
{
	struct thread *thread = array_at(&threads, slot);
	const struct plan *plan;
	struct record_call *call;
	u32 abi, index;

	if (!thread)
		return false;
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
	if (thread->state == THREAD_NEW) {
		call->head.flags |= CALL_FIRST;
	} else if (task_has_seccomp(thread->task)) {
		/* seccomp answers before the entry hook, and at once. */
		call->entered = bpf_ktime_get_ns();
		if (task_has_pending(thread->task, SIGSYS))
			call->head.flags |= CALL_TRAPPED;
	}
	return true;
}

/* The memory that held an execve's arguments is gone, but the new program has them on its stack. */
INLINE void read_inputs_from_new_image(struct lane *lane, u64 task)
{
	u32 abi = task_abi(this_task()), word = abi_word_size(abi), count = 0;
	const struct plan *plan = array_at(&plans, settings.exec_plans[abi != ABI_NATIVE]);
	struct new_image *image;
	struct chunk *chunk;
	u64 stack, path;

	if (!plan || !task_new_image(task, &stack, &path) ||
	    bpf_probe_read_user(&count, sizeof(count), (void *)stack))
		return;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_IMAGE, PHASE_IMAGE, 0, sizeof(*image));
	image = (void *)(chunk + 1);
	image->abi = abi;
	image->filename = lane->machine.reg[0] = path;
	image->argv = lane->machine.reg[1] = stack + word;
	image->envp = lane->machine.reg[2] = stack + (count + 2ULL) * word;
	host_keep((void *)lane, sizeof(*image));
	lane->machine.pc = plan->enter;
	lane->machine.phase = PHASE_IMAGE;
}

INLINE bool call_has_failed(const struct record_call *call)
{
	return is_error(call->ret) || call->head.flags & CALL_TRAPPED;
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
		if (thread->input_faulted)
			read_inputs_from_new_image(lane, thread->task);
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

	if (likely(has_inputs && short_pass_run(lane, &thread->call, pass, PHASE_EXIT)))
		return true;
	exit_capture_begin(lane->batch.lane, thread->call.slot);
	capture_run(ctx, lane, thread, time);
	if (settings.call_graph && !lane->machine.dropped && !(plan->flags & PLAN_LEAVES_STACK))
		user_stack_take(ctx, lane, thread, time);
	return exit_capture_end(lane->batch.lane, thread->call.slot);
}

SEC("tracepoint")
int sys_exit(struct syscall_event *event)
{
	const struct task_struct *task = this_task();
	struct thread *thread = thread_find(task, true);
	const struct plan *plan;
	struct record_call *call;
	struct lane *lane;
	u32 slot;
	u64 time;

	if (!thread || thread->before_exec)
		return KEEP_EVENT;
	if (thread->state == THREAD_IN_HIDDEN_CALL) {
		thread->state = THREAD_IDLE;
		return KEEP_EVENT;
	}
	if (filter_ends_call(thread))
		return KEEP_EVENT;
	lane = lane_open(lane_index(LANE_EXIT));
	if (!lane)
		return KEEP_EVENT;
	slot = thread->call.slot;
	if (thread->state == THREAD_IN_CALL &&
	    unlikely(!exit_matches_entry(thread, task, event->number)) &&
	    !call_replaces_registers(slot)) {
		call_abandon(lane->batch.lane, slot);
		lane_flush_if_due(event, lane);
	}
	if (unlikely(thread->state != THREAD_IN_CALL) &&
	    !call_recover(slot, event->number, event->ret)) {
		WRITE_ONCE(thread->state, THREAD_IDLE);
		goto out;
	}
	/* Before the clock is read, so that no poll finds a call running after its end. */
	WRITE_ONCE(thread->state, THREAD_IDLE);
	if (settings.by_name && !thread->met_criteria && !thread_meets_criteria(thread))
		goto out;
	time = bpf_ktime_get_ns();
	thread->call.ret = exit_result(event, thread->call.abi);
	plan = array_at(&plans, thread->plan);
	if (!plan || (settings.filters && plan->flags & PLAN_FILTERED &&
		      !filter_passes_result(&thread->call)))
		goto out;
	if (settings.tallies && plan->flags & PLAN_TALLIED &&
	    !(thread->call.head.flags & CALL_ENTRY_UNSEEN)) {
		tally_add(lane->batch.lane, slot, time);
		lane_flush_if_due(event, lane);
		if (plan->flags & PLAN_SILENT)
			goto out;
		thread->call.head.flags |= CALL_TALLIED;
	}
	if (settings.why && !(thread->call.head.flags & CALL_ENTRY_UNSEEN))
		thread->call.head.flags |= CALL_WATCHED;
	/* In this order, since to copy a word just after a store to a part of it stalls the CPU. */
	call = call_record_begin(lane, thread);
	call->cpu = thread->call.cpu = lane->batch.lane / LANE_KINDS;
	if (settings.why)
		why_take(lane, thread, time);
	if (outputs_capture(event, lane, thread, plan, time))
		lane_commit(event, lane, RECORD_CALL, time);
out:
	lane_close(lane);
	return KEEP_EVENT;
}

#endif
