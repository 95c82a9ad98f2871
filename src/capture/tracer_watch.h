/* Notices another augtrace among the traced threads, as when it has started after this one. */
#ifndef AUGTRACE_CAPTURE_TRACER_WATCH_H
#define AUGTRACE_CAPTURE_TRACER_WATCH_H

#include "loader/object.h"

/* All zeroes is a new one. */
struct tracer_watch {
	/* For each slot, the use of it in which its thread was last checked. */
	u32 checked[THREADS_MAX];
};

/*
 * A trace of the whole system stops tracing it. Any other was asked to trace it, and then this
 * returns true, once.
 */
bool tracer_watch_look(struct tracer_watch *watch, const struct object *object,
		       const struct trace_scope *scope);

#endif
