/* What each kind of report provides. */
#ifndef AUGTRACE_TOTALS_REPORT_H
#define AUGTRACE_TOTALS_REPORT_H

#include "base/table.h"
#include "config/filter_settings.h"
#include "decode/effects.h"
#include "totals/page.h"

/* A report that holds this much takes nothing new. It goes on counting what it already has. */
#define REPORT_BYTES_MAX (64 << 20)

/* The first member of each report's state, which begins as zeroes. */
struct report {
	const struct filter_options *filter;
	/* The trace has START_SEES_CAPABILITIES. */
	bool sees_capabilities;
	size_t bytes;
	/* As in struct caveats. */
	u64 omitted;
};

#define EVERY_CALL (~0u)

struct report_type {
	size_t size;
	/*
	 * The kinds of effect whose calls it must have, whatever is shown, or EVERY_CALL. It then
	 * gets all events. Without any, it gets those that pass the filters.
	 */
	unsigned int needs;
	/* It follows processes from one interval to the next, so a loss casts doubt on all later.
	 */
	bool remembers;

	void (*open)(struct report *report);
	void (*take)(struct report *report, const struct event *event);
	/* Also forgets whatever the next interval is not to repeat. */
	void (*write)(struct report *report, struct page *page);
	void (*close)(struct report *report);
};

extern const struct report_type summary_report, hist_report, files_report, peers_report,
	tree_report, leaks_report, needs_report, disk_report;
extern const struct report_type *const report_types[REPORT_KINDS];

static inline bool report_is_full(const struct report *report)
{
	return report->bytes >= REPORT_BYTES_MAX;
}

/* Finds the value or adds it; or returns NULL, and counts the event as omitted. */
void *report_get(struct report *report, struct table *table, struct view key);

static inline bool ends_process(const struct event *event)
{
	return event->record->type == RECORD_EXIT && event->record->flags & EXIT_ENDS_PROCESS;
}

#endif
