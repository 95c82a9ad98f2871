/* Looks at the threads' slots from outside: for calls that are taking long, and for signs of life.
 */
#ifndef AUGTRACE_CAPTURE_RUNNING_H
#define AUGTRACE_CAPTURE_RUNNING_H

#include "loader/object.h"
#include "stream/queue.h"
#include "why/why.h"

struct running {
	bool takes_stacks;
	/* For each slot, when the last call that was shown as unfinished began; 0 at first. */
	u64 shown[THREADS_MAX];
};

/* Queues a RECORD_UNFINISHED, once, for each call that has been running for `least` or longer. */
void running_show(struct running *running, const struct object *object, struct why *why,
		  struct queue *queue, u64 least);

/* Whether any slot's thread still exists. A skipped hook can leave a slot behind. */
bool running_any_exists(const struct object *object);

#endif
