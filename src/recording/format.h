/*
 * The file format of recordings, which docs/recordings.md describes. It is released: what one
 * version wrote, every later one reads.
 */
#ifndef AUGTRACE_RECORDING_FORMAT_H
#define AUGTRACE_RECORDING_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <zlib.h>

#include "record.h"

/* A copy that loses the eighth bit, or converts line ends either way, changes these bytes. */
#define RECORDING_MAGIC "\211AUG\r\n\032\n"
#define RECORDING_MAGIC_SIZE 8
#define RECORDING_VERSION 1

/* The same in every version, so that a newer file can be told from a damaged one. */
struct file_header {
	u8 magic[RECORDING_MAGIC_SIZE];
	u32 version;
	u32 checksum;
};

/* "augB" */
#define BLOCK_MARKER 0x42677561

/* A reader steps over a block of any other kind. */
enum block_kind { BLOCK_RECORDS = 1, BLOCK_END };

struct record_counts {
	u64 calls, others;
	/* The start and the descriptions, without which later records cannot be decoded. */
	u64 essentials;
};

/* Followed by `stored_size` bytes: `packed_size` bytes of packed records, deflated. */
struct block_header {
	u32 marker;
	u32 kind;
	u32 stored_size, packed_size;
	/* Of all earlier blocks, so that a reader knows what it missed. */
	struct record_counts before;
	u32 stored_checksum;
	u32 checksum;
};

/* For zlib: a bare deflate stream, since the block has a checksum of its own. */
#define RAW_DEFLATE (-MAX_WBITS)

#define MEBIBYTE (1024 * 1024)
/* Set by the kernel's symbol table, which some tracepoints need. */
#define RECORD_SIZE_MAX (64 * MEBIBYTE)
/* For both of a block's sizes. */
#define BLOCK_SIZE_MAX (65 * MEBIBYTE)
/* For all of them together, since the decoder keeps them. */
#define ESSENTIALS_SIZE_MAX (128 * MEBIBYTE)

static inline u32 checksum_of(const void *bytes, size_t size)
{
	return crc32(0, bytes, size);
}

/* Both headers end in the checksum of the rest. */
#define HEADER_CHECKSUM(header) checksum_of(header, sizeof(*(header)) - sizeof(u32))

static inline bool record_is_essential(const struct record *record)
{
	return record->type == RECORD_START || record_is_description(record);
}

static inline void count_record(struct record_counts *counts, const struct record *record)
{
	if (record->type == RECORD_CALL)
		counts->calls++;
	else if (record_is_essential(record))
		counts->essentials++;
	else
		counts->others++;
}

#endif
