/* A record is made by changing its model in place, so the words that stay cost nothing. */
#include <string.h>

#include "base/memory.h"
#include "base/varint.h"
#include "recording/packing.h"

/* The padding ends a number that the block does not. */
static inline u64 take_number(const u8 **at)
{
	u64 byte = *(*at)++, number = byte & 0x7f;

	for (int shift = 7; byte & 0x80 && shift < 7 * VARINT_MAX; shift += 7) {
		byte = *(*at)++;
		number |= (byte & 0x7f) << shift;
	}
	return number;
}

static inline u64 take_difference(const u8 **at)
{
	u64 number = take_number(at);

	return number >> 1 ^ -(number & 1);
}

static bool is_record_size(u32 size, size_t most)
{
	return size >= sizeof(struct record) && size <= most && size % sizeof(u64) == 0;
}

static const struct record *take_verbatim(struct unpacker *unpacker)
{
	size_t left = unpacker->end - unpacker->at;
	u32 size;

	memcpy(&size, unpacker->at, sizeof(size));
	if (!is_record_size(size, left) || size > RECORD_SIZE_MAX)
		return NULL;
	unpacker->verbatim = must_reallocarray(unpacker->verbatim, size, 1);
	memcpy(unpacker->verbatim, unpacker->at, size);
	unpacker->at += size;
	return unpacker->verbatim;
}

/* Returns NULL unless the runs fill `count` words exactly. */
static const u8 *take_runs(const u8 *at, const u8 *end, u64 *words, size_t count)
{
	while (count && at < end) {
		u64 kept = take_number(&at), fresh = take_number(&at);

		if (kept > count || fresh > count - kept ||
		    end - at < (ptrdiff_t)(fresh * sizeof(u64)))
			return NULL;
		if (fresh)
			memcpy(words + kept, at, fresh * sizeof(u64));
		at += fresh * sizeof(u64);
		words += kept + fresh;
		count -= kept + fresh;
	}
	return count ? NULL : at;
}

const struct record *unpack_record(struct unpacker *unpacker)
{
	struct history *history = &unpacker->history;
	u8 number = *unpacker->at++;
	const u8 *at = unpacker->at;
	size_t count, old_count;
	union model *model;
	u64 changed;

	if (number == VERBATIM)
		return take_verbatim(unpacker);
	model = &history->models[number];
	old_count = model->head.size / sizeof(u64);
	changed = take_number(&at);
	if (changed & 1)
		model->words[0] += take_difference(&at);
	count = model->head.size / sizeof(u64);
	if (!is_record_size(model->head.size, MODEL_SIZE) ||
	    changed >> (count < NUMBER_WORDS ? count : NUMBER_WORDS))
		return NULL;
	for (size_t i = old_count ?: 1; i < count; i++)
		model->words[i] = 0;

	if (changed & 1 << TIME_WORD)
		history->time += take_difference(&at);
	model->words[TIME_WORD] = history->time;
	if (model->head.type == RECORD_CALL)
		model->words[ENTERED_WORD] = history->time;
	for (changed &= ~(1ULL | 1 << TIME_WORD); changed; changed &= changed - 1)
		model->words[__builtin_ctzll(changed)] += take_difference(&at);

	if (count > NUMBER_WORDS)
		at = take_runs(at, unpacker->end, model->words + NUMBER_WORDS,
			       count - NUMBER_WORDS);
	if (!at || at > unpacker->end)
		return NULL;
	unpacker->at = at;
	return &model->head;
}
