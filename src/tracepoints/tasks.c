#include "tracepoints/tasks.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "record.h"

/* No type of perf's. */
#define CHANGE_OF_USER 0

struct task_record {
	struct perf_event_header header;
	union {
		struct {
			u32 pid, tid;
			char comm[COMM_SIZE];
		} rename;
		struct {
			u32 pid, parent_pid, tid, parent_tid;
		} life;
	};
};

/* What a task is from `time` on. */
struct state {
	u32 tid;
	/* The PERF_RECORD_ type that led to it. */
	u32 cause;
	u64 time;
	/* The task whose comm it takes, or 0. */
	u32 named_after;
	char comm[COMM_SIZE];
	u32 uid;
	struct state *earlier;
};

struct state_list {
	struct state *states;
	size_t count, capacity;
};

struct tasks {
	/* A tree of each task's latest state. */
	void *latest;
	/* Changes that were read, and those that the last update and the one before it applied. */
	struct state_list waiting, recent, older;
	bool has_gaps;
	u64 buffer[RING_RECORD_MAX / sizeof(u64)];
};

static const char unknown_comm[COMM_SIZE] = "?";

struct tasks *tasks_new(void)
{
	return must_calloc(1, sizeof(struct tasks));
}

static void free_states(void *first)
{
	for (struct state *state = first, *earlier; state; state = earlier) {
		earlier = state->earlier;
		free(state);
	}
}

void tasks_free(struct tasks *tasks)
{
	tdestroy(tasks->latest, free_states);
	free(tasks->waiting.states);
	free(tasks->recent.states);
	free(tasks->older.states);
	free(tasks);
}

static int compare_tids(const void *a, const void *b)
{
	return (int)(((const struct state *)a)->tid - ((const struct state *)b)->tid);
}

static int compare_times(const void *a, const void *b)
{
	u64 first = ((const struct state *)a)->time, second = ((const struct state *)b)->time;

	return (first > second) - (first < second);
}

static struct state *state_at(const struct tasks *tasks, u32 tid, u64 time)
{
	struct state **found = tfind(&(struct state){ .tid = tid }, &tasks->latest, compare_tids);
	struct state *state = found ? *found : NULL;

	while (state && state->time > time)
		state = state->earlier;
	return state;
}

const char *tasks_comm(const struct tasks *tasks, u32 tid, u64 time)
{
	const struct state *state = state_at(tasks, tid, time);

	return state ? state->comm : unknown_comm;
}

bool tasks_include(const struct tasks *tasks, u32 tid, u64 time)
{
	const struct state *state = state_at(tasks, tid, time);

	return state ? state->cause != PERF_RECORD_EXIT : tasks->has_gaps;
}

u32 tasks_user(const struct tasks *tasks, u32 tid, u64 time)
{
	const struct state *state = state_at(tasks, tid, time);

	return state ? state->uid : NO_USER;
}

/* A parent can end before /proc is read. Its child then keeps what /proc said of the child. */
static u32 source_of(const struct tasks *tasks, const struct state *change)
{
	const struct state *own = state_at(tasks, change->tid, change->time);
	const char *inherited = tasks_comm(tasks, change->named_after, change->time);

	if (!change->named_after ||
	    (own && !own->time && !memcmp(inherited, unknown_comm, COMM_SIZE)))
		return change->tid;
	return change->named_after;
}

static void apply(struct tasks *tasks, const struct state *change)
{
	struct state *state = must_calloc(1, sizeof(*state)), **latest;
	u32 source = source_of(tasks, change);

	*state = *change;
	if (change->named_after)
		memcpy(state->comm, tasks_comm(tasks, source, change->time), COMM_SIZE);
	if (change->time && change->cause != CHANGE_OF_USER)
		state->uid = tasks_user(tasks, source, change->time);
	latest = tsearch(state, &tasks->latest, compare_tids);
	if (!latest) {
		free(state);
	} else if (*latest != state) {
		state->earlier = *latest;
		*latest = state;
	}
}

void tasks_add(struct tasks *tasks, u32 tid, const char *comm, u32 uid, bool is_traced)
{
	struct state state = { .tid = tid,
			       .uid = uid,
			       .cause = is_traced ? PERF_RECORD_COMM : PERF_RECORD_EXIT };

	memcpy(state.comm, comm, strnlen(comm, COMM_SIZE));
	apply(tasks, &state);
}

static void forget_before(struct tasks *tasks, const struct state *change)
{
	struct state *state = state_at(tasks, change->tid, change->time);

	if (!state)
		return;
	free_states(state->earlier);
	state->earlier = NULL;
	if (state->cause == PERF_RECORD_EXIT && state == state_at(tasks, change->tid, ~0ULL)) {
		tdelete(state, &tasks->latest, compare_tids);
		free(state);
	}
}

static void list_add(struct state_list *list, const struct state *state)
{
	list->states = must_grow(list->states, list->count, &list->capacity, sizeof(*state));
	list->states[list->count++] = *state;
}

void tasks_note_user(struct tasks *tasks, const struct user_change *change)
{
	list_add(&tasks->waiting, &(struct state){ change->tid, CHANGE_OF_USER, change->time,
						   change->tid, .uid = change->uid });
}

static void note_gap(struct tasks *tasks)
{
	if (!tasks->has_gaps)
		warn_user(
			"tasks came and went too fast to follow, so some tracepoints may show an old comm or '?'; use larger rings with -m");
	tasks->has_gaps = true;
}

static void read_change(struct tasks *tasks, const struct task_record *record)
{
	const u8 *time = (const u8 *)record + record->header.size - sizeof(u64);
	struct state change = { .cause = record->header.type };

	memcpy(&change.time, time, sizeof(u64));
	if (change.cause == PERF_RECORD_COMM) {
		change.tid = record->rename.tid;
		memcpy(change.comm, record->rename.comm, strnlen(record->rename.comm, COMM_SIZE));
	} else if (change.cause == PERF_RECORD_FORK || change.cause == PERF_RECORD_EXIT) {
		change.tid = record->life.tid;
		change.named_after =
			change.cause == PERF_RECORD_FORK ? record->life.parent_tid : change.tid;
	} else {
		return;
	}
	list_add(&tasks->waiting, &change);
}

static void read_rings(struct tasks *tasks, struct ring *rings, u32 cpus)
{
	for (struct ring *ring = rings; ring < rings + cpus; ring++) {
		ring_mark(ring);
		while (ring_next(ring, tasks->buffer))
			read_change(tasks, (const void *)tasks->buffer);
		if (ring_release(ring))
			note_gap(tasks);
	}
	if (tasks->waiting.count)
		qsort(tasks->waiting.states, tasks->waiting.count, sizeof(struct state),
		      compare_times);
}

void tasks_update(struct tasks *tasks, struct ring *rings, u32 cpus)
{
	struct state_list *waiting = &tasks->waiting, spare = tasks->older;
	size_t due = 0;
	u64 until;

	/* Whatever was sampled before these changes has been read by now. */
	while (spare.count)
		forget_before(tasks, &spare.states[--spare.count]);
	tasks->older = tasks->recent;
	tasks->recent = spare;

	read_rings(tasks, rings, cpus);
	if (!waiting->count)
		return;
	/* A change may follow from one that reached another CPU's ring just after we looked. */
	until = waiting->states[waiting->count - 1].time;
	read_rings(tasks, rings, cpus);
	for (; due < waiting->count && waiting->states[due].time <= until; due++) {
		apply(tasks, &waiting->states[due]);
		list_add(&tasks->recent, &waiting->states[due]);
	}
	waiting->count -= due;
	memmove(waiting->states, waiting->states + due, waiting->count * sizeof(struct state));
}
