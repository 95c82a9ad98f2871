/* How often a syscall was made, how it failed, and how long it took. */
#ifndef AUGTRACE_TOTALS_COUNTS_H
#define AUGTRACE_TOTALS_COUNTS_H

#include "totals/report.h"

/* A count for each key that has one, in the order of the keys. */
struct bins {
	struct bin {
		u64 count;
		u32 key;
	} * list;
	u32 size;
};

/* The value of a table whose key is the syscall's name, with its NUL. */
struct counts {
	u64 calls, errors;
	/* The calls that have not ended, and so are in none of the other numbers. */
	u64 running;
	/* The calls whose duration is known. The rest is of those alone. */
	u64 timed, total, min, max;
	struct bins errnos, buckets;
	size_t *bytes;
};

/* What the event adds: one call, or those that the kernel has counted. */
struct sample {
	const struct event *event;
	const struct record_task *task;
	u64 calls, total, min, max;
	u32 error, bucket;
	bool is_timed;
};

/* Returns false if the event adds nothing. */
bool sample_of(const struct event *event, struct sample *sample);
/* Of one that has ended, even if the kernel has counted it too. */
struct sample sample_of_span(const struct event *event);

struct table counts_table(struct report *report);
void counts_add(struct report *report, struct table *table, const struct sample *sample);
void counts_add_running(struct report *report, struct table *table, const char *name);
/* By total time, the most first. */
int counts_compare(const void *first, const void *second);

static inline const char *counts_name(const struct counts *counts)
{
	return (const char *)table_key(counts).data;
}

/* Adds the times to counts that are the value of any table. */
void counts_add_to(struct report *report, struct counts *counts, const struct sample *sample);

/* Writes the rows of a table with these columns. `label` adds what each row is about. */
extern const struct column histogram_columns[];
void write_histogram(struct page *page, const struct counts *counts,
		     void (*label)(struct page *page, const struct counts *counts));

/* Within 1/32 of the shortest duration that `percent` of the timed calls did not exceed. */
u64 counts_percentile(const struct counts *counts, unsigned int percent);

#endif
