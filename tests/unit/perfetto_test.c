/* What no live trace gives: damaged records, and more threads and names than there is room for. */
#include <stdlib.h>
#include <sys/stat.h>

#include "names.h"
#include "decode/decode.h"
#include "perfetto/markers.h"
#include "perfetto/perfetto.h"
#include "records.h"
#include "switch_record.h"

/* NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*): AddressSanitizer's name. */
size_t __sanitizer_get_current_allocated_bytes(void);

#define MARKER_FD 3

static struct decoder *decoder;
static void *perfetto;
static struct sink sink;
static u64 now;

/* What the file holds: track events by type, and the descriptors of threads. */
struct census {
	u64 events[TYPE_COUNTER + 1], threads;
};

static void take(struct record *record, enum record_type type, u32 size)
{
	const struct event *event;

	record->type = type;
	record->size = size;
	record->time = record->time ?: ++now;
	event = decode_record(decoder, record);
	if (type == RECORD_START)
		perfetto_output.begin(perfetto, (const void *)record);
	else if (event)
		perfetto_output.event(perfetto, event);
}

static int begin_trace(UNUSED void **state)
{
	struct record_start start = { .string_limit = 64, .native_abi = ABI_NATIVE };

	sink = (struct sink){ .name = "trace", .fd = memfd_create("trace", 0) };
	sink.cursor = sink_grow(&sink, NULL, 1);
	decoder = decoder_new();
	perfetto = perfetto_output.open(NULL, &sink);
	take(&start.head, RECORD_START, sizeof(start));
	return 0;
}

static int end_trace(UNUSED void **state)
{
	perfetto_output.close(perfetto);
	decoder_free(decoder);
	return sink_close(&sink);
}

static u64 read_varint(struct view *bytes)
{
	for (u64 number = 0, shift = 0;; shift += 7) {
		assert_true(bytes->size && shift < 64);
		bytes->size--;
		number |= (u64)(*bytes->data & 0x7f) << shift;
		if (*bytes->data++ < 0x80)
			return number;
	}
}

/* Returns the last field of that number: its bytes, or a varint as the size. All must be whole. */
static struct view field_of(struct view message, u64 wanted)
{
	struct view found = { 0 };

	while (message.size) {
		u64 tag = read_varint(&message);
		u64 number = (tag & 7) == WIRE_FIXED64 ? sizeof(u64) : read_varint(&message);

		if (tag >> 3 == wanted)
			found = (struct view){ message.data, number };
		if ((tag & 7) == WIRE_VARINT)
			continue;
		assert_true(number <= message.size);
		message = (struct view){ message.data + number, message.size - number };
	}
	return found;
}

static struct census count_packets(void)
{
	struct census census = { 0 };
	struct stat file;
	struct view rest;
	void *bytes;

	perfetto_output.end(perfetto);
	assert_int_equal(fstat(sink.fd, &file), 0);
	bytes = mmap(NULL, file.st_size, PROT_READ, MAP_PRIVATE, sink.fd, 0);
	for (rest = (struct view){ bytes, file.st_size }; rest.size;) {
		struct view packet;

		assert_int_equal(read_varint(&rest), TRACE_PACKET << 3 | WIRE_DELIMITED);
		packet.size = read_varint(&rest);
		packet.data = rest.data;
		assert_true(packet.size <= rest.size);
		rest = (struct view){ rest.data + packet.size, rest.size - packet.size };
		census.events[field_of(field_of(packet, PACKET_TRACK_EVENT), EVENT_TYPE).size]++;
		census.threads +=
			!!field_of(field_of(packet, PACKET_TRACK_DESCRIPTOR), TRACK_THREAD).data;
	}
	munmap(bytes, file.st_size);
	return census;
}

static struct record_call call_of(const char *name, u32 tid)
{
	return (struct record_call){ .head.size = sizeof(struct record_call),
				     .task = { tid, tid, "test" },
				     .entered = ++now,
				     .number = syscall_number(catalog_by_name(name), ABI_NATIVE),
				     .abi = ABI_NATIVE };
}

static void mark(const char *text)
{
	struct built_call built = { .call = call_of("write", 1) };
	const struct {
		struct fd_info info;
		char name[sizeof("trace_marker")];
	} file = { { .kind = FD_PATH }, "trace_marker" };

	built.call.args[0] = MARKER_FD;
	built.call.args[1] = 0x1000;
	built.call.args[2] = strlen(text);
	add_chunk(&built,
		  (struct chunk){ MARKER_FD, sizeof(file.info) + sizeof(file.name), CHUNK_FD,
				  PHASE_ENTRY, 0 },
		  &file);
	add_text(&built, PHASE_ENTRY, 0x1000, text);
	take(&built.call.head, RECORD_CALL, built.call.head.size);
}

static void threads_whose_exits_are_lost_take_bounded_memory(UNUSED void **state)
{
	size_t before = __sanitizer_get_current_allocated_bytes();
	const u32 threads = 3 * TRACKS_MAX / 2;
	struct census census;

	for (u32 tid = 1; tid <= threads; tid++) {
		struct record_call call = call_of("getpid", tid);

		take(&call.head, tid % 1000 ? RECORD_CALL : RECORD_UNFINISHED, sizeof(call));
	}
	assert_in_range(__sanitizer_get_current_allocated_bytes() - before, 0,
			TRACKS_MAX * sizeof(struct track));
	census = count_packets();
	assert_int_equal(census.threads, threads);
	assert_int_equal(census.events[TYPE_BEGIN] + census.events[TYPE_INSTANT], threads);
}

static void an_unfinished_call_whose_end_is_lost_swallows_no_later_one(UNUSED void **state)
{
	struct record_call lost = call_of("getpid", 1), next = call_of("gettid", 1);
	struct census census;

	take(&lost.head, RECORD_UNFINISHED, sizeof(lost));
	take(&next.head, RECORD_CALL, sizeof(next));
	census = count_packets();
	assert_int_equal(census.events[TYPE_INSTANT], 1);
	assert_int_equal(census.events[TYPE_BEGIN], 1);
	assert_int_equal(census.events[TYPE_END], 1);
}

static void an_unfinished_execve_ends_under_the_leaders_id(UNUSED void **state)
{
	struct record_call before = call_of("execve", 2), after = before;
	struct census census;

	before.task.pid = after.task.pid = after.task.tid = 1;
	before.id = after.id = 7;
	after.head.flags = CALL_CONTINUED;
	take(&before.head, RECORD_UNFINISHED, sizeof(before));
	take(&after.head, RECORD_CALL, sizeof(after));
	census = count_packets();
	assert_int_equal(census.events[TYPE_BEGIN], 1);
	assert_int_equal(census.events[TYPE_END], 1);
}

static void markers_past_the_deepest_are_instants_and_still_pair_up(UNUSED void **state)
{
	const u64 markers = MARKER_DEPTH_MAX + 10, writes = 2 * markers + 1;
	struct census census;

	for (u64 i = 0; i < writes; i++)
		mark(i < markers ? "B|1|deeper" : "E|1");
	census = count_packets();
	assert_int_equal(census.events[TYPE_INSTANT], 10);
	assert_int_equal(census.events[TYPE_BEGIN], writes + MARKER_DEPTH_MAX);
	assert_int_equal(census.events[TYPE_END], writes + MARKER_DEPTH_MAX);
}

static void a_loss_ends_the_open_markers(UNUSED void **state)
{
	struct record_lost lost = { .calls = 1, .reason = LOSS_RING };

	mark("B|1|its end may be what was lost");
	take(&lost.head, RECORD_LOST, sizeof(lost));
	assert_int_equal(count_packets().events[TYPE_END], 2);
}

static void counters_past_the_dictionary_still_count(UNUSED void **state)
{
	const u32 counters = DICTIONARY_WORDS_MAX + 10;

	for (u32 i = 0; i < counters; i++) {
		char text[32];

		snprintf(text, sizeof(text), "C|1|counter %u|1", i);
		mark(text);
	}
	assert_int_equal(count_packets().events[TYPE_COUNTER], counters);
}

static void random_records_give_whole_packets(UNUSED void **state)
{
	static const enum record_type types[] = {
		RECORD_CALL,	   RECORD_UNFINISHED, RECORD_SIGNAL, RECORD_EXIT, RECORD_LOST,
		RECORD_TRACEPOINT, RECORD_THREAD,     RECORD_SWITCH, RECORD_GAP,  RECORD_TRIGGER
	};
	u64 seed = 1;

	for (int round = 0; round < 20000; round++) {
		u32 size = sizeof(struct record) + next_random(&seed) % 20 * sizeof(u64);
		u32 *words = malloc(size);

		for (u32 i = 0; i < size / sizeof(*words); i++)
			words[i] = next_random(&seed) % 8 ? next_random(&seed) % 3 :
							    next_random(&seed);
		((struct record *)words)->flags = next_random(&seed);
		take((struct record *)words, types[next_random(&seed) % ARRAY_SIZE(types)], size);
		free(words);
	}
	assert_in_range(count_packets().events[TYPE_INSTANT], 1000, 20000);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, begin_trace, end_trace)

int main(void)
{
	const struct CMUnitTest tests[] = {
		TEST(threads_whose_exits_are_lost_take_bounded_memory),
		TEST(an_unfinished_call_whose_end_is_lost_swallows_no_later_one),
		TEST(an_unfinished_execve_ends_under_the_leaders_id),
		TEST(markers_past_the_deepest_are_instants_and_still_pair_up),
		TEST(a_loss_ends_the_open_markers),
		TEST(counters_past_the_dictionary_still_count),
		TEST(random_records_give_whole_packets),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
