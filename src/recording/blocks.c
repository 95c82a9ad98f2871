#include "recording/blocks.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/message.h"
#include "recording/foreign.h"
#include "recording/packing.h"

static size_t take(struct blocks *blocks, void *to, size_t size)
{
	size_t taken = fread(to, 1, size, blocks->file);

	blocks->position += taken;
	if (taken < size && ferror(blocks->file))
		blocks->error = errno;
	return taken;
}

int blocks_open(struct blocks *blocks, FILE *file, const char *name)
{
	char start[FOREIGN_SAMPLE_SIZE + 1] = "";
	struct file_header header;
	size_t size;

	*blocks = (struct blocks){ .file = file };
	size = take(blocks, start, sizeof(header));
	memcpy(&header, start, sizeof(header));
	if (blocks->error)
		return fail("cannot read %s: %m; give -i a recording", name);
	if (!size || memcmp(header.magic, RECORDING_MAGIC,
			    size < sizeof(header.magic) ? size : sizeof(header.magic)) != 0) {
		size += take(blocks, start + size, FOREIGN_SAMPLE_SIZE - size);
		return refuse_foreign_file(name, start, size);
	}
	if (size < sizeof(header))
		return fail("%s is cut short within its header; use another copy", name);
	if (header.checksum != HEADER_CHECKSUM(&header) || !header.version)
		return fail("%s is a recording with a damaged header; use another copy", name);
	if (header.version > RECORDING_VERSION)
		return fail(
			"%s has version %u of the recording format, and this augtrace reads up to version %d; use a newer augtrace",
			name, header.version, RECORDING_VERSION);
	if (inflateInit2(&blocks->inflater, RAW_DEFLATE) != Z_OK)
		return fail("out of memory; free some, or raise ulimit -v");
	return 0;
}

void blocks_close(struct blocks *blocks)
{
	inflateEnd(&blocks->inflater);
	free(blocks->stored);
	free(blocks->packed);
}

void blocks_note_damage(struct blocks *blocks, const char *what)
{
	if (blocks->damage)
		return;
	blocks->damage = what;
	blocks->damage_offset = blocks->offset;
}

static bool find_header(struct blocks *blocks)
{
	struct block_header *header = &blocks->header;
	u8 *bytes = (u8 *)header;
	size_t kept = 0;

	for (;;) {
		const u8 *next;

		blocks->offset = blocks->position - kept;
		if (take(blocks, bytes + kept, sizeof(*header) - kept) < sizeof(*header) - kept)
			return false;
		if (header->marker == BLOCK_MARKER && header->checksum == HEADER_CHECKSUM(header))
			return true;
		blocks_note_damage(blocks, "no intact block starts there");
		next = memchr(bytes + 1, (u8)BLOCK_MARKER, sizeof(*header) - 1);
		kept = next ? (size_t)(bytes + sizeof(*header) - next) : 0;
		memmove(bytes, bytes + sizeof(*header) - kept, kept);
	}
}

/* It never shrinks: a buffer that followed each block's size would slowly fragment the heap. */
static void make_room(u8 **buffer, size_t *room, size_t size)
{
	if (size <= *room)
		return;
	*buffer = must_reallocarray(*buffer, size, 1);
	*room = size;
}

static bool expand(struct blocks *blocks)
{
	const struct block_header *header = &blocks->header;
	z_stream *inflater = &blocks->inflater;
	u32 size = header->packed_size;

	make_room(&blocks->packed, &blocks->packed_room, size + UNPACK_PADDING);
	memset(blocks->packed + size, 0, UNPACK_PADDING);
	inflateReset(inflater);
	inflater->next_in = blocks->stored;
	inflater->avail_in = header->stored_size;
	inflater->next_out = blocks->packed;
	inflater->avail_out = size;
	return inflate(inflater, Z_FINISH) == Z_STREAM_END && !inflater->avail_out;
}

bool blocks_next(struct blocks *blocks)
{
	const struct block_header *header = &blocks->header;

	while (find_header(blocks)) {
		if (header->stored_size > BLOCK_SIZE_MAX || header->packed_size > BLOCK_SIZE_MAX) {
			blocks_note_damage(blocks, "a block claims more than the limit of 65 MiB");
			continue;
		}
		make_room(&blocks->stored, &blocks->stored_room, header->stored_size + 1);
		if (take(blocks, blocks->stored, header->stored_size) < header->stored_size)
			return false;
		if (checksum_of(blocks->stored, header->stored_size) != header->stored_checksum)
			blocks_note_damage(blocks, "a block fails its checksum");
		else if (header->kind == BLOCK_RECORDS && !expand(blocks))
			blocks_note_damage(blocks, "a block does not decompress to its size");
		else if (header->kind == BLOCK_RECORDS || header->kind == BLOCK_END)
			return true;
	}
	return false;
}
