#include <string.h>

#include "base/varint.h"
#include "recording/packing.h"

/* Shorter runs would only break up the strings that zlib matches. */
#define KEPT_WORDS_MIN 2

static u8 *put_difference(u8 *at, u64 difference)
{
	return put_varint(at, difference << 1 ^ -(difference >> 63));
}

/*
 * Padding holds what was in the kernel's buffer before, perhaps of a call that a filter dropped.
 * `copy` need not be aligned.
 */
static void copy_clean(u8 *copy, const struct record *record)
{
	size_t offset = sizeof(struct record_call);

	memcpy(copy, record, record->size);
	if (!record_has_chunks(record) || record->size < offset)
		return;
	memset(copy + offsetof(struct record_call, slot), 0, sizeof(u16));
	while (record->size - offset >= sizeof(struct chunk)) {
		const struct chunk *chunk = (const void *)((const u8 *)record + offset);

		offset += sizeof(*chunk);
		if (chunk->size > record->size - offset)
			return;
		memset(copy + offset + chunk->size, 0, RECORD_ALIGN(chunk->size) - chunk->size);
		offset += RECORD_ALIGN(chunk->size);
	}
}

/* A call is most like its thread's last one of that name. Readers do not depend on this choice. */
static u8 choose_model(const struct record *record)
{
	const struct record_call *call = (const void *)record;
	const u32 between_threads = 37;

	if (record->type != RECORD_CALL || record->size < sizeof(*call))
		return (record->type + record->size) % MODELS;
	return (call->task.tid * between_threads + (u32)call->number) % MODELS;
}

static u8 *put_numbers(u8 *at, const union model *next, const union model *model, size_t count)
{
	u32 changed = 0;

	for (size_t i = 0; i < count; i++)
		changed |= (u32)(next->words[i] != model->words[i]) << i;
	at = put_varint(at, changed);
	for (; changed; changed &= changed - 1) {
		int i = __builtin_ctz(changed);

		at = put_difference(at, next->words[i] - model->words[i]);
	}
	return at;
}

static size_t count_same(const u64 *a, const u64 *b, size_t most)
{
	size_t count = 0;

	while (count < most && a[count] == b[count])
		count++;
	return count;
}

static u8 *put_runs(u8 *at, const u64 *next, const u64 *model, size_t count)
{
	for (size_t i = 0; i < count;) {
		size_t kept = count_same(next + i, model + i, count - i), first = i + kept;

		for (i = first; i < count; i++)
			if (count - i >= KEPT_WORDS_MIN &&
			    count_same(next + i, model + i, KEPT_WORDS_MIN) == KEPT_WORDS_MIN)
				break;
		at = put_varint(put_varint(at, kept), i - first);
		at = mempcpy(at, next + first, (i - first) * sizeof(u64));
	}
	return at;
}

u8 *pack_record(struct history *history, const struct record *record, u8 *at)
{
	size_t count = record->size / sizeof(u64);
	union model next, *model;

	if (record->size > MODEL_SIZE) {
		*at++ = VERBATIM;
		copy_clean(at, record);
		return at + record->size;
	}
	copy_clean((u8 *)&next, record);
	*at = choose_model(record);
	model = &history->models[*at++];
	for (size_t i = model->head.size / sizeof(u64); i < count; i++)
		model->words[i] = 0;
	model->words[TIME_WORD] = history->time;
	if (record->type == RECORD_CALL && count > ENTERED_WORD)
		model->words[ENTERED_WORD] = record->time;

	at = put_numbers(at, &next, model, count < NUMBER_WORDS ? count : NUMBER_WORDS);
	if (count > NUMBER_WORDS)
		at = put_runs(at, next.words + NUMBER_WORDS, model->words + NUMBER_WORDS,
			      count - NUMBER_WORDS);
	memcpy(model, &next, record->size);
	history->time = record->time;
	return at;
}
