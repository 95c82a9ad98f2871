/* Replays, above all of the fixtures: every later version must open them, on every machine. */
#include "recordings.h"

#include <errno.h>
#include <glob.h>
#include <zlib.h>

#include "base/errors.h"
#include "names.h"

static char *fixtures;

static struct bytes read_fixture(const char *name, const char *suffix)
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%.*s%s", fixtures, (int)strcspn(name, "."), name, suffix);
	return read_bytes(path);
}

static void assert_shows(struct replayed replayed, const char *name, const char *suffix)
{
	struct bytes expected = read_fixture(name, suffix);
	const char *got = replayed.output.data;
	size_t line = 0;

	assert_string_equal(replayed.message, "");
	assert_int_equal(replayed.err, 0);
	for (size_t i = 0; got[i] == expected.data[i] && got[i]; i++)
		line = got[i] == '\n' ? i + 1 : line;
	if (strcmp(got, expected.data) != 0)
		fail_msg(
			"%s now shows\n%.*s\nin place of\n%.*s\nIf a decoder was meant to change, run tests/fixtures/make and read the diff",
			name, (int)strcspn(got + line, "\n"), got + line,
			(int)strcspn(expected.data + line, "\n"), expected.data + line);
	free(expected.data);
}

static void each_fixture_shows_what_it_did(UNUSED void **state)
{
	char *pattern = must_format("%s/*.augtrace", fixtures);
	glob_t found;

	assert_int_equal(glob(pattern, 0, NULL, &found), 0);
	assert_true(found.gl_pathc >= 3);
	for (size_t i = 0; i < found.gl_pathc; i++) {
		const char *name = strrchr(found.gl_pathv[i], '/') + 1;
		struct bytes fixture = read_fixture(name, ".augtrace"), copy = { 0 };
		struct replayed copied;

		assert_shows(replay(fixture, OPTIONS("-i", "in")), name, ".txt");
		assert_shows(replay(fixture, OPTIONS("-i", "in", "--json")), name, ".json");
		copied = replay(fixture, RECORD("-i", "in"));
		append(&copy, copied.output.data, copied.output.size);
		assert_shows(replay(copy, OPTIONS("-i", "in", "--json")), name, ".json");
		free(fixture.data);
		free(copy.data);
	}
	globfree(&found);
	free(pattern);
}

/* These are what the subject did, so they stay when the expected files are written anew. */
static void both_architectures_decode_alike(UNUSED void **state)
{
	static const char *const parts[] = {
		"openat(dfd: CWD, filename: \"/tmp\", flags: RDONLY|DIRECTORY) = ",
		"buf: \"hello\\n\", count: 6) = 6",
		"size: 6,",
		"= -1 ENOENT (No such file or directory)",
		"port: 9, addr: 127.0.0.1",
		"{ mode: WIDGET_BLINK, brightness: 75, inverted: 1, name: \"porch\"",
		"--- SIGTERM ",
		"[continued]: clock_nanosleep(",
		"hrtimer_wakeup",
		"use_widget",
		"+++ exited with 3 +++",
	};

	for (int i = 0; i < 2; i++) {
		struct bytes fixture = read_fixture(i ? "arm64" : "x86_64", ".augtrace");
		const char *text = replay(fixture, OPTIONS("-i", "in")).output.data;

		for (size_t j = 0; j < ARRAY_SIZE(parts); j++)
			assert_contains(text, parts[j]);
		free(fixture.data);
	}
}

static void tracepoints_bring_their_formats(UNUSED void **state)
{
	for (int i = 0; i < 2; i++) {
		struct bytes fixture = read_fixture(i ? "arm64" : "x86_64-tracepoint", ".augtrace");

		assert_contains(replay(fixture, OPTIONS("-i", "in")).output.data,
				i ? "sched:sched_process_fork(comm=subject pid=145 " :
				    "sched:sched_process_fork(comm=puppet pid=29067 ");
		free(fixture.data);
	}
}

static void calls_of_any_architecture_can_be_named(UNUSED void **state)
{
	struct bytes trace = new_trace(), recording;

	for (enum abi abi = 0; abi < ABI_COUNT; abi++) {
		struct record_call call = numbered_call("close", abi, 0);
		const char *name = abi == ABI_ARM   ? "cacheflush" :
				   abi == ABI_ARM64 ? "close" :
						      "modify_ldt";

		call.abi = abi;
		call.number = syscall_number(catalog_by_name(name), abi);
		add_record(&trace, &call);
	}
	recording = present(trace, RECORD("ls"));
	assert_contains(replay(recording, OPTIONS("-e", "cachefl*", "-i", "in")).output.data,
			" cacheflush(");
	assert_contains(replay(recording, OPTIONS("-i", "in", "-e", "modify_ldt")).output.data,
			" modify_ldt(");
	assert_contains(replay(recording, OPTIONS("-i", "in", "-e", "all")).output.data,
			" cacheflush(");
	free(trace.data);
	free(recording.data);
}

static void a_replay_has_the_bytes_of_the_live_trace(UNUSED void **state)
{
	static char *const choices[][2] = { { "-T", "--color=always" },
					    { "--json", "-Z" },
					    { "-S", "--report=hist" },
					    { "--format", "perfetto" },
					    { "--max-events", "12345" } };
	struct bytes trace = new_trace(), recording;

	add_closes(&trace, 1, 10000, 0);
	add_closes(&trace, 10001, 15000, -EBADF);
	recording = present(trace, RECORD("ls"));
	for (size_t i = 0; i < ARRAY_SIZE(choices); i++) {
		struct bytes live = present(trace, OPTIONS(choices[i][0], choices[i][1], "ls"));
		struct replayed replayed =
			replay(recording, OPTIONS(choices[i][0], choices[i][1], "-i", "in"));

		assert_true(live.size > 100000);
		assert_int_equal(replayed.output.size, live.size);
		assert_true(!memcmp(replayed.output.data, live.data, live.size));
		free(live.data);
	}
	assert_string_equal(replay(recording, OPTIONS("-i", "in", "--for", "2ms")).output.data,
			    "     1.000 ( 0.001 ms): test/7 close(fd: 1) = 0\n");
	free(trace.data);
	free(recording.data);
}

static void intervals_end_on_the_recordings_clock(UNUSED void **state)
{
	struct bytes trace = new_trace(), recording;
	const char *text;

	add_closes(&trace, 1, 14, 0);
	add_closes(&trace, 45, 46, 0);
	recording = present(trace, RECORD("ls"));
	text = replay(recording, OPTIONS("-i", "in", "-s", "--interval", "100ms")).output.data;
	assert_contains(text, "=== from 0.000 s to 0.046 s ===");
	free(recording.data);

	add_closes(&trace, 150, 151, 0);
	add_closes(&trace, 450, 450, 0);
	recording = present(trace, RECORD("ls"));
	text = replay(recording, OPTIONS("-i", "in", "-s", "--interval", "100ms")).output.data;
	assert_contains(text, "=== from 0.000 s to 0.100 s ===");
	assert_contains(text, "=== from 0.100 s to 0.200 s ===");
	assert_contains(text, "=== from 0.200 s to 0.400 s ===");
	assert_contains(text, "=== from 0.400 s to 0.450 s ===");
	free(trace.data);
	free(recording.data);
}

static void intervals_do_not_end_empty(UNUSED void **state)
{
	struct bytes trace = new_trace(), recording;
	const char *text;

	add_closes(&trace, 1, 14, 0);
	add_closes(&trace, 250, 250, -EBADF);
	add_closes(&trace, 650, 651, 0);
	recording = present(trace, RECORD("ls"));
	text = replay(recording, OPTIONS("-i", "in", "-sZ", "--interval", "100ms")).output.data;
	assert_contains(text, "=== from 0.200 s to 0.300 s ===");
	assert_null(strstr(text, "from 0.300"));
	free(trace.data);
	free(recording.data);
}

/* Those of the first release, which took them from glibc. */
static void errors_keep_their_words(UNUSED void **state)
{
	u32 checksum = 0;

	for (int number = 1; number <= EHWPOISON; number++) {
		struct error error = error_by_number(number);
		char line[128];

		if (error.name)
			checksum =
				crc32(checksum, (u8 *)line,
				      sprintf(line, "%d %s %s\n", number, error.name, error.text));
	}
	assert_int_equal(checksum, 0xfc00a2fc);
	assert_string_equal(error_by_number(134).name, "EFTYPE");
	assert_string_equal(error_by_number(528).name, "EJUKEBOX");
	assert_true(error_by_number(ERESTART_RESTARTBLOCK).restarts);
	for (const int *nameless = (const int[]){ -1, 41, 135, 511, 520, 532, 0 }; *nameless;
	     nameless++)
		assert_null(error_by_number(*nameless).name);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(each_fixture_shows_what_it_did),
		cmocka_unit_test(both_architectures_decode_alike),
		cmocka_unit_test(tracepoints_bring_their_formats),
		cmocka_unit_test(calls_of_any_architecture_can_be_named),
		cmocka_unit_test(a_replay_has_the_bytes_of_the_live_trace),
		cmocka_unit_test(intervals_end_on_the_recordings_clock),
		cmocka_unit_test(intervals_do_not_end_empty),
		cmocka_unit_test(errors_keep_their_words),
	};

	/* tests/run starts this in the top folder. */
	fixtures = realpath("tests/fixtures", NULL);
	catalog_init();
	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
