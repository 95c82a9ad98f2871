/* The names and users of tasks that are born while /proc is being read. */
#include <string.h>

#include "records.h"
#include "tracepoints/tasks.h"

#define RING_SIZE 65536
#define USER 1000
#define LATER 100

enum { PARENT = 10, CHILD, GRANDCHILD, GREAT_GRANDCHILD };

struct life_record {
	struct perf_event_header header;
	u32 pid, parent_pid, tid, parent_tid;
	u64 time, sample_time;
};

static struct {
	struct perf_event_mmap_page page;
	u8 data[RING_SIZE];
} memory;
static struct ring ring;

static struct tasks *start_following(void)
{
	memory.page = (struct perf_event_mmap_page){ .data_offset = sizeof(memory.page),
						     .data_size = RING_SIZE };
	ring = (struct ring){ .page = &memory.page };
	return tasks_new();
}

static void write_life(u32 type, u32 tid, u32 parent, u64 time)
{
	struct life_record record = { .header = { type, 0, sizeof(record) },
				      .tid = tid,
				      .parent_tid = parent,
				      .sample_time = time };

	memcpy(memory.data + memory.page.data_head, &record, sizeof(record));
	memory.page.data_head += sizeof(record);
}

static void a_parent_that_ended_unread_does_not_erase_a_name(UNUSED void **state)
{
	struct tasks *tasks = start_following();

	tasks_add(tasks, PARENT, "?", NO_USER, true);
	tasks_add(tasks, GRANDCHILD, "daemon", USER, true);
	write_life(PERF_RECORD_FORK, CHILD, PARENT, 1);
	write_life(PERF_RECORD_FORK, GRANDCHILD, CHILD, 2);
	write_life(PERF_RECORD_FORK, GREAT_GRANDCHILD, GRANDCHILD, 3);
	tasks_update(tasks, &ring, 1);
	assert_string_equal(tasks_comm(tasks, CHILD, LATER), "?");
	assert_string_equal(tasks_comm(tasks, GREAT_GRANDCHILD, LATER), "daemon");
	assert_int_equal(tasks_user(tasks, GREAT_GRANDCHILD, LATER), USER);
	tasks_free(tasks);
}

static void nor_does_a_parent_that_was_never_listed(UNUSED void **state)
{
	struct tasks *tasks = start_following();

	tasks_add(tasks, CHILD, "daemon", USER, true);
	write_life(PERF_RECORD_FORK, CHILD, PARENT, 1);
	tasks_update(tasks, &ring, 1);
	assert_string_equal(tasks_comm(tasks, CHILD, LATER), "daemon");
	assert_int_equal(tasks_user(tasks, CHILD, LATER), USER);
	tasks_free(tasks);
}

static void a_known_parent_gives_the_name_at_birth(UNUSED void **state)
{
	struct tasks *tasks = start_following();

	tasks_add(tasks, PARENT, "sh", 0, true);
	tasks_add(tasks, CHILD, "renamed", USER, true);
	write_life(PERF_RECORD_FORK, CHILD, PARENT, 1);
	tasks_update(tasks, &ring, 1);
	assert_string_equal(tasks_comm(tasks, CHILD, LATER), "sh");
	assert_int_equal(tasks_user(tasks, CHILD, LATER), 0);
	tasks_free(tasks);
}

static void a_reused_id_does_not_keep_the_old_name(UNUSED void **state)
{
	struct tasks *tasks = start_following();

	tasks_add(tasks, CHILD, "old", USER, true);
	write_life(PERF_RECORD_EXIT, CHILD, 0, 1);
	write_life(PERF_RECORD_FORK, CHILD, PARENT, 2);
	tasks_update(tasks, &ring, 1);
	assert_string_equal(tasks_comm(tasks, CHILD, LATER), "?");
	assert_int_equal(tasks_user(tasks, CHILD, LATER), NO_USER);
	tasks_free(tasks);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_parent_that_ended_unread_does_not_erase_a_name),
		cmocka_unit_test(nor_does_a_parent_that_was_never_listed),
		cmocka_unit_test(a_known_parent_gives_the_name_at_birth),
		cmocka_unit_test(a_reused_id_does_not_keep_the_old_name),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
