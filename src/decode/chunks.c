/* Finds memory and fds in a call's chunks. This is the only code that walks them. */
#include "decode/state.h"

struct search {
	const u8 *at, *stop;
	bool wrapped;
};

static struct search search_from(const struct decoder *decoder, const u8 *start)
{
	return (struct search){ start, decoder->chunks_end, start == decoder->chunks };
}

/* Visits each chunk once, from the cursor round to the cursor. */
static const struct chunk *search_next(const struct decoder *decoder, struct search *search)
{
	for (;;) {
		const struct chunk *chunk = (const struct chunk *)search->at;
		size_t left = search->stop - search->at;

		if (left >= sizeof(*chunk) && chunk->size <= left - sizeof(*chunk)) {
			size_t size = sizeof(*chunk) + RECORD_ALIGN(chunk->size);

			search->at += size < left ? size : left;
			return chunk;
		}
		if (search->wrapped)
			return NULL;
		*search = (struct search){ decoder->chunks, decoder->cursor, true };
	}
}

static struct view chunk_bytes(const struct chunk *chunk)
{
	return (struct view){ (const u8 *)(chunk + 1), chunk->size };
}

struct view chunk_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase, u64 key)
{
	struct search search = search_from(decoder, decoder->cursor);
	const struct chunk *chunk;

	while ((chunk = search_next(decoder, &search))) {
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
	struct search search = search_from(decoder, decoder->cursor);
	struct view best = { 0 };
	const struct chunk *chunk;

	while ((chunk = search_next(decoder, &search))) {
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
	struct search search = search_from(decoder, decoder->chunks);
	const struct chunk *chunk;

	while ((chunk = search_next(decoder, &search)))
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
