/* Adds to a call's record what the scheduler's hooks have noted about it. */
#ifndef AUGTRACE_BPF_WHY_TAKE_H
#define AUGTRACE_BPF_WHY_TAKE_H

#include "capture.h"

#ifdef WITHOUT_BTF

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

/* The hook itself can be preempted, so the notes may change under it and run past `time`. */
GLOBAL int notes_take(u32 lane_index, u32 slot, u64 time)
{
	struct why_notes *notes = array_at(&why_notes, slot);
	struct thread *thread = array_at(&threads, slot);
	struct lane *lane = array_at(&lanes, lane_index);
	const struct noted_sleep *longest;
	struct why_chunk *why;
	struct chunk *chunk;
	u64 switches, since;

	if (!notes || !thread || !lane)
		return 0;
	switches = task_switches(thread->task);
	if (notes->uses != thread->uses) {
		/* It has not been seen to switch yet. From here on, a switch that is missed shows. */
		notes->switches = switches;
		notes->since = notes->entered = 0;
		notes->activity = ACTIVITY_RUNNING;
		notes->uses = thread->uses;
	}
	if (notes->since <= thread->call.entered && notes->switches == switches)
		return 0;

	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_WHY, PHASE_EXIT, 0, sizeof(*why));
	host_keep((void *)lane, sizeof(*why));
	why = (void *)(chunk + 1);
	*why = (struct why_chunk){ 0 };
	if (notes->entered == thread->call.entered) {
		longest = longest_sleep(notes);
		why->totals = notes->totals;
		why->longest = longest->sleep;
		barrier();
		since = READ_ONCE(notes->since);
		if (since > time)
			why->totals.spent[ACTIVITY_RUNNING] = why->totals.spent[ACTIVITY_RUNQUEUE] = 0;
		else if (notes->activity == ACTIVITY_RUNNING && notes->switches == switches)
			why->totals.spent[ACTIVITY_RUNNING] += time - since;
		if (why->longest.began) {
			kernel_stack_take(lane, STACK_OF_SLEEP, &longest->stack);
			kernel_stack_take(lane, STACK_OF_WAKER, &longest->waker_stack);
		}
	}
	/* It is certainly running now, so what was missed need not cloud its next call too. */
	notes->activity = ACTIVITY_RUNNING;
	notes->switches = task_switches(thread->task);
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
