/* Collects the counters that the hooks keep for the summary. */
#ifndef AUGTRACE_CAPTURE_TALLIES_H
#define AUGTRACE_CAPTURE_TALLIES_H

#include "capture/drain.h"

/* Queues and clears every counter, while the hooks go on with their other set. */
void tallies_collect(const struct object *object, struct drain *drain, struct queue *queue);

#endif
