/*
 * The bookkeeping of --why, apart from the hooks so that tests can skip any of them. Time is only
 * ever added to an activity whose beginning and end were both seen; the rest stays unknown.
 */
#ifndef AUGTRACE_WHY_LEDGER_H
#define AUGTRACE_WHY_LEDGER_H

#include "why_notes.h"

#define LEDGER_INLINE static inline __attribute__((always_inline))

/* What a hook knows of a thread. */
struct moment {
	u64 now;
	/* When its latest call began. */
	u64 entered;
	/* The kernel's count of the times that it has left a CPU. */
	u64 switches;
};

LEDGER_INLINE struct noted_sleep *present_sleep(struct why_notes *notes)
{
	return &notes->sleeps[AT_MOST(notes->present, 1)];
}

LEDGER_INLINE struct noted_sleep *longest_sleep(struct why_notes *notes)
{
	return &notes->sleeps[AT_MOST(notes->present ^ 1, 1)];
}

/* The thread is certainly running, so what was missed so far need not cloud its next call. */
LEDGER_INLINE void ledger_settle(struct why_notes *notes, u64 switches)
{
	present_sleep(notes)->sleep.woken = 0;
	notes->activity = ACTIVITY_RUNNING;
	notes->switches = switches;
}

/* For a slot's new thread. From here on, a switch that is missed shows. */
LEDGER_INLINE void ledger_open(struct why_notes *notes, u32 uses, u64 switches)
{
	notes->since = notes->entered = 0;
	ledger_settle(notes, switches);
	__asm__ volatile("" ::: "memory");
	notes->uses = uses;
}

/*
 * Begins the notes of a call at its first switch, which spares the syscall hooks any work. Returns
 * whether the thread's activity is known to have lasted from notes->since until now.
 */
LEDGER_INLINE bool ledger_catch_up(struct why_notes *notes, const struct moment *at,
				   bool is_leaving)
{
	bool is_sure = notes->switches + is_leaving == at->switches &&
		       is_leaving == (notes->activity == ACTIVITY_RUNNING);

	if (notes->entered != at->entered) {
		is_sure &= is_leaving;
		/* It may have been preempted between reading the clock and storing `entered`. */
		if (notes->since < at->entered)
			notes->since = at->entered;
		notes->entered = at->entered;
		notes->totals = (struct why_totals){ 0 };
		longest_sleep(notes)->sleep = (struct why_sleep){ 0 };
	}
	notes->switches = at->switches;
	if (!is_sure)
		present_sleep(notes)->sleep.woken = 0;
	return is_sure;
}

LEDGER_INLINE void ledger_leave(struct why_notes *notes, const struct moment *at,
				enum activity activity)
{
	struct noted_sleep *present = present_sleep(notes);

	if (ledger_catch_up(notes, at, true))
		notes->totals.spent[ACTIVITY_RUNNING] += at->now - notes->since;
	notes->since = at->now;
	present->stack.size = 0;
	notes->activity = activity;
	if (is_asleep(activity)) {
		notes->totals.sleeps++;
		present->sleep.began = at->now;
		present->sleep.activity = activity;
	} else {
		notes->totals.preemptions++;
	}
}

/* Returns where the waker is to be described. */
LEDGER_INLINE struct noted_sleep *ledger_wake(struct why_notes *notes, u64 now)
{
	struct noted_sleep *present = present_sleep(notes);

	present->sleep.woken = now;
	return present;
}

/* A wake-up that has found the thread still awake must not be taken for the end of a sleep. */
LEDGER_INLINE void ledger_wake_done(struct why_notes *notes)
{
	if (!is_asleep(notes->activity))
		present_sleep(notes)->sleep.woken = 0;
}

LEDGER_INLINE u64 sleep_length(const struct why_sleep *sleep)
{
	return (sleep->woken ?: sleep->resumed) - sleep->began;
}

LEDGER_INLINE void ledger_end_sleep(struct why_notes *notes, u64 now)
{
	struct noted_sleep *present = present_sleep(notes);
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
	if (sleep_length(sleep) >= sleep_length(&longest_sleep(notes)->sleep))
		notes->present ^= 1;
}

LEDGER_INLINE void ledger_arrive(struct why_notes *notes, const struct moment *at)
{
	if (ledger_catch_up(notes, at, false)) {
		if (is_asleep(notes->activity))
			ledger_end_sleep(notes, at->now);
		else
			notes->totals.spent[ACTIVITY_RUNQUEUE] += at->now - notes->since;
	}
	notes->since = at->now;
	ledger_settle(notes, at->switches);
}

/* Whether a call that ends now has been on its CPU throughout. */
LEDGER_INLINE bool ledger_is_blank(const struct why_notes *notes, const struct moment *at)
{
	return notes->since <= at->entered && notes->switches == at->switches;
}

/* The hook at a call's end can itself be preempted, so the notes may change, and run past `now`. */
LEDGER_INLINE void ledger_total(struct why_notes *notes, const struct moment *at,
				struct why_chunk *why)
{
	u64 *spent = why->totals.spent, since;

	if (notes->entered != at->entered) {
		*why = (struct why_chunk){ 0 };
		return;
	}
	why->totals = notes->totals;
	why->longest = longest_sleep(notes)->sleep;
	__asm__ volatile("" ::: "memory");
	since = notes->since;
	if (since > at->now)
		spent[ACTIVITY_RUNNING] = spent[ACTIVITY_RUNQUEUE] = 0;
	else if (notes->activity == ACTIVITY_RUNNING && notes->switches == at->switches)
		spent[ACTIVITY_RUNNING] += at->now - since;
}

#endif
