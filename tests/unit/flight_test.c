#include "recordings.h"

#include <errno.h>
#include <signal.h>

#include "flight/flight.h"
#include "flight/window.h"

#define SHOWS(expected, ...) \
	shows(expected, OPTIONS(__VA_ARGS__, "ls"), RECORD(__VA_ARGS__, "ls"), \
	      OPTIONS(__VA_ARGS__, "-i", "in"))

static struct bytes trace;

static int begin(UNUSED void **state)
{
	free(trace.data);
	trace = new_trace();
	return 0;
}

/* A call becomes its fd, and any other line what is between its +++ or ---. */
static void assert_outline(const char *text, const char *expected)
{
	char outline[1024] = "", *at = outline;

	for (const char *line = text; *line; line = strchr(line, '\n') + 1) {
		const char *what = strpbrk(line + strlen("         0 (         ): "), "+-(");

		if (*what == '(')
			at += sprintf(at, "%ld ", strtol(what + strlen("(fd: "), NULL, 10));
		else
			at += sprintf(at, "[%.*s] ", (int)strcspn(what + 4, "+{") - 1, what + 4);
	}
	if (at > outline)
		at[-1] = '\0';
	assert_string_equal(outline, expected);
}

/* Live, from a recording of the windows, and from a whole recording. */
static void shows(const char *expected, char **live, char **recorded, char **replayed)
{
	struct bytes text = present(trace, live), windows = present(trace, recorded);
	struct bytes whole = present(trace, RECORD("ls"));

	assert_outline(text.data, expected);
	assert_string_equal(replay(windows, OPTIONS("-i", "in")).output.data, text.data);
	assert_string_equal(replay(whole, replayed).output.data, text.data);
	free(text.data);
	free(windows.data);
	free(whole.data);
}

static void add_loss(u64 number, u64 calls)
{
	struct record_lost lost = {
		{ sizeof(lost), RECORD_LOST, 0, ORIGIN + number * MILLISECOND }, calls, 0, LOSS_RING
	};

	add_record(&trace, &lost);
}

static void it_shows_the_window_and_rearms(UNUSED void **state)
{
	add_closes(&trace, 1, 9, 0);
	add_closes(&trace, 10, 10, -ENOSPC);
	add_closes(&trace, 11, 19, -EIO);
	add_closes(&trace, 20, 20, -ENOSPC);
	add_closes(&trace, 21, 30, 0);
	SHOWS("[skipped 7 events] 8 9 [trigger: errno] 10 11 [skipped 6 events] 18 19 [trigger: errno] 20 21",
	      "--trigger", "errno=ENOSPC", "--before", "2", "--after", "1");
	SHOWS("[skipped 9 events] [trigger: errno] 10 [skipped 9 events] [trigger: errno] 20",
	      "--trigger", " Errno = enospc, ", "--before", "0", "--after", "0");
	SHOWS("[trigger: errno] 10 [skipped 8 events] 19 [trigger: errno] 20", "-Z", "--trigger",
	      "errno=ENOSPC", "--before", "1", "--after", "0");
	SHOWS("[skipped 7 events] 8 9 [trigger: errno] 10", "--trigger", "errno=ENOSPC", "--before",
	      "2", "--max-events", "3");
}

static void windows_that_meet_repeat_nothing(UNUSED void **state)
{
	add_closes(&trace, 1, 2, -EIO);
	add_closes(&trace, 3, 5, 0);
	add_closes(&trace, 6, 6, -EIO);
	SHOWS("[trigger: errno] 1 [trigger: errno] 2 3 4 5 [trigger: errno] 6", "--trigger",
	      "errno=EIO", "--before", "5", "--after", "2");
}

static void nothing_is_written_without_a_trigger(UNUSED void **state)
{
	struct bytes json, windows;

	add_closes(&trace, 1, 300, 0);
	SHOWS("", "--trigger", "errno=EIO");
	json = present(trace, OPTIONS("--json", "--trigger", "errno=EIO", "ls"));
	windows = present(trace, RECORD("--trigger", "errno=EIO", "ls"));
	assert_string_equal(json.data, "");
	assert_string_equal(replay(windows, OPTIONS("--json", "-i", "in")).output.data, "");
	free(json.data);
	free(windows.data);
}

static void json_has_the_start_and_the_marks(UNUSED void **state)
{
	struct bytes json;

	add_closes(&trace, 1, 203, 0);
	add_closes(&trace, 204, 204, -EIO);
	json = present(trace, OPTIONS("--json", "--trigger", "errno=EIO", "ls"));
	assert_ptr_equal(strstr(json.data, "{\"type\":\"start\""), json.data);
	assert_contains(json.data, "}\n{\"type\":\"gap\",\"ts\":3001000,\"count\":3}\n");
	assert_contains(json.data,
			"}\n{\"type\":\"trigger\",\"ts\":204001000,\"cause\":\"errno\"}\n");
	free(json.data);
}

static void durations_and_calls_fire(UNUSED void **state)
{
	struct record_call slow = numbered_call("close", 2, 0),
			   other = numbered_call("fsync", 5, 0);
	struct record_call running = numbered_call("close", 6, 0);

	slow.head.time = slow.entered + 500 * MICROSECOND;
	running.head.type = RECORD_UNFINISHED;
	running.head.time += SECOND;
	add_closes(&trace, 1, 1, 0);
	add_record(&trace, &slow);
	add_record(&trace, &other);
	add_record(&trace, &running);
	SHOWS("1 [trigger: duration] 2 5 [trigger: duration] 6", "--trigger", "duration=500us");
	SHOWS("1 2 5 [trigger: duration] 6", "--trigger", "duration=501us");
	SHOWS("1 2 [trigger: call] 5 [trigger: duration] 6", "--trigger", "call=kill,f*sync",
	      "--trigger", "duration=1s");
}

static void a_signal_fires_once(UNUSED void **state)
{
	struct record_signal signal = { .head = { sizeof(signal), RECORD_SIGNAL, 0, ORIGIN },
					.task = { 7, 7, "test" },
					.info = { SIGSEGV } };
	struct record_exit exit = { .head = { sizeof(exit), RECORD_EXIT, 0, ORIGIN },
				    .task = signal.task,
				    .status = SIGSEGV };

	add_record(&trace, &signal);
	add_record(&trace, &exit);
	exit.task.pid = exit.task.tid = 8;
	add_record(&trace, &exit);
	SHOWS("[trigger: signal] [SIGSEGV] [killed by SIGSEGV] [trigger: signal] [killed by SIGSEGV]",
	      "--trigger", "signal=segv");
	SHOWS("", "--trigger", "signal=SIGBUS,64");
}

static void no_loss_goes_untold(UNUSED void **state)
{
	struct bytes whole;

	add_loss(1, 100);
	add_loss(1, 11);
	add_closes(&trace, 1, 3, 0);
	add_loss(4, 5);
	add_closes(&trace, 4, 4, -EIO);
	add_loss(5, 6);
	add_closes(&trace, 5, 6, 0);
	SHOWS("[lost 111 calls] [skipped 1 event] 2 3 [lost 5 calls] [trigger: errno] 4 [lost 6 calls] 5",
	      "--trigger", "errno=EIO", "--before", "2", "--after", "1");
	whole = present(trace, RECORD("ls"));
	assert_contains(replay(whole, OPTIONS("-i", "in", "--trigger", "errno=EPERM")).message,
			"about 122 events were lost");
	free(whole.data);
}

static void a_recorded_window_can_be_narrowed(UNUSED void **state)
{
	struct record_trigger request = { { sizeof(request), RECORD_TRIGGER, 0, ORIGIN + SECOND },
					  TRIGGER_REQUEST,
					  0 };
	struct bytes windows;

	add_closes(&trace, 1, 9, 0);
	add_closes(&trace, 10, 10, -EIO);
	add_closes(&trace, 11, 12, 0);
	add_record(&trace, &request);
	windows = present(trace, RECORD("--trigger", "errno=EIO", "--before", "5", "ls"));
	assert_outline(
		replay(windows, OPTIONS("-i", "in", "--trigger", "errno=EIO", "--before", "1",
					"--after", "0"))
			.output.data,
		"[skipped 8 events] 9 [trigger: errno] 10 [skipped 1 event] 12 [trigger: SIGUSR2]");
	free(windows.data);
}

static void large_records_go_before_their_turn(UNUSED void **state)
{
	const u32 size = FLIGHT_BYTES_MAX / 4;
	struct flight_options options = { .before = 200, .errnos = { 1 << EIO } };
	struct flight *flight = flight_new(&options);
	struct record_call *call = must_calloc(1, size);
	struct event event = { &(struct event_kind){ .shape = SHAPE_SPAN }, &call->head,
			       .ret = -EIO };

	*call = numbered_call("close", 1, -EIO);
	call->head.size = size;
	for (int i = 0; i < 7; i++)
		flight_take(flight, &event);
	event.error_name = "EIO";
	flight_take(flight, &event);
	assert_int_equal(((const struct record_gap *)flight_next(flight))->events, 3);
	flight_free(flight);
	free(call);
}

static void the_window_does_not_grow_with_time(UNUSED void **state)
{
	struct window window = { 0 };

	for (u64 number = 0; number < 100000; number++) {
		struct record_call call = numbered_call("close", number, 0);

		window_add(&window, &call.head);
		if (number >= 10)
			assert_int_equal(((struct record_call *)window_take(&window))->args[0],
					 number - 10);
	}
	assert_in_range(window.capacity, 1, 22 * sizeof(struct record_call));
	window_free(&window);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup(it_shows_the_window_and_rearms, begin),
		cmocka_unit_test_setup(windows_that_meet_repeat_nothing, begin),
		cmocka_unit_test_setup(nothing_is_written_without_a_trigger, begin),
		cmocka_unit_test_setup(json_has_the_start_and_the_marks, begin),
		cmocka_unit_test_setup(durations_and_calls_fire, begin),
		cmocka_unit_test_setup(a_signal_fires_once, begin),
		cmocka_unit_test_setup(no_loss_goes_untold, begin),
		cmocka_unit_test_setup(a_recorded_window_can_be_narrowed, begin),
		cmocka_unit_test(large_records_go_before_their_turn),
		cmocka_unit_test(the_window_does_not_grow_with_time),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
