#include "said.h"

#include <errno.h>
#include <signal.h>

#include "cli/options.h"

#define WORDS(...) ((char *[]){ "augtrace", __VA_ARGS__, NULL })
#define PARSE(...) assert_string_equal(complaint_of(WORDS(__VA_ARGS__)), "")
#define REFUSED(part, ...) assert_complaint(complaint_of(WORDS(__VA_ARGS__)), part)

static struct options options;

static const char *complaint_of(char **words)
{
	struct listener listener = listen_to(STDERR_FILENO);
	const char *message;
	int count = 0, err;

	while (words[count])
		count++;
	options_free(&options);
	err = options_parse(&options, count, words);
	message = said(listener);
	assert_int_equal(err, *message ? -1 : 0);
	return message;
}

static void a_replay_needs_no_target(UNUSED void **state)
{
	PARSE("-i", "file");
	assert_int_equal(options.action, ACTION_REPLAY);
	assert_string_equal(options.output.path, "-");
	PARSE("record", "--input=-", "-o", "copy", "-p", "1", "-Z", "--for", "1s");
	assert_true(options.recording.records);
}

static void what_means_nothing_is_refused_by_name(UNUSED void **state)
{
	REFUSED("-a means nothing with -i", "-a", "-i", "file");
	REFUSED("--cpu means nothing with -i", "-i", "file", "--cpu=1");
	REFUSED("-k means nothing with -i", "-Zk", "-i", "file");
	REFUSED("--why means nothing with -i", "-i", "file", "--why");
	REFUSED("-m means nothing with -i", "-i", "file", "-m8");
	REFUSED("--lossless means nothing with -i", "-i", "file", "--lossless");
	REFUSED("and run 'ls'", "-i", "file", "ls");
	REFUSED("augmenter 'mine.c'", "-i", "file", "-e", "read,mine.c");
	REFUSED("given twice", "-i", "one", "-i", "two");
	REFUSED("empty name", "-i", "");
	REFUSED("needs a file to write", "record", "ls");
	REFUSED("needs a file to write", "record", "-i", "file");
	REFUSED("--json means nothing with 'record'", "record", "-o", "file", "--json", "ls");
	REFUSED("-T means nothing with 'record'", "record", "-To", "file", "ls");
	REFUSED("--string-limit means nothing with 'record -i'", "record", "-i", "file", "-o",
		"copy", "--string-limit", "0");
}

static void triggers_add_up(UNUSED void **state)
{
	const struct flight_options *flight = &options.recording.flight;

	PARSE("--trigger", "errno=EIO, 28", "--trigger=SIGNAL = sigsegv,9,call=%net", "--trigger",
	      "duration=2s,1ms", "ls");
	assert_int_equal(flight->before, 200);
	assert_int_equal(flight->after, 20);
	assert_int_equal(flight->errnos[0], 1 << EIO);
	assert_int_equal(flight->errnos[ENOSPC / 8], 1 << ENOSPC % 8);
	assert_int_equal(flight->signals, 1 << (SIGSEGV - 1) | 1 << (SIGKILL - 1));
	assert_int_equal(flight->duration_ns, 1000000);
	assert_true(selection_has(&flight->calls, catalog_by_name("connect")));
	assert_false(selection_has(&flight->calls, catalog_by_name("read")));
}

static void bad_triggers_are_refused(UNUSED void **state)
{
	static char *const shapeless[] = { "",	     "ENOSPC",	   "errno",
					   "errno=", "errnos=EIO", "errno=EIO,path=/x" };

	for (size_t i = 0; i < sizeof(shapeless) / sizeof(*shapeless); i++)
		REFUSED("give errno=NAME, duration=TIME", "--trigger", shapeless[i], "ls");
	REFUSED("did you mean 'ENOSPC'", "--trigger", "errno=ENOSPACE", "ls");
	REFUSED("with its unit", "--trigger", "duration=5", "ls");
	REFUSED("did you mean 'openat'", "--trigger", "call=opnat", "ls");
	REFUSED("a syscall's name", "--trigger", "call=sched:sched_switch", "ls");
	REFUSED("did you mean 'SIGSEGV'", "--trigger", "signal=SIGSEV", "ls");
	REFUSED("from 1 to 64", "--trigger", "signal=65", "ls");
	REFUSED("from 0 to 100000", "--before", "100001", "ls");
	REFUSED("need a --trigger", "--after", "1", "-i", "file");
	REFUSED("--snapshot", "--trigger", "errno=EIO", "--snapshot", "-p", "1");
}

static void a_trigger_that_the_filters_hide_is_refused(UNUSED void **state)
{
	REFUSED("could never fire", "--trigger", "errno=EIO", "-z", "ls");
	REFUSED("errno=EIO could never", "--trigger", "errno=EPERM,EIO", "--errno", "EPERM", "ls");
	REFUSED("call=kill could never", "--trigger", "call=kill", "-e", "%file", "ls");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_replay_needs_no_target),
		cmocka_unit_test(what_means_nothing_is_refused_by_name),
		cmocka_unit_test(triggers_add_up),
		cmocka_unit_test(bad_triggers_are_refused),
		cmocka_unit_test(a_trigger_that_the_filters_hide_is_refused),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
