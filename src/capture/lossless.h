/* The reader's side of --lossless. bpf/hold_back.h has the other. */
#ifndef AUGTRACE_CAPTURE_LOSSLESS_H
#define AUGTRACE_CAPTURE_LOSSLESS_H

#include "loader/object.h"
#include "stream/queue.h"

/* A call cannot be held back in the middle, so half of a ring must have room for some. */
size_t lossless_ring_least(const struct options *options);

void lossless_plan(size_t ring_bytes, struct settings *settings);

/* Gives the queue its temporary file. */
void lossless_extend(struct queue *queue);

/* Once the rings have been emptied, lets the threads go on. `taken` has a count for each CPU. */
void lossless_note_round(const struct object *object, const u32 *taken, const struct queue *queue);

#endif
