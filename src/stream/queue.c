#include "stream/queue.h"

#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "stream/spill.h"
#include "stream/squeeze.h"

/* An idle trace still wakes the printer this often, for output that it writes by the clock. */
#define IDLE_NEWS (100 * MILLISECOND)
#define BURST_BYTES ((size_t)16 * 1024 * 1024)
/* The heap keeps this much at hand, so it costs no new pages. */
#define UNSQUEEZED_BYTES (BURST_BYTES / 2)
#define QUEUE_BYTES_LEAST ((size_t)64 * 1024)

struct batch_list {
	struct queued_batch *first, *last;
};

struct queue {
	u32 own_lane;
	size_t bytes_max;
	atomic_size_t bytes;
	atomic_int taker_cpu;
	/*
	 * Batches that the draining thread is to free. If the printing thread did, it could lose
	 * its CPU with the heap locked, and hold draining up for longer than a ring lasts.
	 */
	struct queued_batch *_Atomic spent;
	/* NULL if there is none. What it holds is older than what is published. */
	struct spill *spill;
	size_t spill_threshold;

	/* The draining thread's own. */
	struct batch_list added;
	/* What found no room, and the lane of the first of it. Its size is 0 if there is none. */
	struct record_lost overflow;
	u32 overflow_lane;
	/* The watermark when it last held BURST_BYTES, or 0. */
	u64 last_burst;
	bool spill_has_refused;
	u8 squeezed[SQUEEZED_MAX(LANE_SIZE)];

	/* The printing thread's own. */
	u64 taken_watermark;

	pthread_mutex_t lock;
	pthread_cond_t changed;
	struct batch_list published;
	u64 watermark;
	bool is_news;
};

struct queue *queue_new(u32 kernel_lanes, size_t bytes_max)
{
	struct queue *queue = must_calloc(1, sizeof(*queue));
	pthread_mutexattr_t inheriting;

	queue->own_lane = kernel_lanes;
	queue->bytes_max = bytes_max;
	queue->taker_cpu = -1;
	pthread_mutexattr_init(&inheriting);
	pthread_mutexattr_setprotocol(&inheriting, PTHREAD_PRIO_INHERIT);
	pthread_mutex_init(&queue->lock, &inheriting);
	pthread_mutexattr_destroy(&inheriting);
	pthread_cond_init(&queue->changed, NULL);
	return queue;
}

u32 queue_lanes(const struct queue *queue)
{
	return queue->own_lane + 1;
}

void queue_spill_beyond(struct queue *queue, size_t bytes, struct spill *spill)
{
	queue->spill = spill;
	queue->spill_threshold = bytes;
}

static void list_append(struct batch_list *list, struct batch_list more)
{
	if (!more.first)
		return;
	*(list->first ? &list->last->next : &list->first) = more.first;
	list->last = more.last;
}

static void add_queued(struct queue *queue, struct queued_batch *queued, u32 lane, u32 size,
		       bool is_squeezed)
{
	*queued = (struct queued_batch){ .lane = lane, .size = size, .is_squeezed = is_squeezed };
	queue->bytes += queued_batch_size(queued);
	list_append(&queue->added, (struct batch_list){ queued, queued });
}

void queue_add_to_lane(struct queue *queue, u32 lane, const struct record *record)
{
	struct queued_batch *queued = must_calloc(1, sizeof(*queued) + record->size);

	add_queued(queue, queued, lane, record->size, false);
	memcpy(queued->records, record, record->size);
}

void queue_add_record(struct queue *queue, const struct record *record)
{
	queue_add_to_lane(queue, queue->own_lane, record);
}

void queue_add_description(struct queue *queue, enum record_type type, u32 key, const void *bytes,
			   u32 size)
{
	u32 whole = sizeof(struct record_description) + RECORD_ALIGN(size);
	struct record_description *record = must_calloc(1, whole);

	*record = (struct record_description){ { .size = whole, .type = type }, key, size };
	memcpy(record + 1, bytes, size);
	queue_add_record(queue, &record->head);
	free(record);
}

static struct record_lost loss(u64 time, enum loss_reason reason)
{
	return (struct record_lost){
		.head = { .size = sizeof(struct record_lost), .type = RECORD_LOST, .time = time },
		.reason = reason,
	};
}

void queue_add_loss(struct queue *queue, u64 time, enum loss_reason reason, u64 calls, u32 events)
{
	struct record_lost lost = loss(time, reason);

	lost.calls = calls;
	lost.events = events;
	queue_add_record(queue, &lost.head);
}

/* Waiting for a good deal of room turns a slow reader's many small gaps into a few large ones. */
bool queue_has_room(const struct queue *queue)
{
	return queue->bytes <
	       (queue->overflow.head.size ? queue->bytes_max / 8 * 7 : queue->bytes_max);
}

bool queue_is_empty(const struct queue *queue)
{
	return !queue->bytes;
}

bool queue_is_backed_up(const struct queue *queue)
{
	return queue->spill && queue_has_room(queue) &&
	       (spill_is_nearly_full(queue->spill) ||
		(queue->spill_has_refused && queue->bytes > 2 * queue->spill_threshold));
}

static bool has_spilled(const struct queue *queue)
{
	return queue->spill && !spill_is_empty(queue->spill);
}

static void report_overflow(struct queue *queue)
{
	if (queue->overflow.head.size)
		queue_add_to_lane(queue, queue->overflow_lane, &queue->overflow.head);
	queue->overflow.head.size = 0;
}

static struct queued_batch *allocate_if_room(struct queue *queue, u32 size)
{
	struct queued_batch *queued;

	if (!queue_has_room(queue))
		return NULL;
	queued = malloc(sizeof(*queued) + size);
	/* Memory has ended before the queue has. The rest of augtrace needs some to go on with. */
	if (!queued)
		queue->bytes_max = MAX(queue->bytes / 4 * 3, QUEUE_BYTES_LEAST);
	return queued;
}

/* With a file, memory holds little. */
static bool is_worth_squeezing(const struct queue *queue, const struct batch *batch)
{
	return queue->bytes > UNSQUEEZED_BYTES && !queue->spill && batch->calls > 1 &&
	       batch->size <= LANE_SIZE && queue_has_room(queue);
}

void queue_add_batch(struct queue *queue, const struct batch *batch, const void *records)
{
	bool squeezes = is_worth_squeezing(queue, batch);
	size_t size = squeezes ? squeeze(queue->squeezed, records, batch->size) : batch->size;
	struct queued_batch *queued = allocate_if_room(queue, size);
	struct record first;

	if (queued) {
		report_overflow(queue);
		add_queued(queue, queued, batch->lane, batch->size, squeezes);
		memcpy(queued->records, squeezes ? queue->squeezed : records, size);
		return;
	}
	if (!queue->overflow.head.size) {
		memcpy(&first, records, sizeof(first));
		queue->overflow = loss(first.time, LOSS_QUEUE);
		queue->overflow_lane = batch->lane;
	}
	queue->overflow.calls += batch->calls;
	queue->overflow.events += batch->events;
}

static void free_batches(struct queued_batch *queued)
{
	for (struct queued_batch *next; queued; queued = next) {
		next = queued->next;
		free(queued);
	}
}

/* The heap shrinks only from its top, so one small lasting block would keep all of a burst. */
static void return_memory(struct queue *queue, u64 watermark)
{
	free_batches(atomic_exchange(&queue->spent, NULL));
	if (queue->bytes >= BURST_BYTES) {
		queue->last_burst = watermark;
	} else if (queue->last_burst && !queue->bytes && watermark != END_OF_TIME &&
		   watermark > queue->last_burst + SECOND) {
		queue->last_burst = 0;
		malloc_trim(0);
	}
}

/* Takes back what is published, and leaves in `added` what the file has no room for. */
static void move_to_file(struct queue *queue)
{
	struct batch_list waiting;
	struct queued_batch *left;

	pthread_mutex_lock(&queue->lock);
	waiting = queue->published;
	queue->published = (struct batch_list){ 0 };
	queue->is_news = false;
	pthread_mutex_unlock(&queue->lock);

	list_append(&waiting, queue->added);
	left = spill_put(queue->spill, waiting.first);
	for (struct queued_batch *queued = waiting.first, *next; queued != left; queued = next) {
		next = queued->next;
		queue_release(queue, queued);
	}
	queue->added = (struct batch_list){ left, left ? waiting.last : NULL };
	queue->spill_has_refused = left;
}

void queue_publish(struct queue *queue, u64 watermark)
{
	return_memory(queue, watermark);
	if (watermark == END_OF_TIME || queue_has_room(queue))
		report_overflow(queue);
	if (!queue->bytes && watermark != END_OF_TIME && watermark < queue->watermark + IDLE_NEWS)
		return;
	if (queue->spill && queue->added.last && watermark != END_OF_TIME) {
		queue->added.last->watermark = watermark;
		if (queue->bytes > queue->spill_threshold)
			move_to_file(queue);
	}
	pthread_mutex_lock(&queue->lock);
	list_append(&queue->published, queue->added);
	queue->watermark = watermark;
	queue->is_news = true;
	pthread_mutex_unlock(&queue->lock);
	pthread_cond_signal(&queue->changed);
	queue->added = (struct batch_list){ 0 };
}

static struct delivery take_from_file(struct queue *queue)
{
	struct delivery delivery = { spill_take(queue->spill), queue->taken_watermark };

	for (struct queued_batch *queued = delivery.batches; queued; queued = queued->next) {
		queued->is_from_file = true;
		queue->bytes += queued_batch_size(queued);
		delivery.watermark = queued->watermark ?: delivery.watermark;
	}
	return delivery;
}

struct delivery queue_take(struct queue *queue)
{
	struct delivery delivery;
	bool is_in_file;

	pthread_mutex_lock(&queue->lock);
	while (!(is_in_file = has_spilled(queue)) && !queue->is_news)
		pthread_cond_wait(&queue->changed, &queue->lock);
	if (!is_in_file) {
		delivery = (struct delivery){ queue->published.first, queue->watermark };
		queue->published = (struct batch_list){ 0 };
		queue->is_news = false;
	}
	pthread_mutex_unlock(&queue->lock);
	if (is_in_file)
		delivery = take_from_file(queue);
	queue->taken_watermark = delivery.watermark;
	queue->taker_cpu = sched_getcpu();
	return delivery;
}

int queue_taker_cpu(struct queue *queue)
{
	return atomic_exchange(&queue->taker_cpu, -1);
}

void queue_release(struct queue *queue, struct queued_batch *queued)
{
	queue->bytes -= queued_batch_size(queued);
	if (queued->is_from_file) {
		free(queued);
		return;
	}
	do
		queued->next = queue->spent;
	while (!atomic_compare_exchange_weak(&queue->spent,
					     &(struct queued_batch *){ queued->next }, queued));
}

void queue_free(struct queue *queue)
{
	if (!queue)
		return;
	free_batches(queue->published.first);
	free_batches(queue->added.first);
	free_batches(queue->spent);
	spill_free(queue->spill);
	pthread_mutex_destroy(&queue->lock);
	pthread_cond_destroy(&queue->changed);
	free(queue);
}
