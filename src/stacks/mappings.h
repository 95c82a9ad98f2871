/* Follows what the traced processes have mapped, and queues that as records for the unwinder. */
#ifndef AUGTRACE_STACKS_MAPPINGS_H
#define AUGTRACE_STACKS_MAPPINGS_H

#include "capture/object.h"
#include "stream/queue.h"

struct mappings;

/* Adds the steps that user_stack_take() runs, before the object is loaded. */
void stacks_plan(const struct depth_options *options, struct plans *plans,
		 struct settings *settings);

/* Each possible CPU has a lane of the queue for them, from `first_lane` on. NULL after one line. */
struct mappings *mappings_open(const struct scope *scope, const struct object *object,
			       struct queue *queue, u32 first_lane);
/* Queues every change up to the present. */
void mappings_drain(struct mappings *mappings);
/* Takes NULL too. */
void mappings_close(struct mappings *mappings);

#endif
