/* The augmenters that -e names: found, compiled, loaded and chained. */
#ifndef AUGTRACE_AUGMENT_AUGMENTERS_H
#define AUGTRACE_AUGMENT_AUGMENTERS_H

#include "loader/object.h"
#include "stream/queue.h"

struct augmenters;

/* Opens those in the selection, and selects the calls that they augment. NULL after one line. */
struct augmenters *augmenters_open(struct selection *selection, bool verbose);
void augmenters_close(struct augmenters *augmenters);

/* Sets the links of the selected calls' plans. Returns how many entries augtrace_links needs. */
u32 augmenters_plan(struct augmenters *augmenters, struct plans *plans);

/*
 * Loads them, fills augtrace_links in, and queues a RECORD_AUGMENTER for each. Returns 0, or -1
 * after saying why.
 */
int augmenters_load(struct augmenters *augmenters, const struct object *object,
		    struct queue *queue);

#endif
