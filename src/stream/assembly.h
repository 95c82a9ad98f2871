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

/* A chunk that continues the one before it is merged with that. */
void assembly_add_chunk(struct assembly *assembly, const struct chunk *chunk);
void assembly_add_chunks_of(struct assembly *assembly, const struct record_call *call);

/* The chunks so far, under a copy of `header`. Valid until the assembly changes. */
struct record_call *assembly_finish(struct assembly *assembly, const struct record_call *header);

void assembly_clear(struct assembly *assembly);

#endif
