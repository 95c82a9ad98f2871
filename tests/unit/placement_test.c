#include "capture/placement.h"
#include "names.h"
#include "said.h"

#include <sched.h>

#define BUSY (1024 * 1024)

static void only_a_much_quieter_cpu_is_worth_a_move(UNUSED void **state)
{
	const u64 sent[] = { BUSY, 0, BUSY / 2, 1024 };

	assert_true(placement_is_better(sent, ARRAY_SIZE(sent), 0, 1));
	assert_true(placement_is_better(sent, ARRAY_SIZE(sent), 2, 3));
	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), 0, 0));
	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), 0, 2));
	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), 3, 1));
}

static void an_unknown_cpu_is_neither_left_nor_chosen(UNUSED void **state)
{
	const u64 sent[] = { BUSY, 0 };

	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), 0, -1));
	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), -1, 1));
	assert_false(placement_is_better(sent, ARRAY_SIZE(sent), 0, ARRAY_SIZE(sent)));
}

static void check_move_keeps(const cpu_set_t *allowed, int cpu)
{
	cpu_set_t after;

	assert_int_equal(sched_setaffinity(0, sizeof(*allowed), allowed), 0);
	placement_move_to(cpu);
	assert_int_equal(sched_getaffinity(0, sizeof(after), &after), 0);
	assert_true(CPU_EQUAL(allowed, &after));
}

static void a_move_leaves_the_allowed_cpus_as_they_were(UNUSED void **state)
{
	int here = sched_getcpu();
	cpu_set_t all, one;

	assert_int_equal(sched_getaffinity(0, sizeof(all), &all), 0);
	CPU_ZERO(&one);
	CPU_SET(here, &one);
	check_move_keeps(&one, !here);
	check_move_keeps(&all, here);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(only_a_much_quieter_cpu_is_worth_a_move),
		cmocka_unit_test(an_unknown_cpu_is_neither_left_nor_chosen),
		cmocka_unit_test(a_move_leaves_the_allowed_cpus_as_they_were),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
