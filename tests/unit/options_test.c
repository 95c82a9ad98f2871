#include "said.h"

#include "cli/option_table.h"
#include "cli/usage.h"
#include "cli/options.h"

#define WORDS(...) ((char *[]){ "augtrace", __VA_ARGS__, NULL })
#define PARSE(...) parse(WORDS(__VA_ARGS__))
#define REFUSED(part, ...) refused(part, WORDS(__VA_ARGS__))

static struct options options;

static int try_parse(char **argv, const char **message)
{
	struct listener listener = listen_to(STDERR_FILENO);
	int argc = 0, err;

	while (argv[argc])
		argc++;
	options_free(&options);
	err = options_parse(&options, argc, argv);
	*message = said(listener);
	return err;
}

static void parse(char **argv)
{
	const char *message;
	int err = try_parse(argv, &message);

	assert_string_equal(message, "");
	assert_int_equal(err, 0);
}

static void refused(const char *part, char **argv)
{
	const char *message;
	int err = try_parse(argv, &message);

	assert_complaint(message, part);
	assert_int_equal(err, -1);
}

static void a_bare_command_gets_the_defaults(void **state)
{
	(void)state;
	PARSE("ls");
	assert_int_equal(options.action, ACTION_TRACE);
	assert_string_equal(options.target.command[0], "ls");
	assert_null(options.target.command[1]);
	assert_int_equal(options.capture.string_limit, STRING_LIMIT_DEFAULT);
	assert_int_equal(options.capture.hook, HOOK_RAW);
	assert_int_equal(options.capture.ring_pages, 0);
	assert_null(options.output.path);
	assert_true(selection_has(&options.selection, NULL));
}

static void a_depth_alone_asks_for_stacks(void **state)
{
	(void)state;
	PARSE("--max-stack", "3", "ls");
	assert_int_equal(options.depth.call_graph, CALL_GRAPH_DWARF);
	PARSE("--call-graph", "fp", "--max-stack", "3", "ls");
	assert_int_equal(options.depth.call_graph, CALL_GRAPH_FP);
	PARSE("--max-stack", "3", "--call-graph", "fp", "ls");
	assert_int_equal(options.depth.call_graph, CALL_GRAPH_FP);
}

static void every_option_reaches_its_field(void **state)
{
	(void)state;
	PARSE("--no-inherit", "--event=read", "--for", "2s", "--max-events=7", "-o-", "--json",
	      "-fyyTv", "--string-limit", "0", "--color=NEVER", "-m3", "--hook", "syscalls", "ls");
	assert_true(options.target.no_inherit);
	assert_false(selection_has(&options.selection, catalog_by_name("write")));
	assert_int_equal(options.run_for_ns, 2000000000);
	assert_int_equal(options.max_events, 7);
	assert_string_equal(options.output.path, "-");
	assert_int_equal(options.output.format, FORMAT_JSON);
	assert_true(options.output.time_of_day);
	assert_true(options.capture.verbose);
	assert_int_equal(options.capture.string_limit, 0);
	assert_int_equal(options.output.color, COLOR_NEVER);
	assert_int_equal(options.capture.ring_pages, 4);
	assert_int_equal(options.capture.hook, HOOK_SYSCALLS);

	REFUSED("leave --hook out", "--lossless", "--hook", "syscalls", "ls");
	REFUSED("give yes or no", "--lossless=maybe", "ls");

	PARSE("--json", "--format", "text", "ls");
	assert_int_equal(options.output.format, FORMAT_TEXT);
}

static void options_end_at_the_command(void **state)
{
	(void)state;
	PARSE("ls", "-T", "--help");
	assert_false(options.output.time_of_day);
	assert_string_equal(options.target.command[2], "--help");
	PARSE("--", "-T");
	assert_string_equal(options.target.command[0], "-T");
	PARSE("--", "list");
	assert_int_equal(options.action, ACTION_TRACE);
}

static void ids_gather_across_options(void **state)
{
	(void)state;
	PARSE("-p", "1, 2", "-fp3", "--tid=9", "--pid", "2\n4\n");
	assert_null(options.target.command);
	assert_int_equal(options.target.pids.count, 4);
	assert_memory_equal(options.target.pids.ids, ((pid_t[]){ 1, 2, 3, 4 }), 4 * sizeof(pid_t));
	assert_int_equal(options.target.tids.ids[0], 9);
}

static void ids_have_a_limit(void **state)
{
	char ids[8 * TARGET_IDS_MAX], *end = ids;

	(void)state;
	for (int id = 1; id <= TARGET_IDS_MAX; id++)
		end += sprintf(end, "%d,", id);
	PARSE("-p", ids);
	REFUSED("more than 1024", "-p", ids, "-p", "5000");
	REFUSED("more than 1024", "-p", ids, "-t", "5000");
}

static void other_actions_need_no_target(void **state)
{
	(void)state;
	PARSE("-h", "--junk");
	assert_int_equal(options.action, ACTION_HELP);
	PARSE("--version");
	assert_int_equal(options.action, ACTION_VERSION);
	PARSE("list", "open*");
	assert_int_equal(options.action, ACTION_LIST);
	assert_string_equal(options.list_pattern, "open*");
	PARSE("list", "--help");
	assert_int_equal(options.action, ACTION_HELP);
}

static void mistakes_get_one_line(void **state)
{
	(void)state;
	refused("nothing to trace", (char *[]){ "augtrace", NULL });
	refused("nothing to trace", (char *[]){ NULL });
	REFUSED("nothing to trace", "-T", "--");
	REFUSED("cannot both run 'ls' and attach with -p", "-p", "1", "ls");
	REFUSED("did you mean '--output'?", "--ouptut", "x", "ls");
	REFUSED("did you mean '--max-events'?", "--max-ev=3", "ls");
	REFUSED("did you mean '--json'?", "-json", "ls");
	REFUSED("unknown option '--frobnicate'; 'augtrace --help'", "--frobnicate", "ls");
	REFUSED("unknown option '-J'", "-fJ", "ls");
	REFUSED("write -o FILE", "-fo");
	REFUSED("write --for TIME", "--for");
	REFUSED("--json takes no value", "--json=yes", "ls");
	REFUSED("empty name", "--output=", "ls");
	REFUSED("give auto, always or never", "--color", "red", "ls");
	REFUSED("from 0 to 1048576", "--string-limit", "1048577", "ls");
	REFUSED("from 1 to", "--max-events", "0", "ls");
	REFUSED("nothing to trace", "-e", "read", "-e", "!read", "ls");
	REFUSED("one pattern", "list", "a", "b");
	REFUSED("put -- before it", "-T", "list");
}

static void strace_spellings_get_ours(void **state)
{
	(void)state;
	REFUSED("--string-limit 256", "-s", "256", "ls");
	REFUSED("--string-limit 99", "-fs99", "ls");
	REFUSED("use -T", "-t", "ls");
	REFUSED("use -T", "-t", "-p", "1");
	REFUSED("'-tt' is strace's spelling; use -T", "-ftt", "ls");
	REFUSED("'-ttt'", "-tttT", "ls");
	REFUSED("put --strace first", "-r", "ls");
	REFUSED("'-ff'", "-ffo", "out", "ls");
	REFUSED("'-x'", "-x", "ls");
	REFUSED("use -e LIST", "--trace=open", "ls");
	REFUSED("-o >(grep x)", "-o", "|grep x", "ls");

	PARSE("-ott", "ls");
	assert_string_equal(options.output.path, "tt");
}

static void rows_are_distinct_and_in_the_help(void **state)
{
	struct listener listener = listen_to(STDOUT_FILENO);
	const char *help;

	(void)state;
	usage_print(stdout);
	help = said(listener);
	for (const struct option_row *row = option_table; row < option_table + option_table_size;
	     row++) {
		assert_contains(help, row->help);
		if (row->letter)
			assert_ptr_equal(option_by_letter(row->letter), row);
		if (row->name)
			assert_ptr_equal(option_by_name(row->name), row);
	}
	assert_contains(help, "\n  -p, --pid PID,...  ");
	for (const char *line = help; *line; line = strchr(line, '\n') + 1)
		assert_in_range(strcspn(line, "\n"), 0, 80);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_bare_command_gets_the_defaults),
		cmocka_unit_test(a_depth_alone_asks_for_stacks),
		cmocka_unit_test(every_option_reaches_its_field),
		cmocka_unit_test(options_end_at_the_command),
		cmocka_unit_test(ids_gather_across_options),
		cmocka_unit_test(ids_have_a_limit),
		cmocka_unit_test(other_actions_need_no_target),
		cmocka_unit_test(mistakes_get_one_line),
		cmocka_unit_test(strace_spellings_get_ours),
		cmocka_unit_test(rows_are_distinct_and_in_the_help),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
