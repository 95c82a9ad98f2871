/* Calls that were already blocked at the attach, which no hook sees before they end. */
#ifndef AUGTRACE_CAPTURE_BLOCKED_H
#define AUGTRACE_CAPTURE_BLOCKED_H

#include "capture/drain.h"

/*
 * Queues a RECORD_UNFINISHED for each, and for --snapshot a RECORD_THREAD for every thread that is
 * in no call. Any hooks are to be on by now. No thread is stopped or woken.
 */
void blocked_sample(const struct options *options, const struct trace_scope *scope,
		    const struct object *object, const struct plans *plans, struct drain *drain,
		    struct queue *queue);

#endif
