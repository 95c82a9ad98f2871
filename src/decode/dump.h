/* For --dump: all the data that a call read or wrote, beyond what its arguments show. */
#ifndef AUGTRACE_DECODE_DUMP_H
#define AUGTRACE_DECODE_DUMP_H

#include "decode/event.h"

/* A place in an array. `array` is NULL where there is none. */
struct element {
	const struct value *array;
	u32 index;
};

struct dumped_buffer {
	/* What was captured of its `length` bytes. */
	struct view data;
	u64 length;
	/* Among the buffers of a vector, and among the messages of a batch. */
	struct element in_vector, in_batch;
};

/* How many elements of the array come before `limit`, which may be NULL. */
u32 count_elements(const struct value *array, const struct value *limit);

/* The decoder calls these before a call's arguments, for each buffer among them, and afterwards. */
void dump_begin(struct decoder *decoder, const struct row *row, const u64 *registers);
void dump_add(struct decoder *decoder, u64 address, u64 length, bool is_output);
void dump_end(struct decoder *decoder);

#endif
