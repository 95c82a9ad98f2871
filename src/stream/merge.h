/* Merges the lanes into one stream in time order. */
#ifndef AUGTRACE_STREAM_MERGE_H
#define AUGTRACE_STREAM_MERGE_H

#include "stream/queue.h"

struct merge;

struct merge *merge_new(struct queue *queue);
void merge_free(struct merge *merge);

void merge_add(struct merge *merge, struct delivery delivery);

/* The earliest record before the watermark, or NULL. It is the caller's until the next call. */
struct record *merge_next(struct merge *merge);

#endif
