/* --report hist: each syscall's durations, by powers of two. */
#include <inttypes.h>
#include <stdlib.h>

#include "histogram.h"
#include "totals/counts.h"

#define BAR_WIDTH 40
/* One for no time at all, and one for each bit of a duration. */
#define STEPS 65

struct hist {
	struct report report;
	struct table counts;
};

static char *cell_bar(UNUSED struct renderer *renderer, char *at, const struct value *value)
{
	return (char *)memset(at, '#', value->number) + value->number;
}

const struct column histogram_columns[] = {
	{ "from", "from", 7, cell_duration },
	{ "below", "below", 7, cell_duration },
	{ "calls", "calls", 10, NULL },
	{ "bar", "", 0, cell_bar },
	{ 0 },
};

static void open_hist(struct report *report)
{
	((struct hist *)report)->counts = counts_table(report);
}

static void close_hist(struct report *report)
{
	table_clear(&((struct hist *)report)->counts);
}

static void take(struct report *report, const struct event *event)
{
	struct sample sample;

	if (sample_of(event, &sample) && sample.is_timed)
		counts_add(report, &((struct hist *)report)->counts, &sample);
}

/* No bucket lies across a power of two, so these counts are exact. */
static u32 step_of(const struct bin *bucket)
{
	return bucket->key ? 64 - __builtin_clzll(bucket_start(bucket->key)) : 0;
}

void write_histogram(struct page *page, const struct counts *counts,
		     void (*label)(struct page *page, const struct counts *counts))
{
	const struct bin *first = counts->buckets.list, *last = first + counts->buckets.size - 1;
	u64 calls[STEPS] = { 0 }, most = 1;

	for (const struct bin *bucket = first; bucket <= last; bucket++) {
		calls[step_of(bucket)] += bucket->count;
		if (calls[step_of(bucket)] > most)
			most = calls[step_of(bucket)];
	}
	for (u32 step = step_of(first); step <= step_of(last); step++) {
		u64 bar = (u64)((double)calls[step] / (double)most * BAR_WIDTH);

		row_begin(page);
		label(page, counts);
		row_number(page, "from", step ? 1ULL << (step - 1) % 64 : 0);
		row_number(page, "below", step < STEPS - 1 ? 1ULL << step : ~0ULL);
		row_number(page, "calls", calls[step]);
		/* The one slow call in a million is what the reader is looking for. */
		if (!page->is_json)
			row_number(page, "bar", bar ?: calls[step] > 0);
		row_end(page);
	}
}

static void label_by_name(struct page *page, const struct counts *counts)
{
	row_word(page, "name", counts_name(counts));
}

static void write_hist(struct report *report, struct page *page)
{
	void **rows = table_sorted(&((struct hist *)report)->counts, counts_compare);

	if (!*rows)
		page_table(page, NULL, "Durations: no calls");
	for (void **row = rows; *row; row++) {
		const struct counts *counts = *row;

		page_table(page, histogram_columns, "Durations of %s: %" PRIu64 " call%s",
			   counts_name(counts), counts->timed, plural(counts->timed));
		write_histogram(page, counts, label_by_name);
	}
	free(rows);
	close_hist(report);
}

const struct report_type hist_report = {
	.size = sizeof(struct hist),
	.open = open_hist,
	.take = take,
	.write = write_hist,
	.close = close_hist,
};
