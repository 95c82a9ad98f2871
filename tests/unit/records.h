/* Records built by hand. */
#ifndef AUGTRACE_TESTS_RECORDS_H
#define AUGTRACE_TESTS_RECORDS_H

#include "record.h"
#include "said.h"

struct built_call {
	struct record_call call;
	u8 chunks[4096];
};

static inline struct chunk *add_chunk(struct built_call *built, struct chunk head,
				      const void *bytes)
{
	struct chunk *chunk = (struct chunk *)((u8 *)built + built->call.head.size);

	built->call.head.size += sizeof(head) + RECORD_ALIGN(head.size);
	assert_in_range(built->call.head.size, 0, sizeof(*built));
	*chunk = head;
	memcpy(chunk + 1, bytes, head.size);
	return chunk;
}

/* Without a NUL. */
static inline struct chunk *add_text(struct built_call *built, enum phase phase, u64 address,
				     const char *text)
{
	return add_chunk(built, (struct chunk){ address, strlen(text), CHUNK_MEMORY, phase, 0 },
			 text);
}

/* A generator of our own, so that a seed means the same everywhere. */
static inline u64 next_random(u64 *state)
{
	*state ^= *state << 13;
	*state ^= *state >> 7;
	return *state ^= *state << 17;
}

#endif
