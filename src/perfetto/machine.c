#include "perfetto/machine.h"

#include "base/among.h"
#include "perfetto/ftrace.h"
#include "switch_record.h"
#include "value_list.h"

/* The kernel's bits, since Linux 4.14. */
#define STATE_ZOMBIE 0x20
#define STATE_PARKED_OR_IDLE 0xc0

static u64 number_of(const struct event *event, const char *name)
{
	const struct value *field = value_member(event->values, name);

	return field ? field->number : 0;
}

static void copy_text(struct proto *proto, u32 id, const struct event *event, const char *name)
{
	const struct value *field = value_member(event->values, name);

	if (field && field->kind == VALUE_STRING)
		proto_text(proto, id, field->text);
}

/* Without knowing the kernel's release, Perfetto takes only the low bits to mean what they do. */
static u64 state_of(const struct event *event)
{
	u64 state = number_of(event, "prev_state");

	if (state & STATE_PARKED_OR_IDLE)
		return LEAVES_ASLEEP;
	return state & STATE_ZOMBIE ? LEAVES_DEAD : state & (2 * LEAVES_DEAD - 1);
}

static void write_switch(struct proto *proto, const struct event *event)
{
	copy_text(proto, SWITCH_PREV_COMM, event, "prev_comm");
	proto_number(proto, SWITCH_PREV_TID, number_of(event, "prev_pid"));
	proto_number(proto, SWITCH_PREV_PRIORITY, number_of(event, "prev_prio"));
	proto_number(proto, SWITCH_PREV_STATE, state_of(event));
	copy_text(proto, SWITCH_NEXT_COMM, event, "next_comm");
	proto_number(proto, SWITCH_NEXT_TID, number_of(event, "next_pid"));
	proto_number(proto, SWITCH_NEXT_PRIORITY, number_of(event, "next_prio"));
}

static void write_waking(struct proto *proto, const struct event *event)
{
	copy_text(proto, WAKING_COMM, event, "comm");
	proto_number(proto, WAKING_TID, number_of(event, "pid"));
	proto_number(proto, WAKING_PRIORITY, number_of(event, "prio"));
	proto_number(proto, WAKING_TARGET_CPU, number_of(event, "target_cpu"));
}

bool machine_add(struct tracks *tracks, const struct event *event)
{
	bool is_switch = !strcmp(event->name, "sched:sched_switch");
	struct ftrace ftrace;

	if (event->cpu >= FTRACE_CPUS_MAX ||
	    (!is_switch && !IS_AMONG(event->name, "sched:sched_waking", "sched:sched_wakeup_new")))
		return false;
	/* This tells the thread's process. A task that is gone no longer knows its own. */
	if (event->task->tid && !(is_switch && state_of(event) == LEAVES_DEAD))
		tracks_get(tracks, event->task, event->record->time, true);
	ftrace = ftrace_open(tracks->writer, event->record->time, event->cpu, event->task->tid,
			     is_switch ? FTRACE_SCHED_SWITCH : FTRACE_SCHED_WAKING);
	(is_switch ? write_switch : write_waking)(&tracks->writer->packets, event);
	ftrace_close(tracks->writer, ftrace);
	return true;
}
