/* Finds memory and fds in a call's chunks. */
#include "decode/chunks.h"

/* A search turns to the index after this many chunks, and sooner once the index is built. */
#define WALK_MAX (INDEX_ENTRIES_MAX / 1024)
#define WALK_SHORT 4

HOT_INLINE const struct chunk *search_start(const struct decoder *decoder)
{
	return chunk_at(decoder->cursor, decoder->chunks_end);
}

/* Visits each chunk once, from the cursor round to the cursor. */
HOT_INLINE const struct chunk *search_next(const struct decoder *decoder, const struct chunk *chunk)
{
	chunk = chunk_after(chunk, decoder->chunks_end) ?: (const struct chunk *)decoder->chunks;
	return (const u8 *)chunk == decoder->cursor ? NULL : chunk;
}

HOT_INLINE bool walk_is_long(const struct decoder *decoder, size_t steps)
{
	return steps > WALK_SHORT &&
	       (steps > WALK_MAX || decoder->indexed_record == decoder->records_seen);
}

/* The next search starts at this chunk. */
static struct view chunk_take(struct decoder *decoder, const struct chunk *chunk, size_t offset)
{
	decoder->cursor = (const u8 *)chunk;
	return (struct view){ (const u8 *)(chunk + 1) + offset, chunk->size - offset };
}

struct view chunk_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase, u64 key)
{
	const struct chunk *chunk = search_start(decoder);

	for (size_t steps = 0; chunk; chunk = search_next(decoder, chunk)) {
		if (chunk->key == key && chunk->kind == kind && chunk->phase == phase)
			break;
		if (walk_is_long(decoder, ++steps)) {
			chunk = index_find(decoder, kind, phase, key);
			break;
		}
	}
	return chunk ? chunk_take(decoder, chunk, 0) : (struct view){ 0 };
}

/* A `wanted` of 0 asks for a string. */
HOT_INLINE bool is_whole(struct view bytes, size_t wanted)
{
	return wanted ? bytes.size >= wanted : bytes.size && memchr(bytes.data, '\0', bytes.size);
}

struct view memory_in(struct decoder *decoder, enum phase phase, u64 address, size_t wanted)
{
	struct view best = { 0 };
	size_t steps = 0;

	for (const struct chunk *chunk = search_start(decoder); chunk;
	     chunk = search_next(decoder, chunk)) {
		u64 offset = address - chunk->key;

		if (offset < chunk->size && chunk->kind == CHUNK_MEMORY && chunk->phase == phase) {
			struct view bytes = { (const u8 *)(chunk + 1) + offset,
					      chunk->size - offset };

			if (is_whole(bytes, wanted))
				return chunk_take(decoder, chunk, offset);
			if (bytes.size > best.size)
				best = bytes;
		}
		if (walk_is_long(decoder, ++steps)) {
			chunk = index_memory(decoder, phase, address);
			return chunk && address - chunk->key < chunk->size ?
				       chunk_take(decoder, chunk, address - chunk->key) :
				       best;
		}
	}
	return best;
}

static bool overlaps(const struct chunk *chunk, u64 address, size_t size)
{
	return chunk->key - address < size || address - chunk->key < chunk->size;
}

bool was_overwritten(struct decoder *decoder, u64 address, size_t size)
{
	size_t steps = 0;

	for (const struct chunk *chunk = search_start(decoder); chunk;
	     chunk = search_next(decoder, chunk)) {
		if (chunk->kind == CHUNK_MEMORY && chunk->phase == PHASE_EXIT &&
		    overlaps(chunk, address, size))
			return true;
		if (walk_is_long(decoder, ++steps)) {
			chunk = index_memory(decoder, PHASE_EXIT, address + (size ? size - 1 : 0));
			return chunk && overlaps(chunk, address, size);
		}
	}
	return false;
}

struct view input_memory(struct decoder *decoder, u64 address, size_t wanted, bool *is_late)
{
	struct view early = memory_in(decoder, PHASE_ENTRY, address, wanted), late;

	/* A string that is whole nearly always ends where its chunk does. */
	if ((!wanted && early.size && !early.data[early.size - 1]) || is_whole(early, wanted))
		return early;
	late = memory_in(decoder, PHASE_LATE, address, wanted);
	if (wanted)
		late = view_slice(late, 0, wanted);
	/* A filter answers without running the call. A supervisor could have written anything. */
	if (decoder->call &&
	    (decoder->call->head.flags & (CALL_ANSWERED | CALL_HELD)) == CALL_ANSWERED)
		return late.size > early.size ? late : early;
	*is_late = late.size > early.size && !was_overwritten(decoder, address, late.size);
	return *is_late ? late : early;
}

struct view decoder_memory(struct decoder *decoder, u64 address, size_t wanted, bool is_output)
{
	bool is_late;

	if (decoder->uses_image || is_output)
		return memory_in(decoder, is_output ? PHASE_EXIT : PHASE_IMAGE, address, wanted);
	return input_memory(decoder, address, wanted, &is_late);
}

bool decoder_count(struct decoder *decoder, u64 address, u64 *count)
{
	struct view bytes = chunk_find(decoder, CHUNK_COUNT,
				       decoder->uses_image ? PHASE_IMAGE : PHASE_ENTRY, address);

	if (!bytes.data && !decoder->uses_image)
		bytes = chunk_find(decoder, CHUNK_COUNT, PHASE_LATE, address);
	*count = view_number(bytes, 0, sizeof(*count));
	return bytes.data;
}

bool decoder_signal_mask(struct decoder *decoder, u64 *set)
{
	struct view bytes = chunk_find(decoder, CHUNK_SIGNAL_MASK, PHASE_EXIT, 0);

	*set = view_number(bytes, 0, sizeof(*set));
	return bytes.size >= sizeof(*set);
}

const struct new_image *decoder_image(struct decoder *decoder)
{
	struct view bytes = chunk_find(decoder, CHUNK_IMAGE, PHASE_IMAGE, 0);
	const struct new_image *image = (const struct new_image *)bytes.data;

	return bytes.size >= sizeof(*image) && image->abi < ABI_COUNT ? image : NULL;
}

void decoder_use_image(struct decoder *decoder, bool on)
{
	decoder->uses_image = on;
}
