/* Sorts the chunks of a call that has so many that a walk for each value would take seconds. */
#include <stdlib.h>

#include "base/table.h"
#include "decode/chunks.h"

static const struct chunk *chunk_of(const struct decoder *decoder, u32 offset)
{
	return (const struct chunk *)(decoder->chunks + offset);
}

static int compare_chunks(const struct chunk *a, const struct chunk *b)
{
	return COMPARE(a->kind, b->kind) ?: COMPARE(a->phase, b->phase) ?: COMPARE(a->key, b->key);
}

static int compare_entries(const void *left, const void *right, void *decoder)
{
	const struct index_entry *a = left, *b = right;

	return compare_chunks(chunk_of(decoder, a->chunk), chunk_of(decoder, b->chunk)) ?:
		       COMPARE(a->chunk, b->chunk);
}

static bool are_alike(const struct chunk *a, const struct chunk *b)
{
	return a->kind == b->kind && a->phase == b->phase;
}

static void index_build(struct decoder *decoder)
{
	struct index_entry *entries = decoder->index;
	size_t count = 0;

	for (const struct chunk *chunk = chunk_at(decoder->chunks, decoder->chunks_end);
	     chunk && count < INDEX_ENTRIES_MAX; chunk = chunk_after(chunk, decoder->chunks_end)) {
		u32 offset = (const u8 *)chunk - decoder->chunks;

		entries[count++] = (struct index_entry){ offset, offset };
	}
	qsort_r(entries, count, sizeof(*entries), compare_entries, decoder);
	for (size_t i = 1; i < count; i++) {
		const struct chunk *chunk = chunk_of(decoder, entries[i].chunk);
		const struct chunk *farthest = chunk_of(decoder, entries[i - 1].farthest);

		if (are_alike(chunk, farthest) &&
		    farthest->key + farthest->size > chunk->key + chunk->size)
			entries[i].farthest = entries[i - 1].farthest;
	}
	decoder->index_size = count;
	decoder->indexed_record = decoder->records_seen;
}

/* The last entry of this kind and phase whose key is at most the wanted one, or NULL. */
static const struct index_entry *entry_up_to(struct decoder *decoder, const struct chunk *wanted)
{
	size_t low = 0, high;

	if (decoder->indexed_record != decoder->records_seen)
		index_build(decoder);
	for (high = decoder->index_size; low < high;) {
		size_t middle = low + (high - low) / 2;

		if (compare_chunks(chunk_of(decoder, decoder->index[middle].chunk), wanted) <= 0)
			low = middle + 1;
		else
			high = middle;
	}
	return low && are_alike(chunk_of(decoder, decoder->index[low - 1].chunk), wanted) ?
		       &decoder->index[low - 1] :
		       NULL;
}

const struct chunk *index_find(struct decoder *decoder, enum chunk_kind kind, enum phase phase,
			       u64 key)
{
	const struct index_entry *entry =
		entry_up_to(decoder, &(struct chunk){ .key = key, .kind = kind, .phase = phase });
	const struct chunk *chunk = entry ? chunk_of(decoder, entry->chunk) : NULL;

	return chunk && chunk->key == key ? chunk : NULL;
}

const struct chunk *index_memory(struct decoder *decoder, enum phase phase, u64 address)
{
	const struct index_entry *entry = entry_up_to(
		decoder, &(struct chunk){ .key = address, .kind = CHUNK_MEMORY, .phase = phase });

	return entry ? chunk_of(decoder, entry->farthest) : NULL;
}
