/* Calls that were already blocked at the attach, which no hook sees before they end. */
#ifndef AUGTRACE_CAPTURE_BLOCKED_H
#define AUGTRACE_CAPTURE_BLOCKED_H

#include "capture/drain.h"

/* With the hooks on: queues a RECORD_UNFINISHED for each. No thread is stopped or woken. */
void blocked_sample(const struct options *options, const struct scope *scope,
		    const struct object *object, const struct plans *plans, struct drain *drain,
		    struct queue *queue);

#endif
