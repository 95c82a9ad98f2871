/* The queue and the merge that reads it. */
#include "records.h"
#include "stream/merge.h"
#include "stream/squeeze.h"

#define LANES (4 * LANE_KINDS)
#define BATCH_OF_ONE (sizeof(struct queued_batch) + sizeof(struct record))

struct stream {
	struct queue *queue;
	struct merge *merge;
};

static struct stream stream_new(size_t bytes_max)
{
	struct queue *queue = queue_new(LANES, bytes_max);

	return (struct stream){ queue, merge_new(queue) };
}

static void stream_free(struct stream stream)
{
	merge_free(stream.merge);
	queue_free(stream.queue);
}

/* The record's flags hold its lane. */
static void add(struct stream stream, u32 lane, u64 time, u64 calls, u32 events)
{
	struct record record = { sizeof(record), RECORD_CALL, lane, time };

	queue_add_batch(stream.queue, &(struct batch){ lane, sizeof(record), calls, events, 0 },
			&record);
}

static void deliver(struct stream stream, u64 watermark)
{
	queue_publish(stream.queue, watermark);
	merge_add(stream.merge, queue_take(stream.queue));
}

static const struct record *next_at(struct stream stream, u64 time)
{
	const struct record *record = merge_next(stream.merge);

	assert_non_null(record);
	assert_int_equal(record->time, time);
	return record;
}

static void assert_overflow(const struct record *record, u64 calls, u32 events)
{
	const struct record_lost *lost = (const void *)record;

	assert_int_equal(record->type, RECORD_LOST);
	assert_int_equal(lost->reason, LOSS_QUEUE);
	assert_int_equal(lost->calls, calls);
	assert_int_equal(lost->events, events);
}

static void records_wait_for_the_watermark(UNUSED void **state)
{
	struct stream stream = stream_new(QUEUE_BYTES_MAX);

	add(stream, 0, 10, 1, 0);
	add(stream, 0, 30, 1, 0);
	deliver(stream, 30);
	next_at(stream, 10);
	assert_null(merge_next(stream.merge));
	add(stream, 5, 30, 1, 0);
	deliver(stream, 31);
	next_at(stream, 30);
	next_at(stream, 30);
	assert_null(merge_next(stream.merge));
	stream_free(stream);
}

static void on_a_tie_an_entry_comes_before_an_exit_on_any_cpu(UNUSED void **state)
{
	struct stream stream = stream_new(QUEUE_BYTES_MAX);

	add(stream, LANE_TASK, 7, 0, 1);
	add(stream, LANE_KINDS + LANE_EXIT, 7, 1, 0);
	add(stream, 2 * LANE_KINDS + LANE_ENTER, 7, 0, 0);
	deliver(stream, END_OF_TIME);
	assert_int_equal(next_at(stream, 7)->flags, 2 * LANE_KINDS + LANE_ENTER);
	assert_int_equal(next_at(stream, 7)->flags, LANE_KINDS + LANE_EXIT);
	assert_int_equal(next_at(stream, 7)->flags, LANE_TASK);
	stream_free(stream);
}

static void batches_of_many_lanes_merge_in_order(UNUSED void **state)
{
	enum { ROUNDS = 200, PER_ROUND = 100 };
	struct stream stream = stream_new(QUEUE_BYTES_MAX);
	u64 seed = 1, time = 1, expected = 1;

	for (int round = 1; round <= ROUNDS; round++) {
		struct record batches[LANES][PER_ROUND];
		u32 counts[LANES] = { 0 };

		for (int i = 0; i < PER_ROUND; i++) {
			u32 lane = next_random(&seed) % LANES;

			batches[lane][counts[lane]++] =
				(struct record){ sizeof(struct record), RECORD_CALL, 0, time++ };
		}
		for (u32 lane = 0; lane < LANES; lane++) {
			struct batch batch = { .lane = lane,
					       .size = counts[lane] * sizeof(struct record) };

			if (batch.size)
				queue_add_batch(stream.queue, &batch, batches[lane]);
		}
		deliver(stream, round < ROUNDS ? time - PER_ROUND / 2 : END_OF_TIME);
		while (expected < (round < ROUNDS ? time - PER_ROUND / 2 : time))
			next_at(stream, expected++);
		assert_null(merge_next(stream.merge));
	}
	stream_free(stream);
}

static void an_overflow_is_counted_where_it_began(UNUSED void **state)
{
	struct stream stream = stream_new(2 * BATCH_OF_ONE);

	add(stream, 0, 1, 1, 0);
	add(stream, 1, 2, 1, 0);
	add(stream, 1, 3, 10, 1);
	add(stream, 0, 4, 20, 2);
	deliver(stream, 5);
	next_at(stream, 1);
	next_at(stream, 2);
	assert_null(merge_next(stream.merge));
	add(stream, 0, 6, 1, 0);
	deliver(stream, END_OF_TIME);
	assert_overflow(next_at(stream, 3), 30, 3);
	assert_int_equal(next_at(stream, 6)->type, RECORD_CALL);
	assert_null(merge_next(stream.merge));
	stream_free(stream);
}

static void the_end_reports_an_overflow_that_never_found_room(UNUSED void **state)
{
	struct stream stream = stream_new(BATCH_OF_ONE);

	add(stream, 0, 1, 1, 0);
	add(stream, 0, 2, 1ULL << 32, 0);
	add(stream, 0, 3, 1, 0);
	queue_add_loss(stream.queue, 4, LOSS_SKIPPED, 9, 0);
	deliver(stream, END_OF_TIME);
	next_at(stream, 1);
	assert_overflow(next_at(stream, 2), (1ULL << 32) + 1, 0);
	assert_int_equal(((const struct record_lost *)next_at(stream, 4))->calls, 9);
	stream_free(stream);
}

static void a_slow_reader_is_told_of_every_call(UNUSED void **state)
{
	enum { CALLS = 20000 };
	struct stream stream = stream_new(50 * BATCH_OF_ONE);
	u64 seed = 2, shown = 0, lost = 0;

	for (u64 time = 1; time <= CALLS; time++) {
		const struct record *record;

		add(stream, next_random(&seed) % LANES, time, 1, 0);
		deliver(stream, time < CALLS ? time + 1 : END_OF_TIME);
		while ((time == CALLS || next_random(&seed) % 3 == 0) &&
		       (record = merge_next(stream.merge))) {
			assert_int_equal(record->time, shown + lost + 1);
			if (record->type == RECORD_LOST)
				lost += ((const struct record_lost *)record)->calls;
			else
				shown++;
		}
	}
	assert_in_range(lost, 1, CALLS - 1);
	assert_int_equal(shown + lost, CALLS);
	stream_free(stream);
}

#define WORDS_MAX 48
#define RECORDS_PER_BATCH 40

/* The record of that time. Each word is always the same, alternates, or is never the same. */
static size_t make_record(u64 *words, u64 time)
{
	size_t count = time % 7 ? 14 + time % 2 * 32 : 2 + time % (WORDS_MAX - 1);

	for (size_t i = 2; i < count; i++)
		words[i] = (u64[]){ i, time % 3, time * i, 0, ~0ULL }[(i + time / 1000) % 5];
	memcpy(words, &(struct record){ count * sizeof(u64), RECORD_CALL, 0, time },
	       sizeof(struct record));
	return count * sizeof(u64);
}

static void a_long_queue_is_squeezed_and_gives_the_same_records(UNUSED void **state)
{
	enum { BATCHES = 2000 };
	struct stream stream = stream_new(QUEUE_BYTES_MAX);
	u64 words[WORDS_MAX], time = 1, squeezed = 0;
	struct delivery delivery;

	for (u32 i = 0; i < BATCHES; i++) {
		/* As in a ring, the records are not aligned. */
		u8 sample[sizeof(u32) + RECORDS_PER_BATCH * sizeof(words)],
			*records = sample + sizeof(u32);
		struct batch batch = { .lane = i / 3 % 2 };

		for (; batch.calls < RECORDS_PER_BATCH; batch.calls++) {
			size_t size = make_record(words, time++);

			memcpy(records + batch.size, words, size);
			batch.size += size;
		}
		queue_add_batch(stream.queue, &batch, records);
	}
	queue_publish(stream.queue, END_OF_TIME);
	delivery = queue_take(stream.queue);
	for (const struct queued_batch *queued = delivery.batches; queued; queued = queued->next)
		squeezed += queued->is_squeezed;
	assert_in_range(squeezed, BATCHES / 3, BATCHES - 1);
	merge_add(stream.merge, delivery);
	for (u64 expected = 1; expected < time; expected++) {
		size_t size = make_record(words, expected);

		assert_memory_equal(next_at(stream, expected), words, size);
	}
	assert_null(merge_next(stream.merge));
	assert_true(queue_is_empty(stream.queue));
	stream_free(stream);
}

static void squeezing_saves_what_repeats_and_adds_little(UNUSED void **state)
{
	enum { RECORDS = 100, WORDS = 3 };
	u64 records[RECORDS][WORDS];
	u8 squeezed[SQUEEZED_MAX(sizeof(records))];

	for (int step = 0; step < 2; step++) {
		for (u64 i = 0; i < RECORDS; i++) {
			memcpy(records[i], &(struct record){ sizeof(*records), RECORD_CALL, 0, i },
			       sizeof(struct record));
			records[i][WORDS - 1] = i * step;
		}
		assert_int_equal(squeeze(squeezed, (u8 *)records, sizeof(records)),
				 sizeof(*records) + (RECORDS - 1) * (sizeof(struct record) + 1 +
								     step * sizeof(u64)));
	}
}

/* ASan makes the check. */
static void what_was_never_read_is_freed(UNUSED void **state)
{
	struct stream stream = stream_new(QUEUE_BYTES_MAX);

	add(stream, 0, 1, 1, 0);
	add(stream, 0, 2, 1, 0);
	deliver(stream, 2);
	next_at(stream, 1);
	add(stream, 1, 3, 1, 0);
	queue_publish(stream.queue, 4);
	add(stream, 2, 4, 1, 0);
	stream_free(stream);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(records_wait_for_the_watermark),
		cmocka_unit_test(on_a_tie_an_entry_comes_before_an_exit_on_any_cpu),
		cmocka_unit_test(batches_of_many_lanes_merge_in_order),
		cmocka_unit_test(an_overflow_is_counted_where_it_began),
		cmocka_unit_test(the_end_reports_an_overflow_that_never_found_room),
		cmocka_unit_test(a_slow_reader_is_told_of_every_call),
		cmocka_unit_test(a_long_queue_is_squeezed_and_gives_the_same_records),
		cmocka_unit_test(squeezing_saves_what_repeats_and_adds_little),
		cmocka_unit_test(what_was_never_read_is_freed),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
