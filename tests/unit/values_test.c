#include "said.h"

#include <stdlib.h>

#include "cli/values.h"

#define VALUE(text) ((struct option_value){ "--opt", text })

struct example {
	const char *text;
	uint64_t number;
};

static int as_count(const char *text, uint64_t *count)
{
	return parse_count(VALUE(text), 0, UINT64_MAX, count);
}

static int as_time(const char *text, uint64_t *ns)
{
	return parse_time(VALUE(text), ns);
}

static int as_pages(const char *text, uint64_t *number)
{
	size_t pages = 0;
	int err = parse_ring_pages(VALUE(text), 4096, &pages);

	*number = pages;
	return err;
}

static int as_last_id(const char *text, uint64_t *id)
{
	struct id_list list = { 0 };
	int err = parse_ids(VALUE(text), &list);

	*id = list.count ? (uint64_t)list.ids[list.count - 1] : 0;
	free(list.ids);
	return err;
}

/* Both lists end in a NULL text. */
static void check(int (*parse)(const char *text, uint64_t *number), const struct example *good,
		  const char *const *bad)
{
	uint64_t number;

	for (; good->text; good++) {
		assert_int_equal(parse(good->text, &number), 0);
		assert_int_equal(number, good->number);
	}
	for (; *bad; bad++) {
		struct listener listener = listen_to(STDERR_FILENO);
		int err = parse(*bad, &number);
		const char *message = said(listener);

		if (!err)
			fail_msg("\"%s\" was accepted", *bad);
		assert_complaint(message, "--opt");
	}
}

static void counts(void **state)
{
	static const struct example good[] = {
		{ "0", 0 }, { "010", 10 }, { "18446744073709551615", UINT64_MAX }, { NULL, 0 }
	};
	static const char *const bad[] = { "",	 "-1",	"+1",	" 1",
					   "1x", "1.0", "0x10", "18446744073709551616",
					   NULL };

	(void)state;
	check(as_count, good, bad);
}

static void times(void **state)
{
	static const struct example good[] = {
		{ "250us", 250000 },  { "1.5ms", 1500000 },
		{ "2S", 2000000000 }, { "1m", 60000000000 },
		{ ".1s", 100000000 }, { "0.5h", 1800000000000 },
		{ "1.9ns", 1 },	      { "9223372036.854775807s", INT64_MAX },
		{ NULL, 0 },
	};
	static const char *const bad[] = { "",
					   "5",
					   "s",
					   ".s",
					   "-1s",
					   "0s",
					   "0.1ns",
					   "1e3s",
					   "1.2.3s",
					   "1 s",
					   "1sec",
					   "9223372036.854775808s",
					   "99999999999999999999ns",
					   NULL };

	(void)state;
	check(as_time, good, bad);
}

static void ring_sizes(void **state)
{
	static const struct example good[] = {
		{ "1", 1 },	  { "5", 8 },		{ "1B", 1 },
		{ "4097b", 2 },	  { "512K", 128 },	{ "3m", 1024 },
		{ "1G", 262144 }, { "262144", 262144 }, { NULL, 0 },
	};
	static const char *const bad[] = { "",	   "0",	 "0K",	   "K",	    "-4",
					   "1.5M", "1T", "262145", "1025M", "17179869185G",
					   NULL };

	(void)state;
	check(as_pages, good, bad);
}

static void ids(void **state)
{
	static const struct example good[] = {
		{ " 1,, 2 ", 2 }, { "7 8 7", 8 }, { "2147483647", INT32_MAX }, { NULL, 0 }
	};
	static const char *const bad[] = { "",	  " , ",	"0",	      "-1", "1,x",
					   "1-3", "2147483648", "4294967297", NULL };

	(void)state;
	check(as_last_id, good, bad);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(counts),
		cmocka_unit_test(times),
		cmocka_unit_test(ring_sizes),
		cmocka_unit_test(ids),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
