/* The queue with a temporary file behind it. */
#include "said.h"

#include <errno.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/resource.h>

#include "names.h"
#include "records.h"
#include "scratch.h"
#include "stream/merge.h"
#include "stream/spill.h"

#define LANES (2 * LANE_KINDS)
#define KIB ((size_t)1024)
#define THRESHOLD (64 * KIB)
#define MEMORY_MAX (512 * KIB)
#define FILE_MAX (2000 * KIB + 3)
#define TEST(name) cmocka_unit_test_setup_teardown(name, enter_scratch, free_all)

struct numbered {
	struct record head;
	u64 copies[125];
};

#define CALLS_IN(bytes) ((bytes) / sizeof(struct numbered))

static struct queue *queue;
static struct merge *merge;
static u64 added, shown, lost;

static void open_queue(const char *folder)
{
	queue = queue_new(LANES, MEMORY_MAX);
	queue_spill_beyond(queue, THRESHOLD, spill_new(folder, FILE_MAX));
	merge = merge_new(queue);
	added = shown = lost = 0;
}

static int free_all(void **state)
{
	merge_free(merge);
	queue_free(queue);
	return leave_scratch(state);
}

/* Each call's time is its number. */
static void add(u64 calls)
{
	while (calls--) {
		struct numbered call = { .head = { sizeof(call), RECORD_CALL, 0, ++added } };

		for (size_t i = 0; i < ARRAY_SIZE(call.copies); i++)
			call.copies[i] = added;
		queue_add_batch(queue, &(struct batch){ added % LANES, sizeof(call), 1, 0, 0 },
				&call);
		queue_publish(queue, added + 1);
	}
}

/* Returns whether there is more. */
static bool take(void)
{
	struct delivery delivery = queue_take(queue);
	const struct record *record;

	merge_add(merge, delivery);
	while ((record = merge_next(merge))) {
		assert_int_equal(record->time, shown + lost + 1);
		if (record->type == RECORD_LOST) {
			lost += ((const struct record_lost *)record)->calls;
			continue;
		}
		for (size_t i = 0; i < ARRAY_SIZE(((struct numbered *)0)->copies); i++)
			assert_int_equal(((const struct numbered *)record)->copies[i],
					 record->time);
		shown++;
	}
	return delivery.watermark != END_OF_TIME;
}

static void take_all(void)
{
	queue_publish(queue, END_OF_TIME);
	while (take())
		continue;
	assert_int_equal(shown + lost, added);
}

static void more_than_memory_holds_comes_back_in_order(UNUSED void **state)
{
	open_queue(".");
	add(CALLS_IN(3 * MEMORY_MAX));
	assert_false(queue_is_backed_up(queue));
	/* The file has no name. */
	assert_int_equal(rmdir(scratch), 0);
	assert_int_equal(mkdir(scratch, 0700), 0);
	/* A watermark comes with each piece, or the merge would have to hold the whole file. */
	take();
	assert_in_range(shown, 1, CALLS_IN(MEMORY_MAX));
	take_all();
	assert_int_equal(lost, 0);
}

static void the_file_is_used_round_and_round(UNUSED void **state)
{
	open_queue(".");
	while (added < CALLS_IN(5 * FILE_MAX)) {
		add(1);
		while (added - shown > CALLS_IN(FILE_MAX / 2))
			take();
	}
	take_all();
	assert_int_equal(lost, 0);
}

static void fill_up(u64 least_before_slowing)
{
	while (!queue_is_backed_up(queue)) {
		assert_true(queue_has_room(queue));
		add(1);
	}
	assert_in_range(added, least_before_slowing, CALLS_IN(FILE_MAX));
	add(CALLS_IN(FILE_MAX));
	/* Once calls are being lost, to wait would be in vain. */
	assert_false(queue_is_backed_up(queue));
	take_all();
	assert_in_range(lost, 1, CALLS_IN(FILE_MAX));
}

static void a_full_file_slows_the_program_before_a_loss(UNUSED void **state)
{
	open_queue(".");
	fill_up(CALLS_IN(FILE_MAX / 4 * 3));
}

static void so_does_a_folder_that_takes_no_file(UNUSED void **state)
{
	assert_int_equal(spill_probe("absent"), 0);
	assert_int_equal(errno, ENOENT);
	open_queue("absent");
	fill_up(CALLS_IN(THRESHOLD));
}

static void so_does_a_write_that_fails(UNUSED void **state)
{
	struct rlimit before;

	open_queue(".");
	add(CALLS_IN(2 * THRESHOLD));
	signal(SIGXFSZ, SIG_IGN);
	getrlimit(RLIMIT_FSIZE, &before);
	setrlimit(RLIMIT_FSIZE, &(struct rlimit){ FILE_MAX / 2, before.rlim_max });
	fill_up(CALLS_IN(FILE_MAX / 2));
	setrlimit(RLIMIT_FSIZE, &before);
}

static void *add_without_loss(UNUSED void *unused)
{
	while (added < CALLS_IN(10 * FILE_MAX)) {
		while (queue_is_backed_up(queue) || !queue_has_room(queue))
			sched_yield();
		add(1);
	}
	queue_publish(queue, END_OF_TIME);
	return NULL;
}

static void two_threads_use_it_at_once(UNUSED void **state)
{
	pthread_t adder;

	open_queue(".");
	assert_int_equal(pthread_create(&adder, NULL, add_without_loss, NULL), 0);
	while (take())
		continue;
	pthread_join(adder, NULL);
	assert_int_equal(shown, added);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(more_than_memory_holds_comes_back_in_order),
		TEST(the_file_is_used_round_and_round),
		TEST(a_full_file_slows_the_program_before_a_loss),
		TEST(so_does_a_folder_that_takes_no_file),
		TEST(so_does_a_write_that_fails),
		TEST(two_threads_use_it_at_once),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
