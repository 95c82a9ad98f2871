/* strace's lines around the values. The expected text follows what strace 7.2 writes. */
#include <errno.h>
#include <signal.h>

#include "base/errors.h"
#include "cli/strace_options.h"
#include "names.h"
#include "presented.h"

#define STRACE(...) begin_as_strace((char *[]){ "strace", __VA_ARGS__, "true", NULL })
/* 2001-09-09 01:46:40 UTC */
#define WALL_TIME (1000000000 * SECOND)
#define CLOSED "close(3)                                = 0"

static void begin_as_strace(char **argv)
{
	struct record_start start = { { sizeof(start), RECORD_START, 0, ORIGIN },
				      WALL_TIME,
				      .utc_offset = -7200,
				      .string_limit = 32,
				      .native_abi = ABI_X86_64 };
	int argc = 0, taken;

	while (argv[argc])
		argc++;
	options_free(&options);
	assert_int_equal(strace_options_parse(&options, argc, argv, &taken), 0);
	sink = (struct sink){ .fd = memfd_create("presented", 0) };
	sink.cursor = sink_grow(&sink, NULL, 1);
	pipeline = pipeline_new(&options, &sink);
	thread = (struct record_task){ 100, 100, "cat" };
	now = ORIGIN;
	GIVE(start);
}

static void give_close(s64 ret)
{
	GIVE(*call("close", 1500, ret, 3));
}

static void give_signal(int number, u16 flags)
{
	struct record_signal signal = { { sizeof(signal), RECORD_SIGNAL, flags, now },
					thread,
					.info = { number, [8] = SI_KERNEL } };

	GIVE(signal);
}

static void give_thread_exit(u32 status, u16 flags)
{
	struct record_exit exit = { { sizeof(exit), RECORD_EXIT, flags, now },
				    thread,
				    .status = status };

	GIVE(exit);
}

static struct record_call *build_read(u64 duration, s64 ret)
{
	struct record_call *read = call("read", duration, ret, 0);

	read->args[2] = 9;
	return read;
}

static void give_blocked_read(u64 age)
{
	struct record_call *read = build_read(age, 0);

	read->head.type = RECORD_UNFINISHED;
	GIVE(*read);
	now = read->entered;
}

static void give_continued_read(s64 ret)
{
	struct record_call *read = build_read(2 * SECOND, ret);

	read->head.flags = CALL_CONTINUED;
	GIVE(*read);
}

/* What stands between a signal's braces is tested with the values. */
static const char *finish_without_siginfo(void)
{
	char *text = (char *)finish();

	for (char *brace; (brace = strstr(text, " {"));)
		memmove(brace, strchr(brace, '}') + 1, strlen(strchr(brace, '}')));
	return text;
}

static void the_leading_columns(UNUSED void **state)
{
	static const struct {
		char *option;
		const char *second_line;
	} cases[] = {
		{ "-t", "23:46:42 close(3)                       = 0" },
		{ "-tt", "23:46:42.000001 close(3)                = 0" },
		{ "-ttt", "1000000002.000001 close(3)              = 0" },
		{ "--timestamps=ns", "23:46:42.000001500 close(3)             = 0" },
		{ "-r", "     2.000001 close(3)                  = 0" },
		{ "--relative-timestamps=ms", "     2.000 close(3)                     = 0" },
		{ "-tr", "23:46:42 (+     2.000001) close(3)      = 0" },
		{ "-T", CLOSED " <0.000001>" },
		{ "--syscall-times=s", CLOSED " <0>" },
		{ "-n", "[   3] close(3)                         = 0" },
		{ "-a1", "close(3) = 0" },
		{ "-a12", "close(3)    = 0" },
		{ "-fo/dev/null", "100   close(3)                          = 0" },
		{ "-fYo/dev/null", "100<cat> close(3)                       = 0" },
		{ "--raw=close", "close(0x3)                              = 0" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(cases); i++) {
		const char *line;

		STRACE(cases[i].option);
		give_close(0);
		now += 2 * SECOND;
		give_close(0);
		line = strchr(finish(), '\n') + 1;
		assert_int_equal(strcspn(line, "\n"), strlen(cases[i].second_line));
		assert_memory_equal(line, cases[i].second_line, strlen(cases[i].second_line));
	}
}

static void errors_and_unknown_calls(UNUSED void **state)
{
	STRACE("-a1");
	give_close(-EBADF);
	give_close(-524);
	give_close(-4000);
	give_close(-ERESTARTNOINTR);
	call("close", 1, 255, 1)->number = 999;
	GIVE(built.call);
	assert_string_equal(finish(), "close(3) = -1 EBADF (Bad file descriptor)\n"
				      "close(3) = -1 ENOTSUPP (Unknown error 524)\n"
				      "close(3) = -1 (errno 4000)\n"
				      "close(3) = ? ERESTARTNOINTR (To be restarted)\n"
				      "syscall_0x3e7(0x1, 0, 0, 0, 0, 0) = 0xff\n");
}

static void a_blocked_call_is_split_where_its_outputs_begin(UNUSED void **state)
{
	STRACE("-rT");
	give_blocked_read(SECOND);
	give_continued_read(0);
	give_blocked_read(MILLISECOND);
	assert_string_equal(finish(), "     0.000000 read(0 <unfinished ...>\n"
				      "     2.000000 <... read resumed>, NULL, 9) = 0 <2.000000>\n"
				      "     0.000000 read(0 <detached ...>\n");
}

static void statuses_choose_whole_lines(UNUSED void **state)
{
	STRACE("-a1", "--status=successful,detached");
	give_close(-EBADF);
	give_blocked_read(SECOND);
	give_continued_read(0);
	give_blocked_read(SECOND);
	assert_string_equal(finish(), "read(0, NULL, 9) = 0\nread(0 <detached ...>\n");

	STRACE("--status=none");
	give_close(0);
	give_signal(SIGCHLD, SIGNAL_IGNORED);
	assert_string_equal(finish_without_siginfo(), "--- SIGCHLD ---\n");
}

static void a_killed_call_never_returns(UNUSED void **state)
{
	STRACE("-T");
	GIVE(*build_read(MICROSECOND, -ERESTARTSYS));
	give_signal(SIGALRM, 0);
	GIVE(*build_read(MICROSECOND, -ERESTARTSYS));
	give_signal(SIGKILL, 0);
	give_exit(SIGKILL);
	assert_string_equal(
		finish_without_siginfo(),
		"read(0, NULL, 9)                        = ? ERESTARTSYS (To be restarted if SA_RESTART is set) <0.000001>\n"
		"--- SIGALRM ---\n"
		"read(0 <unfinished ...>)                = ?\n"
		"+++ killed by SIGKILL +++\n");
}

static void stops_and_discarded_signals(UNUSED void **state)
{
	STRACE("-a1", "--signal=!USR1");
	now += 100;
	give_signal(SIGCHLD, SIGNAL_IGNORED);
	now -= 100;
	give_close(0);
	give_signal(SIGURG, SIGNAL_IGNORED);
	now++;
	GIVE(*call("pause", 1, -ERESTART_RESTARTBLOCK, 0));
	give_signal(SIGTSTP, SIGNAL_STOPS);
	give_signal(SIGTTIN, 0);
	GIVE(*call("restart_syscall", 1, 0, 0));
	give_signal(SIGUSR1, 0);
	give_exit(SIGUSR1);
	assert_string_equal(finish_without_siginfo(),
			    "close(3) = 0\n--- SIGCHLD ---\n--- SIGURG ---\n"
			    "pause() = ? ERESTART_RESTARTBLOCK (Interrupted by signal)\n"
			    "--- SIGTSTP ---\n--- stopped by SIGTSTP ---\n--- SIGTTIN ---\n"
			    "restart_syscall(<... resuming interrupted pause ...>) = 0\n");
}

static void the_first_thread_ends_last(UNUSED void **state)
{
	struct listener listener = listen_to(STDERR_FILENO);

	STRACE("-f", "-a1");
	give_close(0);
	thread.tid = 101;
	give_close(0);
	thread.tid = 100;
	give_thread_exit(0, 0);
	thread.tid = 101;
	give_exit(3 << 8);
	assert_string_equal(said(listener), "strace: Process 101 attached\n");
	assert_string_equal(finish(), "close(3) = 0\n[pid   101] close(3) = 0\n"
				      "[pid   101] +++ exited with 3 +++\n+++ exited with 3 +++\n");
}

static void an_execve_in_another_thread(UNUSED void **state)
{
	STRACE("-fq", "-a1");
	thread.tid = 101;
	give_close(0);
	thread.tid = 100;
	give_thread_exit(0, EXIT_SUPERSEDED);
	GIVE(*call("execve", 1, 0, 0));
	assert_string_equal(finish(),
			    "[pid   101] close(3) = 0\n"
			    "[pid   101] execve(NULL, NULL, NULL <pid changed to 100 ...>\n"
			    "+++ superseded by execve in pid 101 +++\n"
			    "<... execve resumed>) = 0\n");
}

static void a_loss_is_said_twice(UNUSED void **state)
{
	struct record_lost lost = { { sizeof(lost), RECORD_LOST, 0, ORIGIN }, 12, 1, LOSS_RING };
	struct listener listener = listen_to(STDERR_FILENO);

	STRACE("-fto/dev/null", "-a1");
	give_close(0);
	GIVE(lost);
	assert_complaint(said(listener), "lost 12 calls");
	assert_string_equal(finish(), "100   23:46:40 close(3) = 0\n"
				      "100   23:46:40 --- lost 12 calls ---\n"
				      "100   23:46:40 --- lost 1 other events ---\n");
}

static void give_calls_to_count(void)
{
	GIVE(*call("close", 10 * MICROSECOND, -EBADF, 3));
	GIVE(*call("close", 20 * MICROSECOND, 0, 3));
	GIVE(*call("sched_getaffinity", 90 * MICROSECOND, 0, 0));
	call("exit", 1, 0, 0)->head.flags = CALL_EXIT_UNSEEN;
	GIVE(built.call);
}

static void the_table(UNUSED void **state)
{
	STRACE("-c");
	give_calls_to_count();
	assert_string_equal(
		finish(), "% time     seconds  usecs/call     calls    errors syscall\n"
			  "------ ----------- ----------- --------- --------- ------------------\n"
			  " 75.00    0.000090          90         1           sched_getaffinity\n"
			  " 25.00    0.000030          15         2         1 close\n"
			  "------ ----------- ----------- --------- --------- ------------------\n"
			  "100.00    0.000120          40         3         1 total\n");
	STRACE("-c", "-S", "calls", "-U", "name,min-time,max-time", "-O", "5us");
	give_calls_to_count();
	call("close", 7 * MICROSECOND, 0, 3)->abi = ABI_I386;
	built.call.number = syscall_number(catalog_by_name("close"), ABI_I386);
	GIVE(built.call);
	assert_string_equal(finish(), "syscall            shortest  longest\n"
				      "------------------ -------- --------\n"
				      "close              0.000005 0.000015\n"
				      "sched_getaffinity  0.000085 0.000085\n"
				      "------------------ -------- --------\n"
				      "total              0.000005 0.000085\n"
				      "System call usage summary for 32 bit mode:\n"
				      "syscall          shortest  longest\n"
				      "---------------- -------- --------\n"
				      "close            0.000002 0.000002\n"
				      "---------------- -------- --------\n"
				      "total            0.000002 0.000002\n");
}

static void quiet_hides_exits_but_not_deaths(UNUSED void **state)
{
	static char *const formats[] = { "text", "json", "strace" };

	for (size_t i = 0; i < ARRAY_SIZE(formats); i++) {
		const char *text;

		BEGIN("--quiet", "--format", formats[i]);
		give_exit(0);
		thread.pid = thread.tid = 200;
		give_exit(SIGSEGV);
		text = finish();
		assert_contains(text, "SIGSEGV");
		assert_null(strstr(text, "100"));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_leading_columns),
		cmocka_unit_test(errors_and_unknown_calls),
		cmocka_unit_test(a_blocked_call_is_split_where_its_outputs_begin),
		cmocka_unit_test(statuses_choose_whole_lines),
		cmocka_unit_test(a_killed_call_never_returns),
		cmocka_unit_test(stops_and_discarded_signals),
		cmocka_unit_test(the_first_thread_ends_last),
		cmocka_unit_test(an_execve_in_another_thread),
		cmocka_unit_test(a_loss_is_said_twice),
		cmocka_unit_test(the_table),
		cmocka_unit_test(quiet_hides_exits_but_not_deaths),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
