#include "describe/format.h"
#include "rendered.h"

#include "base/memory.h"
#include "names.h"
#include "tracepoints/missing.h"

#define HEADER \
	"name: sample\nID: 7\nformat:\n" \
	"\tfield:unsigned short common_type;\toffset:0;\tsize:2;\tsigned:0;\n\n" \
	"\tfield:char comm[4];\toffset:8;\tsize:4;\tsigned:0;\n" \
	"\tfield:int delta;\toffset:12;\tsize:4;\tsigned:1;\n" \
	"\tfield:const char * what;\toffset:16;\tsize:8;\tsigned:0;\n" \
	"\tfield:void * caller;\toffset:24;\tsize:8;\tsigned:0;\n" \
	"\tfield:__u16 pair[2];\toffset:32;\tsize:4;\tsigned:0;\n" \
	"\tfield:__data_loc char[] path;\toffset:36;\tsize:4;\tsigned:0;\n" \
	"\tfield:__rel_loc u8[] key;\toffset:40;\tsize:4;\tsigned:0;\n" \
	"\tfield:u32 zero;\toffset:44;\tsize:4;\tsigned:0;\n\nprint fmt: "
#define PLAIN "comm=full delta=-3 what=constant caller=0x2010 pair=[1,515] path=/a key=[9,8] zero=0"
#define RICH \
	"\"%s %d %s %pS %u %s %s %s\", REC->comm, REC->delta, REC->what, REC->caller, " \
	"REC->pair[1] / 5, __get_str(path), __print_hex(REC->comm, 2), " \
	"REC->zero ? \"-\" : __print_flags(REC->pair[1], \"|\", { (1 << 0), \"A\" }, { 2, \"B\" })"

static const struct sample {
	struct record_tracepoint record;
	u16 id, common[3];
	char comm[4];
	s32 delta;
	u64 what, caller;
	u16 pair[2], path[2], key[2];
	u32 zero;
	char rest[8];
} good = {
	.record = { .head = { sizeof(good), RECORD_TRACEPOINT, 0, 0 },
		    .size = sizeof(good) - sizeof(good.record) },
	.id = 7,
	.comm = { 'f', 'u', 'l', 'l' },
	.delta = -3,
	.what = 0x1000,
	.caller = 0x2010,
	.pair = { 1, 515 },
	.path = { 48, 3 },
	.key = { 7, 2 },
	.rest = "/a\0\11\10",
};

static void describe(struct decoder *decoder, const char *system, const char *text)
{
	u32 size = strlen(system) + 1 + strlen(text);
	struct record_description *record = must_calloc(1, sizeof(*record) + size);

	*record = (struct record_description){ { sizeof(*record) + size, RECORD_FORMAT, 0, 0 },
					       0,
					       size };
	/* NOLINTNEXTLINE(bugprone-not-null-terminated-result): the record gives its size. */
	memcpy(stpcpy((char *)(record + 1), system) + 1, text, strlen(text));
	assert_null(decode_record(decoder, &record->head));
	free(record);
}

static struct decoder *decoder_for(const char *system, const char *format)
{
	struct decoder *decoder = decoder_new();

	describe(decoder, system, format);
	describe(decoder, FORMAT_STRINGS, "0x1000 : \"constant\"\n0x1 :\n0x2 : \"\"\n");
	describe(decoder, FORMAT_SYMBOLS, "2000 T first\t[module]\n3000 t last\n4000\n");
	return decoder;
}

static void assert_prints(const char *print, const struct sample *sample, const char *expected)
{
	char *format = must_format(HEADER "%s\n", print), *text;
	struct decoder *decoder = decoder_for("test", format);
	const struct event *event = decode_record(decoder, &sample->record.head);

	text = must_format("%.*s", (int)event->text.size, event->text.data);
	assert_string_equal(event->name, "test:sample");
	assert_string_equal(text, expected);
	free(text);
	free(format);
	decoder_free(decoder);
}

static void prints_as_the_format_says(UNUSED void **state)
{
	assert_prints(RICH, &good, "full -3 constant first+0x10 103 /a 66 75 A|B|0x200");
}

static void knows_the_sizes_of_integers(UNUSED void **state)
{
	assert_prints("\"%d %d %s\", sizeof(unsigned int), REC->pair[1] / sizeof(__u64), "
		      "__print_hex(REC->comm, sizeof(u16))",
		      &good, "4 64 66 75");
}

static void takes_a_precision_from_the_record(UNUSED void **state)
{
	assert_prints("\"%d%% %.*s|%.*s|\", 5, 2, REC->comm, REC->zero, REC->comm", &good,
		      "5% fu||");
}

static void never_shifts_the_arguments_after_a_character(UNUSED void **state)
{
	struct decoder *decoder = decoder_for("test", HEADER "\"%c %d\", 65, REC->delta\n");
	struct view text = decode_record(decoder, &good.record.head)->text;
	/* Which of the two depends on the library's version. */
	const char *expected = text.data[0] == 'A' ? "A -3" : PLAIN;

	assert_int_equal(text.size, strlen(expected));
	assert_memory_equal(text.data, expected, text.size);
	decoder_free(decoder);
}

static void takes_one_table_of_strings(UNUSED void **state)
{
	struct decoder *decoder = decoder_for("test", HEADER "\"%s\", REC->caller\n");

	describe(decoder, FORMAT_STRINGS, "0x2010 : \"other\"\n");
	assert_memory_equal(decode_record(decoder, &good.record.head)->text.data, "2010", 4);
	decoder_free(decoder);
}

static void keeps_an_empty_mask_from_the_library(UNUSED void **state)
{
	struct sample empty = good;

	empty.path[1] = 0;
	assert_prints(
		"\"%s\", __get_cpumask(path)", &empty,
		"comm=full delta=-3 what=constant caller=0x2010 pair=[1,515] path= key=[9,8] zero=0");
	assert_prints("\"%s\", __get_cpumask(path)", &good, "0-3,5,8,13-14");
}

static void types_each_field(UNUSED void **state)
{
	struct decoder *decoder = decoder_for("test", HEADER RICH);
	char *line = render_event(&(struct renderer){ 0 }, render_json,
				  decode_record(decoder, &good.record.head));

	assert_non_null(strstr(line,
			       "\"args\":{\"comm\":\"full\",\"delta\":-3,\"what\":\"constant\","
			       "\"caller\":\"0x2010\",\"pair\":[1,515],\"path\":\"/a\","
			       "\"key\":[9,8],\"zero\":0}"));
	free(line);
	decoder_free(decoder);
}

static void lists_the_fields_if_the_library_would_crash_or_err(UNUSED void **state)
{
	static const char *const prints[] = {
		"\"%d\", 1 / 0",
		"\"%d\", REC->delta % REC->zero",
		"\"%d\", REC->delta & SOME_ENUM",
		"\"%d\", REC->pair[REC->delta]",
		"\"%d\", REC->absent",
		"\"%d\", jiffies_to_msecs(REC->delta)",
		"\"%s\", __print_hex(REC->comm, REC->delta)",
		"\"%s\", __print_array(REC->pair, 100000, 2)",
		"\"%s\", __print_symbolic(REC->delta\"}, { 1, \"a\" })",
		"\"%s\", __get_str(delta)",
		"\"%*d\", REC->delta, 1",
		"\"%999999999d\", 1",
		"\"%999\" \"999\" \"999d\", 1",
		"\"\\%%999999999d\", 1",
		"\"%.*s\", REC->delta, REC->comm",
		"\"%ls\", REC->comm",
		"\"%s %d\", \"a\\\\\", \", 1 / 0, \", 1",
		"\"%d\", sizeof(struct page)",
		"\"%d",
		"",
	};

	for (size_t i = 0; i < ARRAY_SIZE(prints); i++)
		assert_prints(prints[i], &good, PLAIN);
}

static void marks_fields_that_lie_outside_the_record(UNUSED void **state)
{
	struct sample sample = good;

	sample.path[1] = 9;
	assert_prints(
		RICH, &sample,
		"comm=full delta=-3 what=constant caller=0x2010 pair=[1,515] path=? key=[9,8] zero=0");
	sample.record.size = 15;
	assert_prints(RICH, &sample,
		      "comm=full delta=? what=? caller=? pair=? path=? key=? zero=?");
}

static void takes_only_plain_names(UNUSED void **state)
{
	static const char *const formats[][2] = {
		{ "te\"st", HEADER RICH },
		{ "test", "name: \33[2J\nID: 7\n" },
		{ "test", "name: a\nID: 7\n\tfield:int a\"b;\toffset:8;\tsize:4;\n" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		struct decoder *decoder = decoder_for(formats[i][0], formats[i][1]);

		assert_string_equal(decode_record(decoder, &good.record.head)->name, "unknown");
		decoder_free(decoder);
	}
}

static void survives_damaged_formats_and_records(UNUSED void **state)
{
	static const char letters[] = "0179()[]{},\"%/*?:;- \n\tax";
	u64 seed = 1;

	for (int round = 0; round < 3000; round++) {
		char format[] = HEADER RICH;
		struct sample sample = good;
		struct decoder *decoder;

		format[next_random(&seed) % (sizeof(format) - 1)] =
			letters[next_random(&seed) % sizeof(letters)];
		((u8 *)&sample.id)[next_random(&seed) % sample.record.size] = next_random(&seed);
		decoder = decoder_for("test", format);
		assert_in_range(decode_record(decoder, &sample.record.head)->text.size, 0, 1 << 16);
		decoder_free(decoder);
	}
}

static void assert_refusal(const char *typed, const char *expected)
{
	char *names[] = { "block:block_rq_issue", "sched:sched_switch" };
	struct listener listener = listen_to(STDERR_FILENO);

	refuse_missing_tracepoint(typed, &(struct word_list){ names, ARRAY_SIZE(names) });
	assert_complaint(said(listener), expected);
}

static void says_what_brings_a_tracepoint(UNUSED void **state)
{
	assert_refusal("block:block_io_start",
		       "'block:block_io_start'; it needs Linux 6.5 or later");
	assert_refusal("sched:sched_stat_wait", "it needs CONFIG_SCHEDSTATS");
	assert_refusal("xfs:*", "matches 'xfs:*'; it needs CONFIG_XFS_FS");
	assert_refusal("block:block_rq_isue", "did you mean 'block:block_rq_issue'?");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(prints_as_the_format_says),
		cmocka_unit_test(knows_the_sizes_of_integers),
		cmocka_unit_test(takes_a_precision_from_the_record),
		cmocka_unit_test(never_shifts_the_arguments_after_a_character),
		cmocka_unit_test(takes_one_table_of_strings),
		cmocka_unit_test(keeps_an_empty_mask_from_the_library),
		cmocka_unit_test(types_each_field),
		cmocka_unit_test(lists_the_fields_if_the_library_would_crash_or_err),
		cmocka_unit_test(marks_fields_that_lie_outside_the_record),
		cmocka_unit_test(takes_only_plain_names),
		cmocka_unit_test(survives_damaged_formats_and_records),
		cmocka_unit_test(says_what_brings_a_tracepoint),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
