/* Which passes do without the machine. The live tests show that both ways give the same lines. */
#include "plan/short_passes.h"
#include "row.h"
#include "said.h"

#define STRING_LIMIT 32

static struct plans *plans;

static struct plan *plan_of(const char *name)
{
	return &plans->table[plan_index(ABI_NATIVE,
					syscall_number(catalog_by_name(name), ABI_NATIVE))];
}

static int compile(UNUSED void **state)
{
	plans = plans_compile(&(struct selection){ 0 },
			      (struct copy_limits){ .string_limit = STRING_LIMIT });
	return 0;
}

static int release(UNUSED void **state)
{
	plans_free(plans);
	return 0;
}

static void check_pass(const struct short_pass *pass, u8 fd, u8 address)
{
	assert_true(pass->applies);
	assert_int_equal(pass->fd, fd);
	assert_int_equal(pass->address, address);
}

static void the_busiest_calls_are_short(UNUSED void **state)
{
	plans_find_short_passes(plans, &(struct settings){ 0 });
	check_pass(&plan_of("read")->short_enter, 0, NO_REGISTER);
	check_pass(&plan_of("read")->short_succeeded, NO_REGISTER, 1);
	check_pass(&plan_of("read")->short_failed, NO_REGISTER, NO_REGISTER);
	assert_int_equal(plan_of("read")->short_succeeded.most, STRING_LIMIT);
	check_pass(&plan_of("write")->short_enter, 0, 1);
	check_pass(&plan_of("openat")->short_enter, 0, 1);
	assert_true(plan_of("openat")->short_enter.is_string);
	assert_true(plan_of("openat")->short_enter.is_path);
	check_pass(&plan_of("chdir")->short_enter, NO_REGISTER, 0);
	check_pass(&plan_of("openat")->short_succeeded, REGISTER_RET, NO_REGISTER);
}

static void vectors_two_paths_and_execs_are_not(UNUSED void **state)
{
	plans_find_short_passes(plans, &(struct settings){ 0 });
	assert_false(plan_of("writev")->short_enter.applies);
	assert_false(plan_of("renameat2")->short_enter.applies);
	assert_false(plan_of("execve")->short_succeeded.applies);
}

static void nor_is_a_pass_with_an_augmenter(UNUSED void **state)
{
	plan_of("read")->exit_link = plan_of("write")->enter_link = LINK_FIRST_FREE;
	plans_find_short_passes(plans, &(struct settings){ 0 });
	assert_true(plan_of("read")->short_enter.applies);
	assert_false(plan_of("read")->short_succeeded.applies);
	assert_false(plan_of("write")->short_enter.applies);
	assert_false(plan_of("write")->short_failed.applies);
}

static void nor_one_that_takes_a_stack(UNUSED void **state)
{
	plans_find_short_passes(plans, &(struct settings){ .call_graph = true });
	assert_true(plan_of("read")->short_enter.applies);
	assert_false(plan_of("read")->short_succeeded.applies);
	assert_false(plan_of("exit_group")->short_enter.applies);
}

#define PLANS_TEST(name) cmocka_unit_test_setup_teardown(name, compile, release)

int main(void)
{
	const struct CMUnitTest tests[] = {
		PLANS_TEST(the_busiest_calls_are_short),
		PLANS_TEST(vectors_two_paths_and_execs_are_not),
		PLANS_TEST(nor_is_a_pass_with_an_augmenter),
		PLANS_TEST(nor_one_that_takes_a_stack),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
