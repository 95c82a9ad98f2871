#include "stream/squeeze.h"

#include <string.h>

#include "record.h"

#define SIZES_KEPT 32
#define WORD sizeof(u64)
/* One byte comes before so many, with a bit for each word that follows it. */
#define GROUP (8 * WORD)

struct earlier_record {
	const u8 *record;
	size_t size;
};

/* Returns NULL if there is none, and makes this record the model for the next. */
static const u8 *model_for(struct earlier_record *models, const u8 *record, size_t size)
{
	struct earlier_record *latest = &models[size / WORD % SIZES_KEPT], old = *latest;

	*latest = (struct earlier_record){ record, size };
	return old.size == size ? old.record : NULL;
}

/* Records may lie at any address in a ring. */
static size_t size_of(const u8 *record)
{
	struct record head;

	memcpy(&head, record, sizeof(head));
	return head.size;
}

static u8 *put_differences(u8 *to, const u8 *record, const u8 *model, size_t size)
{
	for (size_t at = sizeof(struct record); at < size;) {
		size_t end = AT_MOST(at + GROUP, size);
		u8 *group = to++, changed = 0;

		/* Without a branch, which could not be predicted. */
		for (unsigned int bit = 0; at < end; at += WORD, bit++) {
			bool differs = memcmp(record + at, model + at, WORD) != 0;

			memcpy(to, record + at, WORD);
			to += differs * WORD;
			changed |= differs << bit;
		}
		*group = changed;
	}
	return to;
}

size_t squeeze(u8 *to, const u8 *records, size_t size)
{
	struct earlier_record models[SIZES_KEPT] = { 0 };
	u8 *end = to;

	for (const u8 *record = records; record < records + size; record += size_of(record)) {
		const u8 *model = model_for(models, record, size_of(record));

		if (model)
			end = put_differences(mempcpy(end, record, sizeof(struct record)), record,
					      model, size_of(record));
		else
			end = mempcpy(end, record, size_of(record));
	}
	return end - to;
}

void unsqueeze(u8 *records, size_t size, const u8 *from)
{
	struct earlier_record models[SIZES_KEPT] = { 0 };

	for (u8 *record = records; record < records + size; record += size_of(record)) {
		size_t own_size = size_of(from);
		const u8 *model = model_for(models, record, own_size);

		memcpy(record, model ?: from, own_size);
		if (!model) {
			from += own_size;
			continue;
		}
		memcpy(record, from, sizeof(struct record));
		from += sizeof(struct record);
		for (size_t at = sizeof(struct record); at < own_size; at += GROUP)
			for (unsigned int changed = *from++; changed; changed &= changed - 1) {
				memcpy(record + at + __builtin_ctz(changed) * WORD, from, WORD);
				from += WORD;
			}
	}
}
