/*
 * For --lossless. A hook cannot sleep, and the reader may need the very CPU that it runs on, so it
 * cannot wait until there is room either. Instead, a call that ends while its ring is over half
 * full waits for a time in proportion to what it has sent, or until the reader has caught up.
 * Between calls the scheduler can run the reader. The fuller the ring, the longer the waits: the
 * first half of its remaining room lasts for HOLD_PATIENCE, and each further half twice as long as
 * the one before.
 */
#ifndef AUGTRACE_BPF_HOLD_BACK_H
#define AUGTRACE_BPF_HOLD_BACK_H

#include "lanes.h"
#include "task.h"

/* About a millisecond. 32-bit ARM cannot store a wider time at once. */
#define HOLD_TICK_SHIFT 20
#define HOLD_TICKS(nanoseconds) ((u32)((nanoseconds) >> HOLD_TICK_SHIFT))

#ifdef WITHOUT_BTF
#define reader_stands_still() true
#else
#include "why_state.h"

#define TASK_STOPPED_OR_TRACED 0xc
#define TASK_DEAD 0x80
/* The freezer's marks: from Linux 6.1, before it, and for cgroup 2. */
#define TASK_FROZEN 0x8000
#define PF_FROZEN 0x10000
#define JOBCTL_TRAP_FREEZE (1 << 23)
#define JOBCTL_STOP_PENDING (1 << 17)

struct task_struct___controlled {
	unsigned long jobctl;
} __attribute__((preserve_access_index));

/* Otherwise it only waits for a CPU, a lock or the disk, and will come back by itself. */
INLINE bool reader_stands_still(void)
{
	u64 task = control.reader_task;

	return task_state(task) & (TASK_STOPPED_OR_TRACED | TASK_DEAD | TASK_FROZEN) ||
	       KREAD(task_struct, task, flags) & (PF_EXITING | PF_FROZEN) ||
	       KREAD(task_struct___controlled, task, jobctl) &
		       (JOBCTL_STOP_PENDING | JOBCTL_TRAP_FREEZE) ||
	       task_has_pending(task, SIGKILL);
}
#endif

INLINE s32 bytes_over_mark(const struct backlog *backlog)
{
	return (s32)(READ_ONCE(backlog->sent) - READ_ONCE(backlog->taken) - settings.hold_mark);
}

INLINE bool must_wait(const struct backlog *backlog)
{
	return bytes_over_mark(backlog) > 0 || READ_ONCE(control.output_pace);
}

/* The nanoseconds that a byte costs at present. */
INLINE u64 hold_pace(const struct backlog *backlog)
{
	const u32 parts = 64;
	s32 over = bytes_over_mark(backlog);
	u32 pace = READ_ONCE(control.output_pace), used, left;

	if (over <= 0)
		return pace;
	used = (u32)over / (settings.hold_mark / parts);
	left = used < parts ? parts - used : 1;
	return pace + settings.ring_pace * parts * parts / (left * left);
}

/* These return whether to wait on. */
GLOBAL int hold_once(u64 deadline)
{
	const struct backlog *backlog = settings.hold_mark ? backlog_of_this_cpu() : NULL;

	return backlog && must_wait(backlog) && READ_ONCE(control.active) &&
	       bpf_ktime_get_ns() < deadline;
}

/* Nested, as in capture.h. Together they outlast HOLD_WAIT_MAX at 6 ns a round. */
#define HOLD_LOOP_LENGTH 256
#define HOLD_LOOP(name, inner) \
	GLOBAL int name(u64 deadline) \
	{ \
		int waits_on = settings.hold_mark; \
\
		for (int i = 0; i < HOLD_LOOP_LENGTH && waits_on; i++) \
			waits_on = inner(deadline); \
		return waits_on; \
	}

HOLD_LOOP(hold_briefly, hold_once)
HOLD_LOOP(hold_longer, hold_briefly)
HOLD_LOOP(hold_until, hold_longer)

/* What this CPU has sent, or put in its lanes, since the last wait. */
INLINE s32 take_unpaid_bytes(struct backlog *backlog)
{
	u32 made = READ_ONCE(backlog->sent);
	s32 unpaid;

	for (u32 kind = 0; kind < LANE_KINDS; kind++) {
		const struct lane *lane = array_at(&lanes, lane_index(kind));

		made += lane ? READ_ONCE(lane->batch.size) : 0;
	}
	/* The batch that has crossed the mark is of many calls, and this one does not pay for all.
	 */
	unpaid = backlog->is_held ? (s32)(made - backlog->paid) :
				    bytes_over_mark(backlog) - BATCH_SIZE_MAX;
	backlog->is_held = true;
	backlog->paid = made;
	return unpaid;
}

/* The reader clears `held_since` in each round. */
INLINE bool reader_is_gone(void)
{
	/* In this order, or another CPU could store a later time in between. */
	u32 since = READ_ONCE(control.held_since), now = HOLD_TICKS(bpf_ktime_get_ns()) | 1;

	if (!since) {
		WRITE_ONCE(control.held_since, now);
		return false;
	}
	return now - since > HOLD_TICKS(HOLD_PATIENCE) &&
	       (now - since > HOLD_TICKS(HOLD_PATIENCE_IF_BUSY) || reader_stands_still());
}

GLOBAL int hold_for_unpaid_bytes(void)
{
	struct backlog *backlog = settings.hold_mark ? backlog_of_this_cpu() : NULL;
	u64 wait;
	s32 unpaid;

	if (!backlog)
		return 0;
	if (reader_is_gone()) {
		backlog->is_held = false;
		return 0;
	}
	unpaid = take_unpaid_bytes(backlog);
	if (unpaid <= 0)
		return 0;
	wait = (u64)unpaid * hold_pace(backlog);
	return hold_until(bpf_ktime_get_ns() + (wait < HOLD_WAIT_MAX ? wait : HOLD_WAIT_MAX));
}

/* Only in a traced thread, with interrupts on and no lane open. */
INLINE void hold_back(void)
{
	struct backlog *backlog = settings.hold_mark ? backlog_of_this_cpu() : NULL;

	if (!backlog)
		return;
	if (unlikely(must_wait(backlog)))
		hold_for_unpaid_bytes();
	else
		backlog->is_held = false;
}

#endif
