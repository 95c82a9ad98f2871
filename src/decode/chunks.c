/* Finds memory and fds in a call's chunks. This is the only code that walks them. */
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

static struct view chunk_bytes(const struct chunk *chunk)
{
	return (struct view){ (const u8 *)(chunk + 1), chunk->size };
}

struct view chunk_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase, u64 key)
{
	for (const struct chunk *chunk = search_start(decoder); chunk;
	     chunk = search_next(decoder, chunk)) {
		if (chunk->key == key && chunk->kind == kind && chunk->phase == phase) {
			decoder->cursor = (const u8 *)chunk;
			return chunk_bytes(chunk);
		}
	}
	return (struct view){ 0 };
}

/* The longest run of bytes at `address`. A `wanted` of 0 asks for a string. */
static struct view memory_in(struct decoder *decoder, enum phase phase, u64 address, size_t wanted)
{
	struct view best = { 0 };

	for (const struct chunk *chunk = search_start(decoder); chunk;
	     chunk = search_next(decoder, chunk)) {
		struct view bytes;

		if (address - chunk->key >= chunk->size || chunk->kind != CHUNK_MEMORY ||
		    chunk->phase != phase)
			continue;
		bytes = view_slice(chunk_bytes(chunk), address - chunk->key, SIZE_MAX);
		if (wanted ? bytes.size >= wanted : !!memchr(bytes.data, '\0', bytes.size)) {
			decoder->cursor = (const u8 *)chunk;
			return bytes;
		}
		if (bytes.size > best.size)
			best = bytes;
	}
	return best;
}

bool was_overwritten(const struct decoder *decoder, u64 address, size_t size)
{
	for (const struct chunk *chunk = search_start(decoder); chunk;
	     chunk = search_next(decoder, chunk))
		if (chunk->kind == CHUNK_MEMORY && chunk->phase == PHASE_EXIT &&
		    (chunk->key - address < size || address - chunk->key < chunk->size))
			return true;
	return false;
}

struct view decoder_memory(struct decoder *decoder, u64 address, size_t wanted, bool is_output)
{
	struct view early, late;

	if (decoder->uses_image || is_output)
		return memory_in(decoder, is_output ? PHASE_EXIT : PHASE_IMAGE, address, wanted);
	early = memory_in(decoder, PHASE_ENTRY, address, wanted);
	if (early.size && early.size >= wanted)
		return early;
	late = memory_in(decoder, PHASE_LATE, address, wanted);
	if (wanted)
		late = view_slice(late, 0, wanted);
	return late.size > early.size && !was_overwritten(decoder, address, late.size) ? late :
											 early;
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
