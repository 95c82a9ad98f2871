/* A source of records, behind the one interface through which capture/ runs them all. */
#ifndef AUGTRACE_LOADER_SOURCE_H
#define AUGTRACE_LOADER_SOURCE_H

#include "loader/object.h"
#include "stream/queue.h"

struct source_request {
	const struct options *options;
	const struct trace_scope *scope;
	const struct plans *plans;
	/* The tracer's programs and maps, already loaded. */
	const struct object *object;
	struct queue *queue;
	/* A source that drains has a lane of the queue for each possible CPU, from this one on. */
	u32 first_lane;
	size_t ring_bytes;
	/* An epoll fd. An fd that is added to it has the sources drained when it is readable. */
	int wakeup;
	/* tracefs's events folder, which is open only during the load. */
	int events;
};

/* Any function but `is_wanted`, `load` and `close` may be NULL. */
struct event_source {
	/* For `augtrace doctor`. */
	const char *name, *purpose;
	bool (*is_wanted)(const struct options *options);
	/* Returns NULL if it can work on this machine, or else "CAUSE; REMEDY". */
	const char *(*probe)(void);
	/* The same for a part that it can work without. Only the doctor asks. */
	const char *(*shortfall)(void);
	/*
	 * Does all that can fail, with the privileges raised, but records nothing yet. Returns 0,
	 * or -1 after one line. Either way a state that it has set is to be closed.
	 */
	int (*load)(void **state, const struct source_request *request);
	/* The trace begins. */
	void (*attach)(void *state);
	/* Queues every record up to the present. */
	void (*drain)(void *state);
	/* How often the kernel has skipped its programs. */
	u64 (*skipped)(void *state);
	/* The trace has ended at `now`. One more drain follows. */
	void (*detach)(void *state, u64 now);
	/* After the last record is printed. */
	void (*close)(void *state);
};

#endif
