/*
 * For a timeline, records each switch of a traced thread, in a call or not. These programs keep
 * nothing in common with those that split a call's time, and are loaded only when they are wanted.
 */
#ifndef AUGTRACE_BPF_WHY_TIMELINE_H
#define AUGTRACE_BPF_WHY_TIMELINE_H

#include "lanes.h"
#include "switch_record.h"
#include "threads.h"
#include "why_interrupts.h"
#include "why_state.h"

#define TASK_NOLOAD 0x400

struct task_struct___prioritized {
	int prio;
} __attribute__((preserve_access_index));

/* What a thread's next arrival reports. The waker's CPU writes the wake-up, and its own the rest.
 */
struct absence {
	u64 began;
	u64 is_runnable;
	struct wake_up wake_up;
};

/* By slot. */
SHARED_ARRAY(absences, struct absence, 0);

/* The traced thread that came to this CPU last, while it is there. */
struct occupant {
	u64 task;
	struct record_task identity;
};

struct {
	__uint(type, BPF_MAP_TYPE_PERCPU_ARRAY);
	__uint(max_entries, 1);
	__type(key, u32);
	__type(value, struct occupant);
} occupants SEC(".maps");

/* NULL unless the task is traced. A newborn has its slot before any hook has run in it. */
INLINE struct absence *absence_of(u64 task)
{
	u16 *slot = slot_of(KREAD(task_struct, task, pid));
	const struct thread *thread = slot ? array_at(&threads, *slot - 1) : NULL;

	if (!thread || (thread->task && thread->task != task) || thread->before_exec ||
	    (settings.has_criteria && !thread->met_criteria))
		return NULL;
	return array_at(&absences, thread->call.slot);
}

/* For sched_waking, and for sched_wakeup_new. It runs in the waker. */
SEC("raw_tp")
int timeline_waking(u64 *args)
{
	struct absence *absence = absence_of(args[0]);
	const struct occupant *occupant = array_at(&occupants, 0);
	struct wake_up *wake_up;

	if (!absence || !occupant)
		return 0;
	wake_up = &absence->wake_up;
	wake_up->time = bpf_ktime_get_ns();
	waker_describe(&wake_up->waker);
	if (wake_up->waker.kind != WAKER_TASK || absence_of(current_task()))
		return 0;
	/* A traced thread that is exiting has given up its slot when it wakes those that wait for
	 * it. */
	wake_up->waker.pid = occupant->task == current_task() ? occupant->identity.pid : 0;
	wake_up->waker.tid = occupant->task == current_task() ? occupant->identity.tid : 0;
	return 0;
}

INLINE struct record_switch *switch_begin(struct lane *lane, u64 task, u16 flags)
{
	struct record_switch *record = lane_record(lane);

	record->head.flags = flags;
	record->cpu = bpf_get_smp_processor_id();
	record->priority = (s16)KREAD(task_struct___prioritized, task, prio);
	record->state = LEAVES_RUNNABLE;
	lane->end = lane->batch.size + sizeof(*record);
	return record;
}

INLINE enum leaving_state leaving_state_of(u64 task, bool is_preempted)
{
	u64 state = is_preempted ? 0 : task_state(task);

	if (!state)
		return LEAVES_RUNNABLE;
	if (state & TASK_NOLOAD)
		return LEAVES_ASLEEP;
	return state & (LEAVES_ASLEEP | LEAVES_STOPPED | LEAVES_TRACED) ?: LEAVES_UNINTERRUPTIBLE;
}

/* A thread that has given up its slot since it came is reported once more, so that it is not left
 * running. */
INLINE void report_leaving(u64 *args, struct lane *lane, struct absence *absence,
			   const struct occupant *occupant)
{
	u64 task = args[1], now = bpf_ktime_get_ns();
	struct record_switch *record = switch_begin(lane, task, 0);

	record->state = leaving_state_of(task, (u8)args[0]);
	if (record->state && task_is_in_io_wait(task))
		record->head.flags = SWITCH_IO_WAIT;
	if (absence) {
		task_identify(task, &record->task);
		absence->began = now;
		absence->is_runnable = !record->state;
	} else {
		record->task = occupant->identity;
		if (KREAD(task_struct, task, flags) & PF_EXITING)
			record->state = LEAVES_DEAD;
	}
	lane_commit(args, lane, RECORD_SWITCH, now);
}

INLINE void report_arrival(u64 *args, struct lane *lane, struct absence *absence,
			   struct occupant *occupant)
{
	struct record_switch *record = switch_begin(lane, args[2], SWITCH_ARRIVES);
	struct wake_up *wake_up = (void *)(record + 1);

	occupant->task = args[2];
	task_identify(occupant->task, &occupant->identity);
	record->task = occupant->identity;
	/* A wake-up that found the thread still awake has ended no sleep. */
	if (absence->wake_up.time && !absence->is_runnable) {
		*wake_up = absence->wake_up;
		/* A waker can come while the thread is on its way off the CPU. */
		if (wake_up->time < absence->began)
			wake_up->time = absence->began;
		lane->end += sizeof(*wake_up);
	}
	absence->wake_up.time = 0;
	absence->is_runnable = false;
	lane_commit(args, lane, RECORD_SWITCH, bpf_ktime_get_ns());
}

/*
 * The arguments are preempt, prev and next. Interrupts are off, so it can share the lane of births
 * and exits. If it has preempted one of those, the collision is counted as a loss.
 */
SEC("raw_tp")
int timeline_switch(u64 *args)
{
	struct absence *leaving = absence_of(args[1]), *arriving = absence_of(args[2]);
	struct occupant *occupant = array_at(&occupants, 0);
	bool is_reported;
	struct lane *lane;

	if (!occupant)
		return 0;
	is_reported = leaving || occupant->task == args[1];
	occupant->task = 0;
	if ((!is_reported && !arriving) || !READ_ONCE(control.active) || !READ_ONCE(control.origin))
		return 0;
	lane = lane_open(lane_index(LANE_TASK));
	if (!lane)
		return 0;
	if (is_reported)
		report_leaving(args, lane, leaving, occupant);
	if (arriving)
		report_arrival(args, lane, arriving, occupant);
	lane_close(lane);
	return 0;
}

#endif
