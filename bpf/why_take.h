/* Adds to a call's record what the scheduler's hooks have noted about it. */
#ifndef AUGTRACE_BPF_WHY_TAKE_H
#define AUGTRACE_BPF_WHY_TAKE_H

#include "capture.h"

#ifdef WITHOUT_BTF

#define why_begin(thread) ((void)0)
#define why_take(lane, thread, time) ((void)0)

#else

#include "why_state.h"

INLINE void kernel_stack_take(struct lane *lane, enum kernel_stack_key key,
			      const struct kernel_stack *stack)
{
	u64 size = AT_MOST(stack->size, sizeof(stack->addresses));
	struct chunk *chunk = lane_end(lane);

	chunk_label(chunk, CHUNK_KERNEL_STACK, PHASE_EXIT, key, size);
	bpf_probe_read_kernel(chunk + 1, size, stack->addresses);
	host_keep((void *)lane, size);
}

/* At entry, before the clock is read. */
INLINE void why_begin(struct thread *thread)
{
	struct why_notes *notes = array_at(&why_notes, thread->call.slot);

	if (notes && notes->uses != thread->uses)
		ledger_open(notes, thread->uses, task_switches(thread->task));
}

GLOBAL int notes_take(u32 lane_index, u32 slot, u64 time)
{
	struct why_notes *notes = array_at(&why_notes, slot);
	struct thread *thread = array_at(&threads, slot);
	struct lane *lane = array_at(&lanes, lane_index);
	struct why_chunk *why;
	struct moment moment;
	struct chunk *chunk;

	if (!notes || !thread || !lane)
		return 0;
	moment = (struct moment){ time, thread->call.entered, task_switches(thread->task) };
	if (ledger_is_blank(notes, &moment))
		return 0;

	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_WHY, PHASE_EXIT, 0, sizeof(*why));
	host_keep((void *)lane, sizeof(*why));
	why = (void *)(chunk + 1);
	ledger_total(notes, &moment, why);
	if (why->longest.began) {
		kernel_stack_take(lane, STACK_OF_SLEEP, &longest_sleep(notes)->stack);
		kernel_stack_take(lane, STACK_OF_WAKER, &longest_sleep(notes)->waker_stack);
	}
	ledger_settle(notes, task_switches(thread->task));
	return 0;
}

/* At exit, while the record in the lane is still small. `time` is the call's end. */
INLINE void why_take(struct lane *lane, struct thread *thread, u64 time)
{
	if (thread->call.head.flags & CALL_WATCHED)
		notes_take(lane->batch.lane, thread->call.slot, time);
}

#endif

#endif
