/* A call's record, put together chunk by chunk. */
#ifndef AUGTRACE_STREAM_ASSEMBLY_H
#define AUGTRACE_STREAM_ASSEMBLY_H

#include "record.h"

/* All zeroes is an empty one. */
struct assembly {
	u8 *bytes;
	/* Of the chunks, which follow room for the header. */
	size_t size, capacity, last_chunk;
};

/* For records that were made here, and can be trusted. NULL gives the first, and ends them. */
static inline const struct chunk *next_chunk(const struct record_call *call,
					     const struct chunk *chunk)
{
	const u8 *next = chunk ? (const u8 *)(chunk + 1) + RECORD_ALIGN(chunk->size) :
				 (const u8 *)(call + 1);

	return next < (const u8 *)call + call->head.size ? (const void *)next : NULL;
}

static inline const struct chunk *find_chunk(const struct record_call *call, enum chunk_kind kind)
{
	const struct chunk *chunk = next_chunk(call, NULL);

	while (chunk && chunk->kind != kind)
		chunk = next_chunk(call, chunk);
	return chunk;
}

/* A chunk that continues the one before it is merged with that. */
void assembly_add_chunk(struct assembly *assembly, const struct chunk *chunk);
void assembly_add_chunks_of(struct assembly *assembly, const struct record_call *call);

/* The chunks so far, under a copy of `header`. Valid until the assembly changes. */
struct record_call *assembly_finish(struct assembly *assembly, const struct record_call *header);

/* The same for a call that the join has yet to see, and so must still tell of its fragments. */
struct record_call *assembly_finish_unjoined(struct assembly *assembly,
					     const struct record_call *header);

void assembly_clear(struct assembly *assembly);

#endif
