/* The bounded queue from the thread that drains the rings to the thread that prints. */
#ifndef AUGTRACE_STREAM_QUEUE_H
#define AUGTRACE_STREAM_QUEUE_H

#include "state.h"

#define QUEUE_BYTES_MAX ((sizeof(long) == 8 ? 512 : 128) * 1024 * 1024)
#define END_OF_TIME (~0ULL)

/* Records of one lane, in time order. */
struct queued_batch {
	struct queued_batch *next;
	u32 lane, size : 30;
	/* Then `records` holds less than `size`, though the queue's limit counts it all. */
	u32 is_squeezed : 1;
	/* The printing thread has allocated it. */
	u32 is_from_file : 1;
	/* The watermark that it was the last to be published with, or 0. */
	u64 watermark;
	_Alignas(8) u8 records[];
};

static inline size_t queued_batch_size(const struct queued_batch *queued)
{
	return sizeof(*queued) + queued->size;
}

struct delivery {
	struct queued_batch *batches;
	/* Every record before this time is now delivered. END_OF_TIME ends the trace. */
	u64 watermark;
};

struct queue;
struct spill;

/* There is one lane more than `kernel_lanes`, for the records that user space makes. */
struct queue *queue_new(u32 kernel_lanes, size_t bytes_max);
void queue_free(struct queue *queue);
u32 queue_lanes(const struct queue *queue);
/* Batches wait in this file while memory holds more than `bytes`. The queue frees it. */
void queue_spill_beyond(struct queue *queue, size_t bytes, struct spill *spill);

/* For the draining thread. A batch that finds the queue full becomes part of a loss record. */
void queue_add_batch(struct queue *queue, const struct batch *batch, const void *records);
bool queue_has_room(const struct queue *queue);
bool queue_is_empty(const struct queue *queue);
/* Whether the file takes little more, so that only a slower program can prevent a loss. */
bool queue_is_backed_up(const struct queue *queue);
/* Where the last queue_take() ran, or -1 if there has been none since the last question. */
int queue_taker_cpu(struct queue *queue);
/* These never drop their record. All but the first use the lane of user space. */
void queue_add_to_lane(struct queue *queue, u32 lane, const struct record *record);
void queue_add_record(struct queue *queue, const struct record *record);
void queue_add_description(struct queue *queue, enum record_type type, u32 key, const void *bytes,
			   u32 size);
void queue_add_loss(struct queue *queue, u64 time, enum loss_reason reason, u64 calls, u32 events);
/* Hands over what was added. It never waits for the printing thread. */
void queue_publish(struct queue *queue, u64 watermark);

/* For the printing thread. Waits until there is something new. */
struct delivery queue_take(struct queue *queue);
void queue_release(struct queue *queue, struct queued_batch *queued);

#endif
