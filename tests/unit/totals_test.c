#include <errno.h>
#include <fcntl.h>

#include "histogram.h"
#include "presented.h"
#include "totals/counts.h"
#include "totals/sockets.h"

#define ALL_REPORTS "-s", "--report", "hist,files,peers,tree,leaks"

static void totals_that_cannot_be_given_are_refused(UNUSED void **state)
{
	REFUSED("no Perfetto form", "-s", "--format", "perfetto", "-o", "x", "ls");
	REFUSED("no Perfetto form", "--report", "tree", "--format", "perfetto", "-o", "x", "ls");
	REFUSED("add -s or --report", "--interval", "1s", "ls");
	REFUSED("10ms or more", "-s", "--interval", "1ms", "ls");
	REFUSED("give hist, files, peers, tree, leaks, needs or disk", "--report", "Files, leak",
		"ls");
	REFUSED("no ended calls", "-s", "--snapshot", "-p", "1");
}

static void a_bucket_is_within_its_stated_error(UNUSED void **state)
{
	u64 seed = 1;

	for (int i = 0; i < 100000; i++) {
		u64 duration = next_random(&seed) >> (1 + i % 63);
		u64 start = bucket_start(bucket_of(duration));
		u64 width = bucket_start(bucket_of(duration) + 1) - start;

		assert_in_range(duration, start, start + width - 1);
		assert_true(width / 2 <= duration / 32);
	}
	assert_int_equal(bucket_of(~0ULL), BUCKETS - 1);
}

static void percentiles_go_by_rank(UNUSED void **state)
{
	BEGIN("-s", "--json");
	for (u64 i = 1; i <= 200; i++)
		GIVE(*call("getpid",
			   i <= 99  ? 10 :
			   i <= 197 ? 20 :
			   i == 198 ? 30 :
				      1000 * i,
			   1, 0));
	assert_contains(
		finish(),
		"{\"type\":\"summary\",\"name\":\"getpid\",\"calls\":200,\"errors\":0,\"total\":401980,"
		"\"min\":10,\"p50\":20,\"p99\":30,\"max\":200000,\"errnos\":{}}\n");
}

static void durations_have_three_digits(UNUSED void **state)
{
	static const struct {
		u64 ns;
		const char *text;
	} cases[] = { { 0, "0ns" },
		      { 999, "999ns" },
		      { 1000, "1.00us" },
		      { 9996, "10.0us" },
		      { 99960, "100us" },
		      { 999600, "1.00ms" },
		      { 86400 * SECOND, "86400s" } };
	char text[DURATION_TEXT_SIZE];

	for (size_t i = 0; i < sizeof(cases) / sizeof(*cases); i++) {
		put_short_duration(text, cases[i].ns);
		assert_string_equal(text, cases[i].text);
	}
}

static void the_one_slow_call_has_a_bar(UNUSED void **state)
{
	BEGIN("--report", "hist");
	for (int i = 0; i <= 1000; i++)
		GIVE(*call("getpid", i ? 511 : 1024, 1, 0));
	assert_string_equal(
		finish(),
		"\nDurations of getpid: 1001 calls\n"
		"     from    below       calls\n"
		"    256ns    512ns        1000  ########################################\n"
		"    512ns   1.02us           0\n"
		"   1.02us   2.05us           1  #\n");
}

static void give_open(int fd, const char *name)
{
	call("openat", 10, fd, AT_FDCWD);
	add_file(fd, PHASE_EXIT, name);
	GIVE(built.call);
}

static void a_slow_close_does_not_end_the_next_use_of_its_number(UNUSED void **state)
{
	u64 closing;

	BEGIN("--report", "leaks", "--json");
	give_open(3, "first");
	closing = now;
	give_open(3, "second");
	call("close", 10, 0, 3)->entered = closing;
	GIVE(built.call);
	give_open(4, "third");
	GIVE(*call("close", 10, -EIO, 4));
	assert_string_equal(
		strchr(finish(), '\n') + 1,
		"{\"type\":\"report\",\"report\":\"leaks\",\"path\":\"/second\",\"kind\":\"file\","
		"\"count\":1,\"processes\":1,\"pid\":100,\"comm\":\"cat\",\"fds\":[3]}\n");
}

static void a_loss_casts_doubt_on_leaks_in_every_later_interval(UNUSED void **state)
{
	struct record_lost lost = { { sizeof(lost), RECORD_LOST, 0, ORIGIN }, .calls = 3 };
	const char *text;

	BEGIN("-s", "--report", "leaks", "--interval", "1s");
	give_open(3, "kept");
	GIVE(lost);
	now += SECOND;
	pipeline_take(pipeline, &(struct record){ sizeof(struct record), RECORD_INTERVAL, 0, now });
	GIVE(*call("getpid", 1, 1, 0));
	pipeline_take(pipeline, &(struct record){ sizeof(struct record), RECORD_INTERVAL, 0, now });
	text = finish();
	assert_int_equal(occurrences(text, "/kept"), 2);
	assert_int_equal(occurrences(text, "openat"), 1);
	assert_int_equal(occurrences(text, "Incomplete: the trace lost 3 calls."), 3);
}

static void give_birth(u32 pid)
{
	u64 time = ++now;
	struct record_birth birth = {
		{ sizeof(birth), RECORD_BIRTH, 0, time }, thread, thread, now
	};

	thread.pid = thread.tid = birth.task.pid = birth.task.tid = pid;
	GIVE(birth);
}

static void a_pid_that_is_used_again_is_another_process(UNUSED void **state)
{
	const char *text;

	BEGIN("-s", "--report", "tree,leaks");
	for (int status = 1; status <= 2; status++) {
		thread.pid = thread.tid = 100;
		give_birth(200);
		give_open(3, "kept");
		give_exit(status << 8);
	}
	text = finish();
	assert_contains(text, "exit 1       [cat]");
	assert_contains(text, "exit 2       [cat]");
	assert_contains(text, "cat/200 (2 processes had this id)");
	assert_contains(text, "2          2      200  cat              /kept  [3, ...]");
}

static void a_chain_of_100000_processes_fits_in_the_tree(UNUSED void **state)
{
	const char *text;

	BEGIN("--report", "tree");
	for (u32 pid = 101; pid <= 100100; pid++)
		give_birth(pid);
	text = finish();
	assert_contains(text, "Programs run: 100001\n");
	assert_contains(text, "(depth 100000) [cat]\n");
	assert_null(strstr(text, "limit"));
}

static void a_full_report_says_so_and_goes_on_counting(UNUSED void **state)
{
	struct filter_options filter = { 0 };
	struct report *report = calloc(1, summary_report.size);
	struct decoder *decoder = decoder_new();
	struct page page = { .renderer = &(struct renderer){ .sink = &sink },
			     .type = "summary",
			     .is_json = true };
	const char *text;

	BEGIN("--json");
	pipeline_flush(pipeline);
	report->filter = &filter;
	summary_report.open(report);
	for (u32 pid = 1; pid <= 4; pid++) {
		thread.pid = pid % 3;
		summary_report.take(report, decode_record(decoder, &call("getpid", 1, 1, 0)->head));
		report->bytes += pid == 1 ? REPORT_BYTES_MAX : 0;
	}
	page.caveats.omitted = report->omitted;
	summary_report.write(report, &page);
	assert_int_equal(report->bytes, REPORT_BYTES_MAX);
	text = finish();
	assert_contains(text, "\"summary\",\"name\":\"getpid\",\"calls\":4,");
	assert_contains(text, "\"pid\":1,\"comm\":\"cat\",\"name\":\"getpid\",\"calls\":2,");
	assert_int_equal(occurrences(text, "\"pid\""), 1);
	assert_int_equal(occurrences(text, "\"omitted\":2"), 2);
	free(page.values);
	free(report);
	decoder_free(decoder);
}

static void the_limit_of_a_report_is_in_bytes(UNUSED void **state)
{
	const int opens = 34000;
	char name[2000];

	BEGIN("--report", "leaks");
	memset(name, 'x', sizeof(name) - 1);
	name[sizeof(name) - 1] = '\0';
	for (int i = 0; i < opens; i++)
		give_open(3 + i, name);
	assert_contains(finish(), "came past this report's limit of 64 MiB");
}

static void a_busy_socket_is_remembered_among_any_number_of_others(UNUSED void **state)
{
	struct sockets sockets = { 0 };

	for (u64 inode = 1; inode <= 70000; inode++) {
		sockets_remember(&sockets, inode, (struct socket){ .is_connecting = inode == 1 });
		if (inode % 30000 == 0)
			assert_true(sockets_recall(&sockets, 1)->is_connecting);
	}
	assert_non_null(sockets_recall(&sockets, 1));
	assert_null(sockets_recall(&sockets, 2));
	sockets_clear(&sockets);
}

static void bytes_from_a_program_stay_text(UNUSED void **state)
{
	const char *text;

	BEGIN(ALL_REPORTS);
	strcpy(thread.comm, "%n\033[2J");
	call("execve", 1, 0, 0);
	add_string(0, "/\033");
	GIVE(built.call);
	give_open(3, "\033]0;\n");
	text = finish();
	assert_null(strchr(text, '\033'));
	assert_contains(text, "Summary of %n\\33[2J/100");
	assert_contains(text, "  /\\33]0;\\n  [3]");
}

/* Few ids and fds, so that the records meet each other. The sanitizers judge. */
static void give_random_record(u64 *seed)
{
	static const u16 types[] = { RECORD_CALL,  RECORD_CALL, RECORD_CALL,	   RECORD_CALL,
				     RECORD_BIRTH, RECORD_EXIT, RECORD_UNFINISHED, RECORD_TALLY };
	struct {
		struct fd_info info;
		struct fd_socket socket;
	} file = { { 1 + next_random(seed) % 3, .inode = next_random(seed) % 4 },
		   { "TCP", next_random(seed) % 11, .local_port = 1, .peer_port = *seed & 1 } };
	struct record_call *record;
	u32 memory[64];

	thread.pid = thread.tid = next_random(seed) % 4;
	record = call("getpid", next_random(seed) % 1000, (s64)(next_random(seed) % 10) - 3, 0);
	record->head.type = types[next_random(seed) % 8];
	record->head.flags = next_random(seed) % 4 ? 0 : next_random(seed);
	record->abi = next_random(seed) % ABI_COUNT;
	record->number = (s32)(next_random(seed) % 470);
	record->id = next_random(seed) % 4;
	for (int i = 0; i < CALL_REGISTERS; i++)
		record->args[i] = next_random(seed) % 8;
	for (size_t i = 0; i < 64; i++)
		memory[i] = next_random(seed) % 3 ? 0 : next_random(seed) % 12;
	for (int phase = PHASE_ENTRY; phase <= PHASE_EXIT; phase++) {
		add_chunk(&built, (struct chunk){ 1, sizeof(memory), CHUNK_MEMORY, phase, 0 },
			  memory);
		add_chunk(&built,
			  (struct chunk){ phase ? (u64)record->ret : record->args[0], sizeof(file),
					  CHUNK_FD, phase, 0 },
			  &file);
	}
	GIVE(*record);
}

static void records_may_hold_anything(UNUSED void **state)
{
	u64 seed = 7;

	for (int round = 0; round < 2; round++) {
		if (round)
			BEGIN(ALL_REPORTS, "--json", "-P", "*", "--duration", "2s");
		else
			BEGIN(ALL_REPORTS);
		for (int i = 0; i < 20000; i++)
			give_random_record(&seed);
		assert_contains(finish(), round ? "\"report\":\"leaks\"" : "connections  failed");
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(totals_that_cannot_be_given_are_refused),
		cmocka_unit_test(a_bucket_is_within_its_stated_error),
		cmocka_unit_test(percentiles_go_by_rank),
		cmocka_unit_test(durations_have_three_digits),
		cmocka_unit_test(the_one_slow_call_has_a_bar),
		cmocka_unit_test(a_slow_close_does_not_end_the_next_use_of_its_number),
		cmocka_unit_test(a_loss_casts_doubt_on_leaks_in_every_later_interval),
		cmocka_unit_test(a_pid_that_is_used_again_is_another_process),
		cmocka_unit_test(a_chain_of_100000_processes_fits_in_the_tree),
		cmocka_unit_test(a_full_report_says_so_and_goes_on_counting),
		cmocka_unit_test(the_limit_of_a_report_is_in_bytes),
		cmocka_unit_test(a_busy_socket_is_remembered_among_any_number_of_others),
		cmocka_unit_test(bytes_from_a_program_stay_text),
		cmocka_unit_test(records_may_hold_anything),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
