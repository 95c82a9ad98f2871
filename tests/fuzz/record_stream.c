#include "record_stream.h"

#include <stdlib.h>

#include "base/memory.h"
#include "session/pipeline.h"

#define GROWTH_MAX 64
#define SYSCALL_NUMBERS 480

/* That of the record at `at`, cut to fit; 0 if there is none. */
static size_t record_size_at(struct view input, size_t at)
{
	size_t size = view_slice(input, at, view_number(input, at, sizeof(u32))).size & ~7u;

	return size < sizeof(struct record) ? 0 : size;
}

/* As the reader has it: only descriptions come before the one start. */
static bool is_in_place(const struct record *record, bool *has_start)
{
	const struct record_start *start = (const void *)record;

	if (record->type != RECORD_START)
		return *has_start || record_is_description(record);
	if (*has_start || record->size < sizeof(*start) || start->native_abi >= ABI_COUNT)
		return false;
	return *has_start = true;
}

/* A live trace makes these for the totals alone. */
static bool can_occur(const struct options *options, enum record_type type)
{
	if (type == RECORD_TALLY || type == RECORD_INTERVAL)
		return !options->recording.records;
	return type != RECORD_FRAGMENT && type != RECORD_MAPPING;
}

void present_stream(const struct options *options, struct view input)
{
	bool has_start = false, wants_more = true;
	struct pipeline *pipeline;
	struct sink sink;

	require(!pipeline_open_sink(options, &sink), "the output opens");
	pipeline = pipeline_new(options, &sink);
	for (size_t at = STREAM_HEAD_SIZE, size; wants_more && (size = record_size_at(input, at));
	     at += size) {
		/* A block of its own, so that ASan sees a read past it, or after its time. */
		struct record *record = memcpy(must_calloc(1, size), input.data + at, size);

		record->size = size;
		if (can_occur(options, record->type) && is_in_place(record, &has_start))
			wants_more = pipeline_take(pipeline, record);
		free(record);
	}
	pipeline_finish(pipeline);
	pipeline_free(pipeline);
	require(!sink_close(&sink), "the output is written");
	check_output(options);
	check_messages();
}

/* Bytes within a record that have a size of their own. All four are offsets into the input. */
struct part {
	size_t record, size_field, start, end;
};

/* Says yes to the Nth candidate once in N times, so that all are alike. */
static bool picks(unsigned int *seed, unsigned int *seen)
{
	return rand_r(seed) % ++*seen == 0;
}

static size_t pick_record(struct view input, unsigned int *seed)
{
	unsigned int seen = 0;
	size_t picked = 0;

	for (size_t at = STREAM_HEAD_SIZE, size; (size = record_size_at(input, at)); at += size) {
		bool is_start = view_number(input, at + sizeof(u32), sizeof(u16)) == RECORD_START;

		if ((!is_start || rand_r(seed) % 8 == 0) && picks(seed, &seen))
			picked = at;
	}
	return picked;
}

/* `input` ends with the record. */
static struct part part_after(struct view input, size_t record, size_t start, size_t size_field)
{
	size_t size = RECORD_ALIGN(view_number(input, size_field, sizeof(u32)));

	if (start > input.size)
		return (struct part){ 0 };
	return (struct part){ record, size_field, start,
			      start + view_slice(input, start, size).size };
}

static struct part pick_part(struct view input, size_t record, u16 type, unsigned int *seed)
{
	struct part part, picked = { 0 };
	size_t start = record + (type == RECORD_TRACEPOINT ? sizeof(struct record_tracepoint) :
							     sizeof(struct record_description));
	unsigned int seen = 0;

	if (type == RECORD_TRACEPOINT || record_is_description(&(struct record){ .type = type }))
		return part_after(input, record, start, start - sizeof(u32));
	for (size_t at = record + sizeof(struct record_call);
	     at + sizeof(struct chunk) <= input.size; at = part.end) {
		part = part_after(input, record, at + sizeof(struct chunk),
				  at + offsetof(struct chunk, size));
		if (picks(seed, &seen))
			picked = part;
	}
	return picked;
}

static void put_u32(u8 *at, u32 number)
{
	memcpy(at, &number, sizeof(number));
}

/* Returns the input's new size. */
static size_t resize_part(u8 *data, size_t size, struct part part)
{
	struct view input = { data, size };
	size_t old_span = part.end - part.start, record_size = record_size_at(input, part.record);
	size_t length = AT_MOST(view_number(input, part.size_field, sizeof(u32)), old_span), span;
	u8 *bytes = memcpy(must_calloc(1, old_span + GROWTH_MAX), data + part.start, length);

	length = LLVMFuzzerMutate(bytes, length, old_span + GROWTH_MAX);
	span = RECORD_ALIGN(length);
	memmove(data + part.start + span, data + part.end, size - part.end);
	memcpy(data + part.start, bytes, span);
	free(bytes);
	put_u32(data + part.size_field, length);
	put_u32(data + part.record, record_size + span - old_span);
	return size + span - old_span;
}

/* Keeps the size, and so whatever lies behind. */
static void overwrite(u8 *bytes, size_t size)
{
	if (size)
		LLVMFuzzerMutate(bytes, size, size);
}

size_t mutate_stream(u8 *data, size_t size, size_t room, unsigned int seed, u8 mode_count)
{
	struct view input = { data, size };
	size_t record = pick_record(input, &seed), record_size = record_size_at(input, record);
	u16 type = view_number(input, record + sizeof(u32), sizeof(u16));
	int choice = rand_r(&seed) % 16;
	struct part part;

	if (!record || choice == 0)
		return LLVMFuzzerMutate(data, size, room);
	part = pick_part(view_slice(input, 0, record + record_size), record, type, &seed);
	if (choice <= 2) {
		data[0] = rand_r(&seed) % mode_count;
	} else if (choice == 3 && size + record_size <= room) {
		memmove(data + record + record_size, data + record, size - record);
		size += record_size;
	} else if (choice == 4 && type == RECORD_CALL &&
		   record_size >= sizeof(struct record_call)) {
		put_u32(data + record + offsetof(struct record_call, number),
			rand_r(&seed) % SYSCALL_NUMBERS);
	} else if (choice <= 6) {
		overwrite(data + record + sizeof(u32), record_size - sizeof(u32));
	} else if (!part.record || (choice <= 9 && type == RECORD_CALL)) {
		overwrite(data + record + sizeof(u32),
			  AT_MOST(record_size, sizeof(struct record_call)) - sizeof(u32));
	} else if (choice <= 12 || size + GROWTH_MAX > room) {
		overwrite(data + part.start, part.end - part.start);
	} else {
		size = resize_part(data, size, part);
	}
	return size;
}
