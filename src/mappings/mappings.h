/* Follows what the traced processes have mapped, and queues that as records for the unwinder. */
#ifndef AUGTRACE_MAPPINGS_MAPPINGS_H
#define AUGTRACE_MAPPINGS_MAPPINGS_H

#include "loader/object.h"
#include "stream/queue.h"

struct mappings;

/*
 * Each possible CPU has a lane of the queue for them, from `first_lane` on. The epoll fd `wakeup`
 * tells when to drain. Returns NULL after one line.
 */
struct mappings *mappings_open(const struct scope *scope, const struct object *object,
			       struct queue *queue, u32 first_lane, int wakeup);
/* Queues what is mapped already. */
void mappings_start(struct mappings *mappings);
/* Queues every change up to the present. */
void mappings_drain(struct mappings *mappings);
/* After the unwinder is freed. Takes NULL too. */
void mappings_close(struct mappings *mappings);

#endif
