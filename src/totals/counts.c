#include "totals/counts.h"

#include <stdlib.h>

#include "base/memory.h"
#include "histogram.h"

struct sample sample_of_span(const struct event *event)
{
	u64 time = has_duration(event) ? event_duration(event) : 0;

	return (struct sample){
		event,		 event->task,	     1, time, time, time, error_of(event),
		bucket_of(time), has_duration(event)
	};
}

bool sample_of(const struct event *event, struct sample *sample)
{
	const struct record_tally *tally = (const void *)event->record;

	if (event->record->type == RECORD_TALLY) {
		*sample = (struct sample){ event,	 &tally->task,	tally->count,
					   tally->total, tally->min,	tally->max,
					   tally->error, tally->bucket, true };
		return tally->count && tally->bucket < BUCKETS && tally->error < RESULT_BITS;
	}
	if (event->kind->shape != SHAPE_SPAN || event->is_running ||
	    event->record->flags & CALL_TALLIED)
		return false;
	*sample = sample_of_span(event);
	return true;
}

static void bins_add(struct bins *bins, u32 key, u64 count, size_t *bytes)
{
	u32 low = 0, high = bins->size;

	while (low < high) {
		u32 middle = (low + high) / 2;

		if (bins->list[middle].key < key)
			low = middle + 1;
		else
			high = middle;
	}
	if (low == bins->size || bins->list[low].key != key) {
		bins->list = must_reallocarray(bins->list, bins->size + 1, sizeof(*bins->list));
		memmove(&bins->list[low + 1], &bins->list[low],
			(bins->size++ - low) * sizeof(*bins->list));
		bins->list[low] = (struct bin){ .key = key };
		*bytes += sizeof(*bins->list);
	}
	bins->list[low].count += count;
}

static void release_counts(void *value)
{
	struct counts *counts = value;

	*counts->bytes -= (counts->errnos.size + counts->buckets.size) * sizeof(struct bin);
	free(counts->errnos.list);
	free(counts->buckets.list);
}

struct table counts_table(struct report *report)
{
	return (struct table){ sizeof(struct counts), release_counts, .bytes = &report->bytes };
}

void counts_add(struct report *report, struct table *table, const struct sample *sample)
{
	struct view name = { (const u8 *)full_name(sample->event),
			     strlen(full_name(sample->event)) + 1 };
	/* There are few syscalls, but no end of numbers that a program can try. */
	struct counts *counts =
		sample->event->syscall ? table_get(table, name) : report_get(report, table, name);

	if (counts)
		counts_add_to(report, counts, sample);
}

void counts_add_to(struct report *report, struct counts *counts, const struct sample *sample)
{
	counts->bytes = &report->bytes;
	counts->calls += sample->calls;
	if (sample->error) {
		counts->errors += sample->calls;
		bins_add(&counts->errnos, sample->error, sample->calls, counts->bytes);
	}
	if (!sample->is_timed)
		return;
	if (!counts->timed || sample->min < counts->min)
		counts->min = sample->min;
	if (sample->max > counts->max)
		counts->max = sample->max;
	counts->timed += sample->calls;
	counts->total += sample->total;
	bins_add(&counts->buckets, sample->bucket, sample->calls, counts->bytes);
}

void counts_add_running(struct report *report, struct table *table, const char *name)
{
	struct counts *counts =
		table_get(table, (struct view){ (const u8 *)name, strlen(name) + 1 });

	counts->bytes = &report->bytes;
	counts->running++;
}

int counts_compare(const void *first, const void *second)
{
	return COMPARE(((const struct counts *)second)->total,
		       ((const struct counts *)first)->total);
}

u64 counts_percentile(const struct counts *counts, unsigned int percent)
{
	u64 rank = counts->timed / 100 * percent + (counts->timed % 100 * percent + 99) / 100;
	const struct bin *bin = counts->buckets.list, *last = bin + counts->buckets.size - 1;
	u64 start, middle;

	if (rank == 1 || rank == counts->timed)
		return rank == 1 ? counts->min : counts->max;
	for (; bin < last && bin->count < rank; bin++)
		rank -= bin->count;
	start = bucket_start(bin->key);
	middle = start + (bucket_start(bin->key + 1) - start) / 2;
	if (middle < counts->min)
		return counts->min;
	return middle < counts->max ? middle : counts->max;
}
