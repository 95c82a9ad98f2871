/*
 * Packs a record as its difference from an earlier one in the same block. That leaves zlib a few
 * bytes a call, and zlib is the slow part both ways.
 */
#ifndef AUGTRACE_RECORDING_PACKING_H
#define AUGTRACE_RECORDING_PACKING_H

#include "recording/format.h"

#define MODELS 255
#define MODEL_SIZE 4096
/* In place of a model's number: the record follows as it is. */
#define VERBATIM 255
/* These words of a record are packed as numbers, and the rest as bytes. */
#define NUMBER_WORDS 15
#define TIME_WORD 1
#define ENTERED_WORD 5

/* A record never takes more than this when it is packed. */
#define PACKED_SIZE_MAX(size) ((size) + MODEL_SIZE)
/* unpack_record() looks at up to this many bytes past its end, which must be zeroes. */
#define UNPACK_PADDING (2 * NUMBER_WORDS)

union model {
	struct record head;
	u64 words[MODEL_SIZE / sizeof(u64)];
};

/* Packing and unpacking keep it alike. */
struct history {
	u64 time;
	union model models[MODELS];
};

/* At the start of each block. */
static inline void history_clear(struct history *history)
{
	history->time = 0;
	for (int i = 0; i < MODELS; i++)
		history->models[i].words[0] = 0;
}

/* Returns the end of what it wrote. */
u8 *pack_record(struct history *history, const struct record *record, u8 *at);

struct unpacker {
	const u8 *at, *end;
	/* Holds a verbatim record, aligned. The owner frees it. */
	struct record *verbatim;
	struct history history;
};

/* While `at` is before `end`. Returns a record that lasts until the next call, or NULL for junk. */
const struct record *unpack_record(struct unpacker *unpacker);

#endif
