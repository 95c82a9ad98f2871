/* Moves batches from the perf rings to the queue, and works out up to what time none is missing. */
#ifndef AUGTRACE_CAPTURE_DRAIN_H
#define AUGTRACE_CAPTURE_DRAIN_H

#include "loader/object.h"
#include "stream/queue.h"

struct drain;

/* Of each CPU's ring. */
size_t ring_size(const struct options *options);

/* Returns NULL after one line. */
struct drain *drain_open(const struct object *object, const struct options *options,
			 struct queue *queue);
void drain_close(struct drain *drain);

/* Becomes readable when a ring is filling. */
int drain_fd(const struct drain *drain);

void drain_rings(struct drain *drain);

/* Takes this thread to a quieter CPU, if the traced threads have kept its own busy. */
void drain_step_aside(struct drain *drain);

/* Drains the lanes as well. Returns the watermark, which is just before `now` if all goes well. */
u64 drain_lanes(struct drain *drain, u64 now);

/* Returns once every hook that was running has ended. */
void drain_await_hooks(struct drain *drain);

/* Once the hooks are off: drains all that is left, and reports what cannot be reached as lost. */
void drain_finish(struct drain *drain);

#endif
