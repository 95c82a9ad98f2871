/* The plan of a SWITCH() with far more cases than any row has. */
#include <stdlib.h>

#include "row_plans.h"
#include "said.h"

#define CASES 40000
/* Twice the depth of a binary search, which is ample. */
#define STEPS_MAX 32

static struct name cases[CASES];
static struct type targets[CASES], pointers[CASES];

/* Command 3 * i copies 1 + i % sizes bytes. */
static struct planner plan_cases(u32 sizes)
{
	const struct names table = { .list = cases, .count = CASES };
	const struct row row = { .args = { { "cmd", UINT },
					   { "arg", SWITCH("cmd", table, ADDRESS) } } };

	for (u32 i = 0; i < CASES; i++) {
		targets[i] = *CHARS(.max = 1 + i % sizes);
		pointers[i] = *IN(&targets[i]);
		cases[i] = (struct name){ .value[ABI_X86_64] = 3ULL * i, .type = &pointers[i] };
	}
	return plan_for(&row, ABI_X86_64, PASS_ENTRY, 64);
}

/* Follows the jumps, and returns the size of the copy that they lead to, or 0. */
static u32 size_copied(const struct planner *planner, u64 command)
{
	const struct step *step = planner->steps;

	for (int steps = 0; step->op != OP_COPY && step->op != OP_END; steps++) {
		bool jumps = step->op == OP_JUMP ||
			     (step->op == OP_JUMP_IF_EQUAL && command == step->y) ||
			     (step->op == OP_JUMP_IF_BELOW && command < step->y);

		assert_in_range(steps, 0, STEPS_MAX);
		step = jumps ? &planner->steps[step->x] : step + 1;
	}
	return step->x;
}

static u32 check_cases(u32 sizes)
{
	struct planner planner = plan_cases(sizes);

	for (u32 i = 0; i < CASES; i++) {
		assert_int_equal(size_copied(&planner, 3ULL * i), 1 + i % sizes);
		assert_int_equal(size_copied(&planner, 3ULL * i + 1), 0);
	}
	free(planner.steps);
	return planner.count;
}

static void each_case_is_found_in_a_few_steps(UNUSED void **state)
{
	assert_true(check_cases(CASES) > 2 * UINT16_MAX);
}

static void cases_that_copy_the_same_share_their_steps(UNUSED void **state)
{
	assert_int_equal(check_cases(CASES) - check_cases(10), 2 * (CASES - 10));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_case_is_found_in_a_few_steps),
		cmocka_unit_test(cases_that_copy_the_same_share_their_steps),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
