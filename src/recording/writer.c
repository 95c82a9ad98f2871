#include "recording/writer.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/memory.h"
#include "recording/packing.h"

/* Larger blocks compress no better, and a cut or a flipped bit costs a whole one. */
#define BLOCK_FULL ((size_t)64 * 1024)
/* All that kill -9 can lose, besides what has not come through the merge yet. */
#define BLOCK_AGE_MAX (250 * MILLISECOND)
/* zlib's default. */
#define MEMORY_LEVEL 8

struct block_writer {
	struct sink *sink;
	/* Without and with the records of the open block. */
	struct record_counts written, added;
	u64 opened;
	u8 *packed;
	size_t size, capacity;
	z_stream deflater;
	struct history history;
};

static void *open_recording(UNUSED const struct options *options, struct sink *sink)
{
	struct block_writer *writer = must_calloc(1, sizeof(*writer));
	struct file_header header = { .version = RECORDING_VERSION };

	memcpy(header.magic, RECORDING_MAGIC, sizeof(header.magic));
	header.checksum = HEADER_CHECKSUM(&header);
	writer->sink = sink;
	if (deflateInit2(&writer->deflater, Z_BEST_SPEED, Z_DEFLATED, RAW_DEFLATE, MEMORY_LEVEL,
			 Z_DEFAULT_STRATEGY) != Z_OK)
		sink->error = ENOMEM;
	sink->cursor =
		mempcpy(sink_reserve(sink, sink->cursor, sizeof(header)), &header, sizeof(header));
	sink_flush(sink);
	return writer;
}

static void close_recording(void *output)
{
	struct block_writer *writer = output;

	deflateEnd(&writer->deflater);
	free(writer->packed);
	free(writer);
}

/* `room` is always enough. Returns how much of it was used. */
static size_t compress_block(struct block_writer *writer, u8 *to, size_t room)
{
	z_stream *deflater = &writer->deflater;

	deflateReset(deflater);
	deflater->next_in = writer->packed;
	deflater->avail_in = writer->size;
	deflater->next_out = to;
	deflater->avail_out = room;
	deflate(deflater, Z_FINISH);
	return room - deflater->avail_out;
}

static void write_block(struct block_writer *writer, enum block_kind kind)
{
	struct block_header header = { .marker = BLOCK_MARKER,
				       .kind = kind,
				       .packed_size = writer->size,
				       .before = writer->written };
	size_t stored_size = writer->size ? deflateBound(&writer->deflater, writer->size) : 0;
	struct sink *sink = writer->sink;
	char *at = sink_reserve(sink, sink->cursor, sizeof(header) + stored_size);
	u8 *stored = (u8 *)at + sizeof(header);

	if (writer->size)
		stored_size = compress_block(writer, stored, stored_size);
	header.stored_size = stored_size;
	header.stored_checksum = checksum_of(stored, stored_size);
	header.checksum = HEADER_CHECKSUM(&header);
	sink->cursor = (char *)mempcpy(at, &header, sizeof(header)) + stored_size;
	sink_flush(sink);

	writer->written = writer->added;
	writer->size = 0;
	history_clear(&writer->history);
}

static void add_record(void *output, const struct record *record)
{
	struct block_writer *writer = output;
	size_t needed = BLOCK_FULL + PACKED_SIZE_MAX(record->size);

	if (record->size > RECORD_SIZE_MAX) {
		writer->sink->error = EMSGSIZE;
		return;
	}
	if (needed > writer->capacity) {
		writer->packed = must_reallocarray(writer->packed, needed, 1);
		writer->capacity = needed;
	}
	if (!writer->size)
		writer->opened = clock_ns(CLOCK_MONOTONIC);
	writer->size = pack_record(&writer->history, record, writer->packed + writer->size) -
		       writer->packed;
	count_record(&writer->added, record);
	/* Damage to the block that holds the start costs every call, so that block is kept small.
	 */
	if (writer->size >= BLOCK_FULL || record->type == RECORD_START)
		write_block(writer, BLOCK_RECORDS);
}

static void add_start(void *output, const struct record_start *start)
{
	add_record(output, &start->head);
}

static void add_event(void *output, const struct event *event)
{
	add_record(output, event->record);
}

static void write_if_old(void *output)
{
	struct block_writer *writer = output;

	if (writer->size && clock_ns(CLOCK_MONOTONIC) - writer->opened >= BLOCK_AGE_MAX)
		write_block(writer, BLOCK_RECORDS);
}

static void write_end(void *output)
{
	struct block_writer *writer = output;

	if (writer->size)
		write_block(writer, BLOCK_RECORDS);
	write_block(writer, BLOCK_END);
}

const struct output_type recording_output = {
	.content = SINK_PRIVATE,
	.open = open_recording,
	.begin = add_start,
	.event = add_event,
	.record = add_record,
	.pause = write_if_old,
	.end = write_end,
	.close = close_recording,
};
