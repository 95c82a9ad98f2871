/*
 * The object of --why: hooks on the scheduler, which split the time of each traced thread. It is
 * loaded with the tracer's maps in place of its own. Time is only ever added to an activity whose
 * beginning and end were both seen; the decoder shows what is left as unknown.
 */
#include "threads.h"
#include "why_interrupts.h"
#include "why_state.h"

/* NULL if the task is not traced. */
INLINE struct thread *thread_of(u64 task)
{
	u16 *slot = slot_of(KREAD(task_struct, task, pid));
	struct thread *thread = slot ? array_at(&threads, *slot - 1) : NULL;

	return thread && thread->task == task ? thread : NULL;
}

INLINE struct why_notes *notes_of(const struct thread *thread)
{
	return thread ? array_at(&why_notes, thread->call.slot) : NULL;
}

INLINE void kernel_stack_note(void *ctx, struct kernel_stack *stack)
{
	long size = bpf_get_stack(ctx, stack->addresses, sizeof(stack->addresses), 0);

	stack->size = size > 0 ? size : 0;
}

/*
 * Begins the notes of a call at its first switch, which spares the syscall hooks any work. Returns
 * whether the thread's activity is known to have lasted from notes->since until now.
 */
INLINE bool notes_catch_up(struct why_notes *notes, const struct thread *thread, bool is_leaving)
{
	u64 switches = task_switches(thread->task), entered = thread->call.entered;
	bool is_new = notes->uses != thread->uses;
	bool is_sure = is_new || notes->switches + is_leaving == switches;

	if (is_new || notes->entered != entered) {
		/* It may have been preempted between reading the clock and storing `entered`. */
		if (is_new || notes->since < entered)
			notes->since = entered;
		notes->uses = thread->uses;
		notes->entered = entered;
		notes->activity = ACTIVITY_RUNNING;
		notes->totals = (struct why_totals){ 0 };
		longest_sleep(notes)->sleep = (struct why_sleep){ 0 };
	}
	notes->switches = switches;
	return is_sure && is_leaving == (notes->activity == ACTIVITY_RUNNING);
}

/* The tracepoint's own prev_state says "asleep" of a task that a signal has kept awake. */
INLINE enum activity activity_off_cpu(u64 task, bool is_preempted)
{
	u64 state = KHAS(task_struct___scheduled, __state) ?
			    KREAD(task_struct___scheduled, task, __state) :
			    KREAD(task_struct___scheduled, task, state);

	if (is_preempted || !state)
		return ACTIVITY_RUNQUEUE;
	return BPF_CORE_READ_BITFIELD_PROBED((struct task_struct___scheduled *)task, in_iowait) ?
		       ACTIVITY_IO_WAIT :
		       ACTIVITY_SLEEP;
}

INLINE void note_leaving(void *ctx, u64 task, bool is_preempted)
{
	const struct thread *thread = thread_of(task);
	struct why_notes *notes = notes_of(thread);
	struct noted_sleep *present;
	u64 now;

	if (!thread || !notes)
		return;
	now = bpf_ktime_get_ns();
	if (notes_catch_up(notes, thread, true))
		notes->totals.spent[ACTIVITY_RUNNING] += now - notes->since;
	notes->since = now;
	notes->activity = activity_off_cpu(task, is_preempted);
	if (!is_asleep(notes->activity)) {
		notes->totals.preemptions++;
		return;
	}
	notes->totals.sleeps++;
	present = present_sleep(notes);
	present->sleep.began = now;
	present->sleep.activity = notes->activity;
	present->stack.size = 0;
	if (thread->state == THREAD_IN_CALL)
		kernel_stack_note(ctx, &present->stack);
}

INLINE u64 sleep_length(const struct why_sleep *sleep)
{
	return (sleep->woken ?: sleep->resumed) - sleep->began;
}

INLINE void sleep_end(struct why_notes *notes, u64 now)
{
	struct noted_sleep *present = present_sleep(notes);
	const struct why_sleep *longest = &longest_sleep(notes)->sleep;
	struct why_sleep *sleep = &present->sleep;

	sleep->resumed = now;
	if (sleep->woken) {
		/* A waker can come while the thread is still on its way off the CPU. */
		u64 end = sleep->woken > sleep->began ? sleep->woken : sleep->began;

		sleep->woken = end = end < now ? end : now;
		notes->totals.spent[AT_MOST(notes->activity, ACTIVITIES - 1)] += end - sleep->began;
		notes->totals.spent[ACTIVITY_RUNQUEUE] += now - end;
	} else {
		present->waker_stack.size = 0;
	}
	if (sleep_length(sleep) >= sleep_length(longest))
		notes->present ^= 1;
}

INLINE void note_arrival(u64 task)
{
	const struct thread *thread = thread_of(task);
	struct why_notes *notes = notes_of(thread);
	bool is_sure;
	u64 now;

	if (!thread || !notes)
		return;
	now = bpf_ktime_get_ns();
	is_sure = notes_catch_up(notes, thread, false);
	if (is_sure && notes->activity == ACTIVITY_RUNQUEUE) {
		notes->totals.spent[ACTIVITY_RUNQUEUE] += now - notes->since;
	} else {
		if (is_sure)
			sleep_end(notes, now);
		present_sleep(notes)->sleep.woken = 0;
	}
	notes->since = now;
	notes->activity = ACTIVITY_RUNNING;
}

/* The arguments are preempt, prev and next. */
SEC("raw_tp")
int sched_switch(u64 *args)
{
	interrupts_forget();
	note_leaving(args, args[1], (u8)args[0]);
	note_arrival(args[2]);
	return 0;
}

/* It runs in the waker. */
SEC("raw_tp")
int sched_waking(u64 *args)
{
	const struct thread *thread = thread_of(args[0]);
	struct why_notes *notes = notes_of(thread);
	struct noted_sleep *present;

	if (!thread || !notes || thread->state != THREAD_IN_CALL)
		return 0;
	present = present_sleep(notes);
	present->sleep.woken = bpf_ktime_get_ns();
	waker_describe(&present->sleep.waker);
	kernel_stack_note(args, &present->waker_stack);
	return 0;
}

/*
 * Unlike sched_waking this cannot race with a switch. A wake-up that finds the thread still awake
 * must not be taken for the end of its next sleep.
 */
SEC("raw_tp")
int sched_wakeup(u64 *args)
{
	struct why_notes *notes = notes_of(thread_of(args[0]));

	if (notes && !is_asleep(notes->activity))
		present_sleep(notes)->sleep.woken = 0;
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
