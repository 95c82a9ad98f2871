#include "stream/merge.h"

#include <stdlib.h>

#include "base/memory.h"
#include "stream/squeeze.h"

struct cursor {
	struct queued_batch *queued, *last;
	/* The batch's own, or else `room` once a squeezed one has been begun. */
	u8 *records, *room;
	u32 offset;
	/* Of the record at the cursor. */
	u64 time;
};

struct merge {
	struct queue *queue;
	u64 watermark;
	struct cursor *cursors;
	/* The lanes that hold records, as a binary heap with the earliest on top. */
	struct cursor **heap;
	size_t heap_size;
	/* The batch whose last record the caller has. */
	struct queued_batch *spent;
};

struct merge *merge_new(struct queue *queue)
{
	struct merge *merge = must_calloc(1, sizeof(*merge));

	merge->queue = queue;
	merge->cursors = must_calloc(queue_lanes(queue), sizeof(*merge->cursors));
	merge->heap = must_calloc(queue_lanes(queue), sizeof(struct cursor *));
	return merge;
}

static struct record *record_at(const struct cursor *cursor)
{
	return (struct record *)(cursor->records + cursor->offset);
}

/* Of a squeezed batch, only the first header may be read yet. */
static void move_to(struct cursor *cursor, struct queued_batch *queued)
{
	cursor->queued = queued;
	cursor->records = queued ? queued->records : NULL;
	cursor->offset = 0;
}

/* Not before its first record is due, since the caller may hold the last one that was in `room`. */
static void unsqueeze_batch(struct cursor *cursor)
{
	cursor->records = cursor->room = cursor->room ?: must_calloc(1, LANE_SIZE);
	unsqueeze(cursor->records, cursor->queued->size, cursor->queued->records);
}

static bool is_earlier(const struct cursor *a, const struct cursor *b)
{
	if (a->time != b->time)
		return a->time < b->time;
	return a->queued->lane % LANE_KINDS < b->queued->lane % LANE_KINDS;
}

static void heap_push(struct merge *merge, struct cursor *cursor)
{
	size_t at = merge->heap_size++;

	for (; at && is_earlier(cursor, merge->heap[(at - 1) / 2]); at = (at - 1) / 2)
		merge->heap[at] = merge->heap[(at - 1) / 2];
	merge->heap[at] = cursor;
}

static void heap_replace_top(struct merge *merge, struct cursor *cursor)
{
	struct cursor **heap = merge->heap;
	size_t at = 0, child;

	for (; (child = 2 * at + 1) < merge->heap_size; at = child) {
		if (child + 1 < merge->heap_size && is_earlier(heap[child + 1], heap[child]))
			child++;
		if (!is_earlier(heap[child], cursor))
			break;
		heap[at] = heap[child];
	}
	heap[at] = cursor;
}

void merge_add(struct merge *merge, struct delivery delivery)
{
	merge->watermark = delivery.watermark;
	for (struct queued_batch *queued = delivery.batches, *next; queued; queued = next) {
		struct cursor *cursor = &merge->cursors[queued->lane];

		next = queued->next;
		queued->next = NULL;
		if (cursor->queued) {
			cursor->last = cursor->last->next = queued;
			continue;
		}
		cursor->last = queued;
		move_to(cursor, queued);
		cursor->time = record_at(cursor)->time;
		heap_push(merge, cursor);
	}
}

struct record *merge_next(struct merge *merge)
{
	struct cursor *cursor = merge->heap[0];
	struct record *record;

	if (merge->spent)
		queue_release(merge->queue, merge->spent);
	merge->spent = NULL;
	if (!merge->heap_size || cursor->time >= merge->watermark)
		return NULL;

	if (!cursor->offset && cursor->queued->is_squeezed)
		unsqueeze_batch(cursor);
	record = record_at(cursor);
	cursor->offset += record->size;
	if (cursor->offset >= cursor->queued->size) {
		merge->spent = cursor->queued;
		move_to(cursor, cursor->queued->next);
	}
	if (cursor->queued)
		cursor->time = record_at(cursor)->time;
	else
		cursor = merge->heap[--merge->heap_size];
	heap_replace_top(merge, cursor);
	return record;
}

void merge_free(struct merge *merge)
{
	merge->watermark = END_OF_TIME;
	while (merge_next(merge))
		continue;
	for (u32 lane = 0; lane < queue_lanes(merge->queue); lane++)
		free(merge->cursors[lane].room);
	free(merge->cursors);
	free(merge->heap);
	free(merge);
}
