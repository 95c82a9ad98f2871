/* Replays of files, which are mended or built so that the search gets past checksums and zlib. */
#include <stdlib.h>

#include "base/memory.h"
#include "harness.h"
#include "recording/format.h"
#include "recording_input.h"
#include "session/replay.h"

static void mend_checksums(u8 *file, size_t size)
{
	struct file_header header;
	struct block_header block;

	if (size < sizeof(header))
		return;
	memcpy(&header, file, sizeof(header));
	header.checksum = HEADER_CHECKSUM(&header);
	memcpy(file, &header, sizeof(header));
	for (size_t at = sizeof(header); size - at >= sizeof(block);) {
		struct view stored;

		memcpy(&block, file + at, sizeof(block));
		stored = view_slice((struct view){ file, size }, at + sizeof(block),
				    block.stored_size);
		block.stored_checksum = checksum_of(stored.data, stored.size);
		block.checksum = HEADER_CHECKSUM(&block);
		memcpy(file + at, &block, sizeof(block));
		at += sizeof(block) + stored.size;
	}
}

/* A file up to the bytes of its block, which deflate holds as they are. */
struct wrapping {
	struct file_header header;
	struct block_header block;
	u8 is_last;
	u16 length, complement;
} __attribute__((packed));

static u8 *wrap(u8 *file, u16 size)
{
	struct wrapping wrapping = {
		.header.version = RECORDING_VERSION,
		.block = { .marker = BLOCK_MARKER,
			   .kind = BLOCK_RECORDS,
			   .packed_size = size,
			   .stored_size =
				   size + sizeof(wrapping) - offsetof(struct wrapping, is_last) },
		.is_last = true,
		.length = size,
		.complement = ~size,
	};

	memcpy(wrapping.header.magic, RECORDING_MAGIC, RECORDING_MAGIC_SIZE);
	return mempcpy(file, &wrapping, sizeof(wrapping));
}

int LLVMFuzzerTestOneInput(const u8 *data, size_t size)
{
	const struct options *options =
		size > RECORDING_HEAD_SIZE ? options_of_mode(data[0]) : NULL;
	size_t said;
	u8 *bytes, *end;
	FILE *file;
	int err;

	if (!options || data[1] >= LAYERS || size > UINT16_MAX)
		return 0;
	size -= RECORDING_HEAD_SIZE;
	bytes = must_calloc(1, sizeof(struct wrapping) + size);
	end = mempcpy(data[1] == LAYER_PACKED ? wrap(bytes, size) : bytes,
		      data + RECORDING_HEAD_SIZE, size);
	if (data[1] != LAYER_FILE)
		mend_checksums(bytes, end - bytes);

	file = must_exist(fmemopen(bytes, end - bytes, "r"));
	err = replay_stream(options, file, "input");
	fclose(file);
	free(bytes);
	said = check_messages();
	require(!err || said, "a replay that fails says why");
	check_output(options);
	return 0;
}
