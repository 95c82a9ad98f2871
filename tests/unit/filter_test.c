#include <errno.h>
#include <fcntl.h>

#include "base/errors.h"
#include "presented.h"

static u64 duration_of(char *text)
{
	assert_int_equal(parse(WORDS("--duration", text, "ls")), 0);
	return options.filter.least_duration_ns;
}

static void a_bare_duration_is_in_milliseconds(UNUSED void **state)
{
	assert_int_equal(duration_of("10"), 10 * MILLISECOND);
	assert_int_equal(duration_of(".25"), 250 * MICROSECOND);
	assert_int_equal(duration_of("1.5S"), 1500 * MILLISECOND);
	assert_int_equal(duration_of("0"), 0);
	assert_int_equal(duration_of("0.0ms"), 0);
	REFUSED("cannot be '1.2.3'", "--duration", "1.2.3", "ls");
	REFUSED("cannot be '0x'", "--duration", "0x", "ls");
	REFUSED("cannot be '.'", "--duration", ".", "ls");
	REFUSED("cannot be '-1'", "--duration", "-1", "ls");
	REFUSED("cannot be ''", "--duration", "", "ls");
}

static void check_results(char **argv, const int *wanted, size_t count)
{
	size_t found = 0;

	assert_int_equal(parse(argv), 0);
	for (int error = 0; error < RESULT_BITS; error++)
		found += result_is_wanted(&options.filter, error);
	assert_int_equal(found, count);
	for (size_t i = 0; wanted && i < count; i++)
		assert_true(result_is_wanted(&options.filter, wanted[i]));
}

static void errnos_are_read_as_people_write_them(UNUSED void **state)
{
	check_results(
		WORDS("--errno", " enoent,,EWOULDBLOCK\r\n", "--errno=13 -EPERM,E999", "-Z", "ls"),
		(int[]){ ENOENT, EAGAIN, EACCES, EPERM, 999 }, 5);
	check_results(WORDS("--errno", "EINTR,!ERESTARTNOHAND", "ls"),
		      (int[]){ EINTR, ERESTARTSYS, ERESTART_RESTARTBLOCK }, 3);
	check_results(WORDS("--errno", "! ENOENT,EAGAIN", "ls"), NULL, RESULT_BITS - 3);
	check_results(WORDS("-z", "ls"), (int[]){ 0 }, 1);
	REFUSED("did you mean 'ENOENT'", "--errno", "NOENT", "ls");
	REFUSED("unknown errno '0'", "--errno", "0", "ls");
	REFUSED("unknown errno '4096'", "--errno", "4096", "ls");
	REFUSED("unknown errno '-'", "--errno", "-", "ls");
	REFUSED("empty list", "--errno", ",", "ls");
	REFUSED("names no errno", "--errno", "!", "ls");
}

static void filters_that_nothing_can_pass_are_refused(UNUSED void **state)
{
	REFUSED("both succeed", "-z", "-Z", "ls");
	REFUSED("both succeed", "--errno", "EIO", "-z", "ls");
	REFUSED("excludes every errno", "--errno", "EIO,!EIO", "ls");
	REFUSED("no result yet", "--snapshot", "-Z", "-p", "1");
	REFUSED("no tracepoint", "--snapshot", "-e", "sched:*", "-p", "1");
	REFUSED("give file, socket or pipe", "--fd-type", "file,fifo", "ls");
	REFUSED("got 0 bytes", "-P", "", "ls");
}

/* `directory` is NULL for the working directory. */
static bool finds(char *glob, const char *directory, const char *path)
{
	BEGIN("-P", glob);
	call("openat", 1, -ENOENT, directory ? 3 : AT_FDCWD);
	add_string(1, path);
	if (directory)
		add_file(3, PHASE_ENTRY, directory);
	GIVE(built.call);
	return *finish();
}

static void globs_match_whole_components(UNUSED void **state)
{
	assert_true(finds("/etc/*", NULL, "/etc/ssl/cert.pem"));
	assert_true(finds("/etc/", NULL, "/etc"));
	assert_true(finds("/etc/", NULL, "/etc/a/b"));
	assert_false(finds("/etc/", NULL, "/etcetera"));
	assert_false(finds("/etc", NULL, "/etc/a"));
	assert_false(finds("/etc/a", NULL, "/old/etc/a"));
	assert_true(finds("./a/b", NULL, "/x/a/b"));
	assert_false(finds("a/b", NULL, "/xa/b"));
	assert_true(finds("/etc//a", NULL, "/etc/./a/"));
	assert_true(finds("a[1].txt", NULL, "a[1].txt"));
	assert_true(finds("/etc/a", "etc", "./a"));
	assert_false(finds("/etc/a", "etc", "/a"));
	assert_false(finds("/etc/a", NULL, "a"));
}

/* A read that began now, and was found running after a second. */
static void give_unfinished(u32 id)
{
	call("read", SECOND, 0, 0)->head.type = RECORD_UNFINISHED;
	built.call.id = id;
	GIVE(built.call);
}

static void give_continued(u32 id, u64 duration, s64 ret)
{
	now -= SECOND;
	call("read", duration, ret, 0)->head.flags = CALL_CONTINUED;
	built.call.id = id;
	GIVE(built.call);
}

static void no_line_is_continued_that_was_not_begun(UNUSED void **state)
{
	const char *text;

	BEGIN("-Z", "--json");
	give_unfinished(1);
	give_continued(1, 2 * SECOND, -EIO);
	give_unfinished(2);
	give_continued(2, 2 * SECOND, 0);
	text = finish();
	assert_int_equal(occurrences(text, "\"read\""), 1);
	assert_int_equal(occurrences(text, "\"id\""), 0);

	BEGIN("--duration", "1s");
	give_unfinished(1);
	give_continued(1, 2 * SECOND, 0);
	text = finish();
	assert_int_equal(occurrences(text, ") ...\n"), 1);
	assert_int_equal(occurrences(text, "[continued]"), 1);
}

static void a_replay_shows_the_call_that_never_ended(UNUSED void **state)
{
	BEGIN("--duration", "5s");
	give_unfinished(1);
	give_continued(1, 2 * SECOND, 0);
	give_unfinished(2);
	give_continued(2, 5 * SECOND, 0);
	give_unfinished(3);
	call("read", MILLISECOND, 0, 0)->head.type = RECORD_UNFINISHED;
	GIVE(built.call);
	assert_string_equal(
		finish(), "  2000.000 (5000.0 ms): cat/100 read(fd: 0, buf: NULL, count: 0) = 0\n"
			  "  7000.000 (         ): cat/100 read(fd: 0, buf: NULL, count: 0) ...\n");
}

static bool unseen_entry_passes(char *filter, u16 flags, u64 ended, bool is_refused)
{
	BEGIN(filter);
	call("read", ended, -EIO, 0)->head.flags = CALL_ENTRY_UNSEEN | flags;
	built.call.entered = is_refused ? now : 0;
	GIVE(built.call);
	return *finish();
}

static void a_duration_that_is_not_known_may_be_long(UNUSED void **state)
{
	assert_true(unseen_entry_passes("--duration=1s", 0, 1, false));
	assert_true(unseen_entry_passes("--duration=1s", CALL_FIRST | CALL_CONTINUED, 1, false));
	assert_true(unseen_entry_passes("--duration=1s", CALL_FIRST, SECOND, false));
	assert_false(unseen_entry_passes("--duration=1s", CALL_FIRST, SECOND - 1, false));
	assert_false(unseen_entry_passes("--duration=1s", 0, SECOND, true));
	assert_true(unseen_entry_passes("-Z", CALL_TRAPPED, 1, true));
	assert_false(unseen_entry_passes("--errno=EIO", CALL_TRAPPED, 1, true));
	assert_false(unseen_entry_passes("-Z", CALL_EXIT_UNSEEN, 1, false));
	assert_false(unseen_entry_passes("-z", CALL_EXIT_UNSEEN, 1, false));
}

static void a_loss_passes_every_filter(UNUSED void **state)
{
	struct record_lost lost = { { sizeof(lost), RECORD_LOST, 0, ORIGIN }, .calls = 3 };

	BEGIN("-z", "-P", "/nothing", "-p", "7");
	GIVE(lost);
	assert_contains(finish(), "+++ lost 3 calls +++");
}

static void an_exit_follows_a_line_of_its_own_thread(UNUSED void **state)
{
	BEGIN("-Z");
	GIVE(*call("getpid", 1, -EIO, 0));
	give_exit(1 << 8);
	GIVE(*call("getpid", 1, 0, 0));
	give_exit(2 << 8);
	assert_int_equal(occurrences(finish(), "exited with"), 1);
}

static void a_replay_picks_threads_by_name(UNUSED void **state)
{
	const char *text;

	BEGIN("--name", "a-rather-long-name", "--name", "c?t");
	GIVE(*call("getpid", 1, 1, 0));
	strcpy(thread.comm, "a-rather-long-n");
	GIVE(*call("getpid", 1, 1, 0));
	strcpy(thread.comm, "cats");
	GIVE(*call("getppid", 1, 1, 0));
	text = finish();
	assert_int_equal(occurrences(text, "getpid"), 2);
	assert_int_equal(occurrences(text, "getppid"), 0);
}

static bool selects_socketcall(char *list)
{
	const u32 arguments[] = { 3, 5 }, listen = 4;

	BEGIN("-e", list);
	call("getpid", 1, 0, listen)->abi = ABI_I386;
	built.call.number = syscall_number(catalog_by_name("socketcall"), ABI_I386);
	built.call.args[1] = 0x1000;
	add_chunk(&built, (struct chunk){ 0x1000, sizeof(arguments), CHUNK_MEMORY, PHASE_ENTRY, 0 },
		  arguments);
	GIVE(built.call);
	return strstr(finish(), "listen(");
}

static void selections_see_through_a_multiplexer(UNUSED void **state)
{
	assert_true(selects_socketcall("listen"));
	assert_false(selects_socketcall("bind"));
	assert_false(selects_socketcall("!listen"));
#ifdef __x86_64__
	assert_true(selects_socketcall("socketcall"));
#endif
}

static bool selects_switches(char *list)
{
	assert_int_equal(parse(WORDS("-i", "recording", "-e", list)), 0);
	return selection_has_tracepoint(&options.selection, "sched:sched_switch");
}

static void a_replay_picks_tracepoints(UNUSED void **state)
{
	assert_true(selects_switches("SCHED:*"));
	assert_true(selects_switches("!read"));
	assert_false(selects_switches("read"));
	assert_false(selects_switches("sched:*,!*:sched_switch"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_bare_duration_is_in_milliseconds),
		cmocka_unit_test(errnos_are_read_as_people_write_them),
		cmocka_unit_test(filters_that_nothing_can_pass_are_refused),
		cmocka_unit_test(globs_match_whole_components),
		cmocka_unit_test(no_line_is_continued_that_was_not_begun),
		cmocka_unit_test(a_replay_shows_the_call_that_never_ended),
		cmocka_unit_test(a_duration_that_is_not_known_may_be_long),
		cmocka_unit_test(a_loss_passes_every_filter),
		cmocka_unit_test(an_exit_follows_a_line_of_its_own_thread),
		cmocka_unit_test(a_replay_picks_threads_by_name),
		cmocka_unit_test(selections_see_through_a_multiplexer),
		cmocka_unit_test(a_replay_picks_tracepoints),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
