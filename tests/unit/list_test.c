#include "said.h"

#include <fcntl.h>

#include "catalog.h"
#include "list/list.h"

static const char *list(const char *pattern)
{
	struct listener listener = listen_to(STDOUT_FILENO);
	int err = list_print(pattern);
	const char *text = said(listener);

	assert_int_equal(err, 0);
	return text;
}

static void the_whole_list_ends_with_the_classes(void **state)
{
	const char *text = list(NULL), *classes = strstr(text, "\nClasses:\n");

	(void)state;
	assert_contains(text, "\n  openat(");
	assert_non_null(classes);
	assert_contains(classes, "\n  %%stat ");
	assert_null(strchr(classes, '('));
}

static void a_pattern_is_a_substring_a_glob_or_a_class(void **state)
{
	(void)state;
	assert_contains(list("OPEN"), "\n  mq_open(");
	assert_contains(list("open*"), "\n  openat(");
	assert_null(strstr(list("open*"), "mq_open"));
	assert_contains(list("%network"), "\n  connect(");
	assert_null(strstr(list("%network"), "openat"));
}

static void a_line_names_each_class_once(void **state)
{
	(void)state;
	assert_contains(list("opena[t]"), "  %file %desc\n");
	assert_contains(list("connect"), " %net\n");
}

static void calls_of_32_bit_programs_are_marked(void **state)
{
	(void)state;
	assert_int_equal(strstr(list("mmap2"), "32-bit") != NULL, ABI_NATIVE != ABI_COMPAT);
	assert_null(strstr(list("openat"), "32-bit"));
}

static void no_match_is_an_error(void **state)
{
	struct listener errors = listen_to(STDERR_FILENO);
	int err = list_print("opnat");

	(void)state;
	assert_complaint(said(errors), "did you mean 'openat'?");
	assert_int_equal(err, -1);
}

static void a_full_output_is_an_error(void **state)
{
	struct listener errors = listen_to(STDERR_FILENO), output = listen_to(STDOUT_FILENO);
	int full = open("/dev/full", O_WRONLY), err;

	(void)state;
	dup2(full, STDOUT_FILENO);
	err = list_print(NULL);
	dup2(output.original, STDOUT_FILENO);
	close(output.original);
	close(full);
	clearerr(stdout);
	assert_complaint(said(errors), "No space left");
	assert_int_equal(err, -1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_whole_list_ends_with_the_classes),
		cmocka_unit_test(a_pattern_is_a_substring_a_glob_or_a_class),
		cmocka_unit_test(a_line_names_each_class_once),
		cmocka_unit_test(calls_of_32_bit_programs_are_marked),
		cmocka_unit_test(no_match_is_an_error),
		cmocka_unit_test(a_full_output_is_an_error),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
