/*
 * The object of --why: hooks on the scheduler, which split the time of each traced thread. It is
 * loaded with the tracer's maps in place of its own.
 */
#include "threads.h"
#include "why_interrupts.h"
#include "why_state.h"
#include "why_timeline.h"

/* NULL if the thread has yet to begin a call. */
INLINE struct why_notes *notes_of(const struct thread *thread)
{
	struct why_notes *notes = thread ? array_at(&why_notes, thread->call.slot) : NULL;

	return notes && notes->uses == thread->uses ? notes : NULL;
}

INLINE struct moment moment_of(const struct thread *thread)
{
	return (struct moment){ bpf_ktime_get_ns(), thread->call.entered,
				task_switches(thread->task) };
}

INLINE void kernel_stack_note(void *ctx, struct kernel_stack *stack)
{
	long size = bpf_get_stack(ctx, stack->addresses, sizeof(stack->addresses), 0);

	stack->size = size > 0 ? size : 0;
}

INLINE enum activity activity_off_cpu(u64 task, bool is_preempted)
{
	if (is_preempted || !task_state(task))
		return ACTIVITY_RUNQUEUE;
	return task_is_in_io_wait(task) ? ACTIVITY_IO_WAIT : ACTIVITY_SLEEP;
}

INLINE void note_leaving(void *ctx, u64 task, bool is_preempted)
{
	const struct thread *thread = thread_of(task);
	struct why_notes *notes = notes_of(thread);
	struct moment moment;

	if (!thread || !notes)
		return;
	moment = moment_of(thread);
	ledger_leave(notes, &moment, activity_off_cpu(task, is_preempted));
	if (is_asleep(notes->activity) && thread->state == THREAD_IN_CALL)
		kernel_stack_note(ctx, &present_sleep(notes)->stack);
}

INLINE void note_arrival(u64 task)
{
	const struct thread *thread = thread_of(task);
	struct why_notes *notes = notes_of(thread);
	struct moment moment;

	if (!thread || !notes)
		return;
	moment = moment_of(thread);
	ledger_arrive(notes, &moment);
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
	present = ledger_wake(notes, bpf_ktime_get_ns());
	waker_describe(&present->sleep.waker);
	kernel_stack_note(args, &present->waker_stack);
	return 0;
}

/* Unlike sched_waking, this cannot race with a switch. */
SEC("raw_tp")
int sched_wakeup(u64 *args)
{
	struct why_notes *notes = notes_of(thread_of(args[0]));

	if (notes)
		ledger_wake_done(notes);
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
