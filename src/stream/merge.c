#include "stream/merge.h"

#include <stdlib.h>

#include "base/memory.h"

struct cursor {
	struct parcel *parcel, *last;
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
	/* The parcel whose last record the caller has. */
	struct parcel *spent;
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
	return (struct record *)(cursor->parcel->records + cursor->offset);
}

static bool is_earlier(const struct cursor *a, const struct cursor *b)
{
	if (a->time != b->time)
		return a->time < b->time;
	return a->parcel->lane % LANE_KINDS < b->parcel->lane % LANE_KINDS;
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
	for (struct parcel *parcel = delivery.parcels, *next; parcel; parcel = next) {
		struct cursor *cursor = &merge->cursors[parcel->lane];

		next = parcel->next;
		parcel->next = NULL;
		if (cursor->parcel) {
			cursor->last = cursor->last->next = parcel;
			continue;
		}
		*cursor = (struct cursor){ .parcel = parcel, .last = parcel };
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

	record = record_at(cursor);
	cursor->offset += record->size;
	if (cursor->offset >= cursor->parcel->size) {
		merge->spent = cursor->parcel;
		cursor->parcel = cursor->parcel->next;
		cursor->offset = 0;
	}
	if (cursor->parcel)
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
	free(merge->cursors);
	free(merge->heap);
	free(merge);
}
