/*
 * Perfetto wants every switch of a CPU, each beginning with the task that the last one ended with.
 * Only traced threads are recorded, so each comes from the idle task and yields to it again.
 */
#include "perfetto/scheduler.h"

#include <stdio.h>
#include <sys/param.h>

#include "decode/decode.h"
#include "names.h"

#define DEFAULT_PRIORITY 120
/* Above any id that the kernel gives out. */
#define WAKERS_PID (4 * 1024 * 1024)

static const struct occupant idle = { .task.comm = "swapper", .priority = DEFAULT_PRIORITY };

static void write_switch(struct scheduler *scheduler, u32 cpu, enum leaving_state state,
			 struct occupant next)
{
	struct occupant *present = &scheduler->cpus[cpu];
	const struct occupant *previous = present->task.tid ? present : &idle;
	struct proto *proto = &scheduler->writer->packets;
	struct ftrace ftrace = ftrace_open(scheduler->writer, next.since, cpu, previous->task.tid,
					   FTRACE_SCHED_SWITCH);

	proto_text(proto, SWITCH_PREV_COMM, comm_of(&previous->task));
	proto_number(proto, SWITCH_PREV_TID, previous->task.tid);
	proto_number(proto, SWITCH_PREV_PRIORITY, previous->priority);
	proto_number(proto, SWITCH_PREV_STATE, state);
	proto_text(proto, SWITCH_NEXT_COMM, comm_of(&next.task));
	proto_number(proto, SWITCH_NEXT_TID, next.task.tid);
	proto_number(proto, SWITCH_NEXT_PRIORITY, next.priority);
	ftrace_close(scheduler->writer, ftrace);
	*present = next;
}

/*
 * A thread that was running when the trace met it has no arrival, and has run since its first
 * event. One whose arrival was lost is shown to arrive as it leaves.
 */
static void leave(struct scheduler *scheduler, struct track *track, u32 cpu, u64 time,
		  enum leaving_state state, s32 priority)
{
	const struct occupant *present = &scheduler->cpus[cpu];
	struct occupant next = idle;

	if (present->task.tid != track->task.tid) {
		/* An execve has given it the leader's id, if it is the same thread. */
		bool was_renumbered = present->task.tid && present->task.pid == track->task.tid;
		bool is_sure = track->switched <= scheduler->resumed &&
			       track->first_ran > scheduler->resumed &&
			       scheduler->lost <= scheduler->resumed;
		u64 since = is_sure ? MIN(MAX(track->first_ran, present->since), time) : time;

		write_switch(scheduler, cpu, was_renumbered ? LEAVES_DEAD : LEAVES_RUNNABLE,
			     (struct occupant){ track->task, priority, since });
	}
	next.since = time;
	write_switch(scheduler, cpu, state, next);
}

static void write_io_wait(struct writer *writer, const struct record_switch *record)
{
	struct ftrace ftrace =
		ftrace_open(writer, record->head.time, record->cpu, 0, FTRACE_SCHED_BLOCKED_REASON);

	proto_number(&writer->packets, BLOCKED_TID, record->task.tid);
	proto_number(&writer->packets, BLOCKED_IO_WAIT, true);
	ftrace_close(writer, ftrace);
}

static struct view name_waker(char *name, size_t size, const struct waker *waker)
{
	const char *kind = waker_kind_name(waker->kind);
	int length = (int)strnlen(waker->name, sizeof(waker->name));

	if (waker->kind == WAKER_SOFTIRQ)
		snprintf(name, size, "%s %s%s%.*s", kind, softirq_name(waker->softirq),
			 length ? " from " : "", length, waker->name);
	else
		snprintf(name, size, "%s%s%.*s", kind ?: "?", length ? " " : "", length,
			 waker->name);
	return text_view(name);
}

/* Perfetto knows a waker only as a thread, so any other gets a made-up one with its name. */
static u32 waker_tid(struct scheduler *scheduler, const struct waker *waker)
{
	char text[2 * WAKER_NAME_SIZE];
	struct view name;
	bool is_new;
	u32 id;

	if (waker->kind == WAKER_TASK && waker->tid)
		return waker->tid;
	name = name_waker(text, sizeof(text), waker);
	id = dictionary_id(&scheduler->waker_names, name, &is_new);
	if (is_new && id == 1)
		writer_describe_process(scheduler->writer, 0, ++scheduler->tracks->last_uuid,
					WAKERS_PID, text_view("wakers"));
	if (is_new)
		writer_describe_thread(scheduler->writer, 0, ++scheduler->tracks->last_uuid,
				       WAKERS_PID, WAKERS_PID + id, name);
	return id ? WAKERS_PID + id : 0;
}

static void write_waking(struct scheduler *scheduler, const struct record_switch *record,
			 const struct wake_up *wake_up)
{
	struct proto *proto = &scheduler->writer->packets;
	struct ftrace ftrace =
		ftrace_open(scheduler->writer, wake_up->time, record->cpu,
			    waker_tid(scheduler, &wake_up->waker), FTRACE_SCHED_WAKING);

	proto_text(proto, WAKING_COMM, comm_of(&record->task));
	proto_number(proto, WAKING_TID, record->task.tid);
	proto_number(proto, WAKING_PRIORITY, record->priority);
	proto_number(proto, WAKING_TARGET_CPU, record->cpu);
	ftrace_close(scheduler->writer, ftrace);
}

/* Perfetto takes no more than one of the bits, and knows these in every kernel's numbering. */
static enum leaving_state state_of(const struct record_switch *record)
{
	for (u32 bit = LEAVES_DEAD; bit; bit >>= 1)
		if (record->state & bit)
			return bit;
	return LEAVES_RUNNABLE;
}

void scheduler_add(struct scheduler *scheduler, const struct record_switch *record)
{
	const struct wake_up *wake_up = (const void *)(record + 1);
	bool was_woken = record->head.size >= sizeof(*record) + sizeof(*wake_up);
	bool is_last = record->state & LEAVES_DEAD;
	u64 time = record->head.time;
	struct track *track;

	if (record->cpu >= FTRACE_CPUS_MAX || !record->task.tid)
		return;
	/* It has left already, unless its exit was filtered out or lost. */
	if (is_last && scheduler->cpus[record->cpu].task.tid != record->task.tid)
		return;
	track = tracks_get(scheduler->tracks, &record->task, was_woken ? wake_up->time : time,
			   is_last);
	if (record->head.flags & SWITCH_ARRIVES) {
		if (was_woken)
			write_waking(scheduler, record, wake_up);
		write_switch(scheduler, record->cpu, LEAVES_RUNNABLE,
			     (struct occupant){ record->task, record->priority, time });
	} else {
		leave(scheduler, track, record->cpu, time, state_of(record), record->priority);
		if (record->head.flags & SWITCH_IO_WAIT)
			write_io_wait(scheduler->writer, record);
	}
	track->switched = time;
	scheduler->has_switches = true;
}

void scheduler_note_call(struct scheduler *scheduler, struct track *track,
			 const struct record_call *call)
{
	if (track->first_ran <= scheduler->resumed)
		track->first_ran =
			call->entered > scheduler->resumed ? call->entered : call->head.time;
}

void scheduler_add_gap(struct scheduler *scheduler, u64 began, u64 ended)
{
	struct occupant next = idle;

	next.since = began;
	for (u32 cpu = 0; scheduler->has_switches && cpu < FTRACE_CPUS_MAX; cpu++)
		if (scheduler->cpus[cpu].task.tid)
			write_switch(scheduler, cpu, LEAVES_ASLEEP, next);
	scheduler->resumed = ended;
}

void scheduler_add_exit(struct scheduler *scheduler, struct track *track,
			const struct record_exit *exit)
{
	if (scheduler->has_switches && exit->cpu < FTRACE_CPUS_MAX && exit->task.tid)
		leave(scheduler, track, exit->cpu, exit->head.time, LEAVES_DEAD, DEFAULT_PRIORITY);
}

void scheduler_free(struct scheduler *scheduler)
{
	dictionary_free(&scheduler->waker_names);
}
