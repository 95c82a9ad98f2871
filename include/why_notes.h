/* What the scheduler's hooks keep for each thread's slot. User space maps it into memory. */
#ifndef AUGTRACE_WHY_NOTES_H
#define AUGTRACE_WHY_NOTES_H

#include "why_chunks.h"

struct kernel_stack {
	/* In bytes. */
	u64 size;
	u64 addresses[KERNEL_FRAMES_MAX];
};

struct noted_sleep {
	struct why_sleep sleep;
	struct kernel_stack stack, waker_stack;
};

/*
 * The thread's own switches write all of it, but for the wake-up and waker of the present sleep.
 * Those are written on the waker's CPU, perhaps before the thread has left its own.
 */
struct why_notes {
	/* As the slot had them when the notes began: they tell the thread, and its call. */
	u32 uses;
	u32 activity;
	u64 entered;
	/* When the activity began. */
	u64 since;
	/* The kernel's count of the thread's switches by then. It betrays any that we missed. */
	u64 switches;
	struct why_totals totals;
	/* The index of the present sleep. The other one is the call's longest so far. */
	u64 present;
	struct noted_sleep sleeps[2];
};

static inline bool is_asleep(enum activity activity)
{
	return activity >= ACTIVITY_SLEEP;
}

#endif
