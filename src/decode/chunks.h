/* What chunks.c and chunk_index.c share. No other code walks a call's chunks. */
#ifndef AUGTRACE_DECODE_CHUNKS_H
#define AUGTRACE_DECODE_CHUNKS_H

#include "decode/state.h"

/* The chunk at `at`, or NULL unless a whole one lies between there and `stop`. */
HOT_INLINE const struct chunk *chunk_at(const u8 *at, const u8 *stop)
{
	const struct chunk *chunk = (const struct chunk *)at;
	ptrdiff_t left = stop - at - (ptrdiff_t)sizeof(*chunk);

	return left >= 0 && chunk->size <= (size_t)left ? chunk : NULL;
}

/* Records are a multiple of 8 bytes long, so the padding is within them too. */
HOT_INLINE const struct chunk *chunk_after(const struct chunk *chunk, const u8 *stop)
{
	return chunk_at((const u8 *)(chunk + 1) + RECORD_ALIGN(chunk->size), stop);
}

/* NULL if there is none. */
const struct chunk *index_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase,
			       u64 key);
/* Of the memory that begins at or below `address`, the chunk that reaches farthest; or NULL. */
const struct chunk *index_memory(struct decoder *decoder, enum phase phase, u64 address);

#endif
