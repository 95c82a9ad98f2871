/* Recordings that are cut, damaged, newer or no recordings at all. */
#include "recordings.h"

#include "names.h"
#include "recording/packing.h"
#include "recording/reader.h"

#define CALLS_PER_BLOCK 5
#define CALLS (3 * CALLS_PER_BLOCK)
#define READ(recording) replay(recording, OPTIONS("-i", "in"))

/* A recording that is put together block by block, as docs/recordings.md says. */
static struct bytes file;
static struct record_counts counts;

static void begin_file(u32 version)
{
	struct file_header header = { .version = version };

	memcpy(header.magic, "\x89\x41\x55\x47\x0d\x0a\x1a\x0a", sizeof(header.magic));
	header.checksum = crc32(0, (void *)&header, 12);
	file.size = 0;
	counts = (struct record_counts){ 0 };
	append(&file, &header, sizeof(header));
}

static void add_header(struct block_header header)
{
	header.marker = BLOCK_MARKER;
	header.checksum = crc32(0, (void *)&header, 44);
	append(&file, &header, sizeof(header));
}

/* Frees the records, and returns where the block starts. */
static size_t add_block(u32 kind, struct bytes records)
{
	struct block_header header = { .kind = kind, .before = counts };
	struct bytes packed = { 0 };
	size_t offset = file.size;
	uLongf size = 1 << 20;
	u8 *stored = must_calloc(1, size);

	for (size_t at = 0; at < records.size; at += ((struct record *)(records.data + at))->size) {
		append(&packed, "\xff", 1);
		add_record(&packed, records.data + at);
		if (kind == BLOCK_RECORDS)
			count_record(&counts, (void *)(records.data + at));
	}
	assert_int_equal(compress(stored, &size, (u8 *)packed.data, packed.size), Z_OK);
	header.packed_size = packed.size;
	/* Without zlib's two bytes before the stream, and four after it. */
	header.stored_size = packed.size ? size - 6 : 0;
	header.stored_checksum = crc32(0, stored + 2, header.stored_size);
	add_header(header);
	append(&file, stored + 2, header.stored_size);
	free(stored);
	free(packed.data);
	free(records.data);
	return offset;
}

static size_t add_calls(int block)
{
	struct bytes records = { 0 };

	add_closes(&records, block * CALLS_PER_BLOCK + 1, (block + 1ULL) * CALLS_PER_BLOCK, 0);
	return add_block(BLOCK_RECORDS, records);
}

static void add_alone(const void *record)
{
	struct bytes records = { 0 };

	add_record(&records, record);
	add_block(BLOCK_RECORDS, records);
}

static void begin_trace(void)
{
	begin_file(1);
	add_block(BLOCK_RECORDS, new_trace());
}

static size_t end_trace(void)
{
	return add_block(BLOCK_END, (struct bytes){ 0 });
}

/* Gives the offsets of the three blocks of calls, and of the end mark. */
static void make_sound_file(size_t *offsets)
{
	begin_trace();
	for (int i = 0; i < 3; i++)
		offsets[i] = add_calls(i);
	offsets[3] = end_trace();
}

struct reading {
	int err, calls, lost, cuts;
	const char *message;
};

/* Each call must come in its place, after the loss of any before it. */
static struct reading read_calls(size_t size)
{
	struct listener listener = listen_to(STDERR_FILENO);
	FILE *stream = fmemopen(file.data, size, "r");
	struct reader *reader = reader_open(stream, "in");
	struct reading reading = { .err = -1 };
	bool in_place = true;

	while (reader && reader_advance(reader)) {
		for (const struct record *record; (record = reader_next(reader));) {
			const struct record_lost *lost = (const void *)record;

			if (record->type == RECORD_CALL)
				in_place &= (int)((const struct record_call *)record)->args[0] ==
					    ++reading.calls + reading.lost;
			if (record->type == RECORD_LOST) {
				reading.lost += (int)lost->calls;
				reading.cuts += lost->reason == LOSS_CUT;
			}
		}
	}
	if (reader) {
		reading.err = reader_report(reader);
		reader_free(reader);
	}
	fclose(stream);
	reading.message = said(listener);
	assert_true(in_place);
	return reading;
}

static void a_cut_anywhere_keeps_the_whole_blocks(UNUSED void **state)
{
	size_t offsets[4];

	make_sound_file(offsets);
	assert_string_equal(read_calls(file.size).message, "");
	for (size_t size = 1; size < file.size; size++) {
		struct reading reading = read_calls(size);
		int blocks = (size >= offsets[1]) + (size >= offsets[2]) + (size >= offsets[3]);

		assert_complaint(reading.message, "is cut short");
		assert_int_equal(reading.err, -(size < sizeof(struct file_header)));
		assert_int_equal(reading.calls, blocks * CALLS_PER_BLOCK);
		assert_int_equal(reading.cuts, size >= offsets[0]);
	}
	file.size--;
	assert_contains(READ(file).output.data,
			"+++ lost the rest (the recording breaks off) +++\n");
	assert_contains(replay(file, OPTIONS("-i", "in", "--json")).output.data,
			"\"count\":0,\"reason\":\"cut\",\"bound\":\"at_least\"}\n");
}

static void a_flipped_bit_anywhere_costs_only_its_block(UNUSED void **state)
{
	size_t offsets[4];

	make_sound_file(offsets);
	for (size_t at = 0; at < file.size; at++) {
		bool in_calls = at >= offsets[0] && at < offsets[3];
		struct reading reading;

		file.data[at] ^= (char)(1 << at % 8);
		reading = read_calls(file.size);
		file.data[at] ^= (char)(1 << at % 8);
		assert_int_equal(reading.err, -1);
		assert_complaint(reading.message, at < 4 ? "not a recording" : "damaged");
		assert_int_equal(reading.lost, in_calls * CALLS_PER_BLOCK);
		assert_int_equal(reading.calls + reading.lost, at < offsets[0] ? 0 : CALLS);
	}
	file.data[offsets[2] - 1]++;
	assert_contains(READ(file).output.data,
			"+++ lost 5 calls (the recording is damaged) +++\n");
	assert_contains(READ(file).message, "fails its checksum, and 5 calls and 0 other records");
}

static void assert_read(const char *complaint, int calls, int lost)
{
	struct reading reading = read_calls(file.size);

	assert_complaint(reading.message, complaint);
	assert_int_equal(reading.err, -1);
	assert_int_equal(reading.calls, calls);
	assert_int_equal(reading.lost, lost);
}

static void blocks_out_of_place_are_noticed(UNUSED void **state)
{
	struct record_counts earlier;

	begin_trace();
	file.size = add_calls(0);
	add_calls(1);
	end_trace();
	assert_read("a block is missing", 5, 5);

	begin_trace();
	earlier = counts;
	add_calls(0);
	counts = earlier;
	add_calls(0);
	end_trace();
	assert_read("a block is repeated", 5, 0);

	begin_trace();
	append(&file, "a line of the command's, with augB in it\n", 41);
	add_calls(0);
	end_trace();
	assert_read("no record that was read is affected", 5, 0);

	begin_trace();
	add_calls(0);
	end_trace();
	append(&file, "x", 1);
	assert_read("goes on after the recording's end", 5, 0);
}

static void false_sizes_are_refused(UNUSED void **state)
{
	static const u32 sizes[][2] = { { UINT32_MAX, 1 }, { 0, BLOCK_SIZE_MAX + 1 }, { 0, 1 } };

	for (size_t i = 0; i < ARRAY_SIZE(sizes); i++) {
		begin_trace();
		add_header((struct block_header){ .kind = BLOCK_RECORDS,
						  .stored_size = sizes[i][0],
						  .packed_size = sizes[i][1] });
		add_calls(0);
		end_trace();
		assert_read(i < 2 ? "the limit of 65 MiB" : "does not decompress", 5, 0);
	}
}

static size_t largest_allocation;

/* ASan calls it. */
void __sanitizer_malloc_hook(const volatile void *memory, size_t size);
void __sanitizer_malloc_hook(UNUSED const volatile void *memory, size_t size)
{
	if (size > largest_allocation)
		largest_allocation = size;
}

static void a_block_gets_no_more_memory_than_its_limit(UNUSED void **state)
{
	begin_trace();
	add_header((struct block_header){ .kind = BLOCK_RECORDS, .packed_size = BLOCK_SIZE_MAX });
	add_calls(0);
	end_trace();
	assert_read("does not decompress", 5, 0);
	assert_in_range(largest_allocation, BLOCK_SIZE_MAX, BLOCK_SIZE_MAX + UNPACK_PADDING);
}

static void records_out_of_place_are_refused(UNUSED void **state)
{
	struct record_tally tally = { .head = { sizeof(tally), RECORD_TALLY, 0, ORIGIN } };

	begin_file(1);
	add_calls(0);
	end_trace();
	assert_read("a malformed record", 0, 0);

	begin_trace();
	add_alone(&tally);
	add_calls(0);
	end_trace();
	assert_read("a malformed record, and 0 calls and 1 other", 5, 0);

	begin_trace();
	add_block(BLOCK_RECORDS, new_trace());
	add_calls(0);
	end_trace();
	assert_read("what follows cannot be decoded", 0, 0);
}

static void a_newer_writer_is_named(UNUSED void **state)
{
	struct bytes start = new_trace();

	begin_file(2);
	assert_read("version 2 of the recording format", 0, 0);

	((struct record_start *)start.data)->native_abi = ABI_COUNT;
	begin_file(1);
	add_block(BLOCK_RECORDS, start);
	add_calls(0);
	end_trace();
	assert_read("an architecture that this augtrace does not know", 0, 0);
}

static void unknown_blocks_chunks_and_records_are_passed_over(UNUSED void **state)
{
	struct built_call built = { .call = numbered_call("close", 1, 0) };
	struct record_gap unknown = { { sizeof(unknown), 999, 0, ORIGIN }, 0 };
	const char *line = "     1.000 ( 0.001 ms): test/7 close(fd: 1) = 0\n";
	struct bytes copy = { 0 };
	struct replayed replayed;

	add_chunk(&built, (struct chunk){ .key = 1, .size = 3, .kind = 200 }, "new");
	begin_trace();
	add_block(77, new_trace());
	add_alone(&unknown);
	add_alone(&built);
	end_trace();
	replayed = replay(file, RECORD("-i", "in"));
	assert_string_equal(replayed.message, "");
	append(&copy, replayed.output.data, replayed.output.size);
	for (int i = 0; i < 2; i++) {
		replayed = READ(i ? copy : file);
		assert_int_equal(replayed.err, 0);
		assert_string_equal(replayed.output.data, line);
		assert_complaint(replayed.message, "warning: 1 records of kinds");
	}
	free(copy.data);
}

static void other_files_are_named(UNUSED void **state)
{
	static const char *const files[][2] = {
		{ "PERFILE2h", "a perf.data file" },
		{ "\037\213\010", "compressed with gzip" },
		{ "\3757zXZ", "compressed with xz" },
		{ "\177ELF\002", "a program" },
		{ "execve(\"/bin/ls\", [\"ls\"], 0x7ffd /* 9 vars */) = 0\n", "strace's text" },
		{ "41 10:15:02 close(3)        = 0 <0.000011>\r\n", "strace's text" },
		{ "     0.731 ( 0.008 ms): cat/4121 close(fd: 3) = 0\n",
		  "text output of augtrace" },
		{ "         ? (         ): db/9 pause() ...\n", "text output of augtrace" },
		{ "{\"type\":\"start\",\"version\":1}\n", "augtrace's JSON" },
		{ "\n\052\120\001\150\003", "a Perfetto trace" },
		{ "\211AUG\r\r\n\032\r\n\001", "converted its line ends" },
		{ "\211AUG\r\n\032\r\n\001", "converted its line ends" },
		{ "\211AUG\n\032\n\001", "converted its line ends" },
		{ "\357\277\275AUG\r\n\032\n", "converted its encoding" },
		{ "\nDear reader,\n", "in is not a recording" },
	};

	for (size_t i = 0; i < ARRAY_SIZE(files); i++) {
		file.size = 0;
		append(&file, files[i][0], strlen(files[i][0]));
		assert_read(files[i][1], 0, 0);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_cut_anywhere_keeps_the_whole_blocks),
		cmocka_unit_test(a_flipped_bit_anywhere_costs_only_its_block),
		cmocka_unit_test(blocks_out_of_place_are_noticed),
		cmocka_unit_test(false_sizes_are_refused),
		cmocka_unit_test(a_block_gets_no_more_memory_than_its_limit),
		cmocka_unit_test(records_out_of_place_are_refused),
		cmocka_unit_test(a_newer_writer_is_named),
		cmocka_unit_test(unknown_blocks_chunks_and_records_are_passed_over),
		cmocka_unit_test(other_files_are_named),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
