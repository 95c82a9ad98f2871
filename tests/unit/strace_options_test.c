#include "said.h"

#include "cli/command_line.h"

#define AS(name, ...) ((char *[]){ name, __VA_ARGS__, NULL })
#define PARSE(...) assert_string_equal(parse(0, AS("strace", __VA_ARGS__)), "")
#define REFUSED(part, ...) assert_complaint(parse(1, AS("strace", __VA_ARGS__)), part)

static struct options options;
static const struct strace_style *const style = &options.strace;

/* Returns what was said. */
static const char *parse(int expected, char **argv)
{
	struct listener listener = listen_to(STDERR_FILENO);
	const char *message;
	int argc = 0, status;

	while (argv[argc])
		argc++;
	options_free(&options);
	status = command_line_parse(&options, argc, argv);
	message = said(listener);
	if (status != expected)
		fail_msg("the status is %d, after \"%s\"", status, message);
	return message;
}

static bool traces(const char *name)
{
	assert_non_null(catalog_by_name(name));
	return selection_has_on(&options.selection, catalog_by_name(name), ABI_NATIVE);
}

static void there_are_four_ways_in(void **state)
{
	(void)state;
	assert_string_equal(parse(0, AS("augtrace", "--strace", "-a", "9", "true")), "");
	assert_int_equal(style->result_column, 9);
	assert_string_equal(parse(0, AS("/opt/bin/aug-strace", "-T", "true")), "");
	assert_true(style->duration.shown);
	assert_string_equal(style->voice, "/opt/bin/aug-strace");
	assert_complaint(parse(0, AS("augtrace", "-f", "-tt", "-s", "200", "-p", "7")),
			 "strace's options");
	assert_int_equal(options.capture.string_limit, 200);
	assert_int_equal(options.output.format, FORMAT_STRACE);
	assert_string_equal(parse(0, AS("augtrace", "--format", "strace", "-i", "file")), "");
	assert_true(style->always_shows_pid && style->time_of_day.shown && style->duration.shown);
	assert_false(options.target.like_strace);
}

static void nothing_is_lost_unless_asked(void **state)
{
	(void)state;
	parse(0, AS("strace", "true"));
	assert_true(options.capture.lossless);
	parse(0, AS("strace", "--lossless=no", "true"));
	assert_false(options.capture.lossless);
	parse(0, AS("augtrace", "--format", "strace", "true"));
	assert_false(options.capture.lossless);
	parse(0, AS("augtrace", "--lossless", "no"));
	assert_true(options.capture.lossless && !options.target.like_strace);
	assert_string_equal(options.target.command[0], "no");
}

static void a_line_that_augtrace_accepts_stays_its_own(void **state)
{
	(void)state;
	assert_string_equal(parse(0, AS("augtrace", "-c", "-f", "-e", "read", "-p", "7")), "");
	assert_false(options.target.like_strace);
	assert_string_equal(parse(0, AS("augtrace", "strace", "-tt", "true")), "");
	assert_string_equal(options.target.command[0], "strace");
	assert_string_equal(parse(0, AS("augtrace", "-i", "true")), "");
	assert_int_equal(options.action, ACTION_REPLAY);
	assert_complaint(parse(0, AS("augtrace", "-c", "--why", "true")), "only for lines");
}

static void a_mistake_is_told_by_whoever_read_further(void **state)
{
	const int failed = 125;

	(void)state;
	assert_complaint(parse(failed, AS("augtrace", "-i", "no-program", "-k")), "with -i");
	assert_complaint(parse(failed, AS("augtrace", "--why", "-tt", "true")), "use -T");
	assert_complaint(parse(failed, AS("augtrace", "-tt", "-e", "opnat", "true")), "'openat'");
	assert_complaint(parse(failed, AS("augtrace", "-tt", "-e", "fault=opnat", "true")),
			 "opnat");
	assert_complaint(parse(failed, AS("augtrace", "--why", "--strace", "true")), "first");
	assert_complaint(parse(failed, AS("augtrace", "--vers")), "'--version'");
}

static void the_defaults_are_straces(void **state)
{
	(void)state;
	PARSE("true");
	assert_true(options.target.no_inherit);
	assert_int_equal(options.capture.string_limit, 32);
	assert_int_equal(options.interruption, INTERRUPTION_DETACHES);
	assert_true(selection_is_whole(&options.selection));
	assert_false(style->fd_details || style->always_shows_pid || options.output.quiet);
	PARSE("-fo", "-", "true");
	assert_string_equal(options.output.path, "./-");
	assert_int_equal(options.interruption, INTERRUPTION_IGNORED);
	assert_true(style->always_shows_pid && options.output.quiet & QUIET_ATTACH);
	PARSE("-p", "7 8\n9", "-p", "", "-p10", "true");
	assert_int_equal(options.target.tids.count, 4);
	PARSE("-F", "-p", "7");
	assert_int_equal(options.target.pids.count, 1);
}

static void repeated_letters_count(void **state)
{
	(void)state;
	PARSE("-txyqD", "true");
	assert_int_equal(style->time_of_day.precision, PRECISION_S);
	assert_int_equal(style->hex, HEX_NON_ASCII_STRINGS);
	assert_int_equal(style->fd_details, FD_DETAIL_PATH);
	assert_false(options.output.quiet & QUIET_EXIT);
	PARSE("-ttxxyyqqDD", "-f", "-fofile", "true");
	assert_true(style->time_of_day.precision == PRECISION_US && !style->unix_time);
	assert_int_equal(style->hex, HEX_ALL);
	assert_true(style->fd_details & FD_DETAIL_SOCKET);
	assert_int_equal(options.output.quiet, QUIET_ATTACH | QUIET_PERSONALITY | QUIET_EXIT);
	assert_int_equal(options.target.launch.daemon, DAEMON_IN_OWN_GROUP);
	assert_true(options.output.per_thread && !style->always_shows_pid);
	PARSE("-ttttqqq", "true");
	assert_true(style->unix_time && options.output.quiet & QUIET_SUPERSEDED);
}

static void long_names_may_be_cut_short(void **state)
{
	(void)state;
	PARSE("--timest=unix,precision:ns", "--relative=ms", "--syscall-t", "--string-l", "9",
	      "--const=verbose", "--decode-fds=!dev", "--daemon=pgrp", "--no-abbrev", "true");
	assert_true(style->unix_time && style->time_of_day.precision == PRECISION_NS);
	assert_int_equal(style->since_previous.precision, PRECISION_MS);
	assert_int_equal(style->duration.precision, PRECISION_US);
	assert_int_equal(style->string_limit, 9);
	assert_int_equal(style->constants, CONSTANTS_VERBOSE);
	assert_int_equal(style->fd_details & (FD_DETAIL_DEVICE | FD_DETAIL_PATH), FD_DETAIL_PATH);
	assert_int_equal(options.target.launch.daemon, DAEMON_IN_OWN_GROUP);
	assert_true(options.output.shows_environment);
	REFUSED("'--sum'", "--sum", "true");
}

static void sets_of_syscalls(void **state)
{
	char number[16];

	(void)state;
	PARSE("-e", "read", "-e", "t=/^(p|)write$,?nothing,network,", "true");
	assert_true(traces("write") && traces("connect"));
	assert_false(traces("read") || traces("writev") || selection_has(&options.selection, NULL));
	PARSE("--trace=!read,%desc", "true");
	assert_true(traces("connect") && selection_has(&options.selection, NULL));
	assert_false(traces("read") || traces("close"));
	PARSE("-e", "!!none", "-e", "x=all", "true");
	assert_false(traces("read"));
	assert_true(selection_has(&style->raw, NULL));
	snprintf(number, sizeof(number), "%d", syscall_number(catalog_by_name("dup3"), ABI_NATIVE));
	PARSE("-e", number, "true");
	assert_true(traces("dup3") && !traces("read"));
	PARSE("-e", "read@32", "true");
	assert_true(selection_has_on(&options.selection, catalog_by_name("read"), ABI_COMPAT));
	assert_int_equal(traces("read"), abi_word_size(ABI_NATIVE) == 4);
	REFUSED("invalid system call 'read*'", "-e", "read*", "true");
	REFUSED("invalid system call '/^nothing'", "-e", "/^nothing", "true");
	REFUSED("no regular expression", "-e", "?/(", "true");
	REFUSED("@64, @32 or @x32", "-e", "read@16", "true");
}

static void other_sets(void **state)
{
	(void)state;
	PARSE("-e", "s=!sigio,2,RT_1,200", "-e", "w=1,3", "-e", "r=!0", "-e", "fd=none", "true");
	assert_int_equal(~style->signals, 1ULL << 28 | 1ULL << 1 | 1ULL << 32);
	assert_true(fd_is_chosen(&options.output.dumped_writes, 3));
	assert_false(fd_is_chosen(&options.output.dumped_writes, 2));
	assert_true(fd_is_chosen(&options.output.dumped_reads, 2));
	assert_false(fd_is_chosen(&options.output.dumped_reads, 0));
	assert_true(options.filter.chooses_fds && fd_choice_is_empty(&options.filter.fds));
	PARSE("-Z", "-e", "status=Failed,detached", "true");
	assert_int_equal(style->statuses, STATUS_FAILED | STATUS_DETACHED);
	assert_false(filters_results(&options.filter));
}

static void the_table(void **state)
{
	const enum table_column columns[] = { COLUMN_CALLS, COLUMN_TIME_MAX, COLUMN_NAME, 0 };

	(void)state;
	PARSE("-cw", "-Scount", "-U", "count,longest", "-O", "1.5", "true");
	assert_int_equal(style->table.choice, TABLE_ONLY);
	assert_int_equal(style->table.sorted_by, COLUMN_CALLS);
	assert_memory_equal(style->table.columns, columns, sizeof(columns));
	assert_int_equal(style->table.overhead_ns, 1500);
	REFUSED("twice", "-c", "-U", "calls,count", "true");
	REFUSED("add -c", "-w", "true");
	REFUSED("one of the two", "-c", "--summary", "true");
	REFUSED("-ff", "-ffc", "true");
}

static void what_cannot_be_honoured_is_refused_by_name(void **state)
{
	(void)state;
	REFUSED("poke_enter", "-e", "inject=read:poke_enter=@arg2=00", "true");
	REFUSED("-p or -t", "--fault=read", "-p", "1");
	REFUSED("--kvm", "-e", "kvm=vcpu", "true");
	REFUSED("must have PROG", "-f");
	REFUSED("-D needs a program", "-Dp7");
	REFUSED("unknown option '-j'", "-fj", "true");
	REFUSED("-o needs a value", "-o");
	PARSE("--seccomp-bpf", "--tips", "-I2", "--color", "true");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(there_are_four_ways_in),
		cmocka_unit_test(nothing_is_lost_unless_asked),
		cmocka_unit_test(a_line_that_augtrace_accepts_stays_its_own),
		cmocka_unit_test(a_mistake_is_told_by_whoever_read_further),
		cmocka_unit_test(the_defaults_are_straces),
		cmocka_unit_test(repeated_letters_count),
		cmocka_unit_test(long_names_may_be_cut_short),
		cmocka_unit_test(sets_of_syscalls),
		cmocka_unit_test(other_sets),
		cmocka_unit_test(the_table),
		cmocka_unit_test(what_cannot_be_honoured_is_refused_by_name),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
