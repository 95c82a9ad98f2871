/* Where reports write. A row is built as values, and becomes a JSON object or a line of a table. */
#ifndef AUGTRACE_TOTALS_PAGE_H
#define AUGTRACE_TOTALS_PAGE_H

#include "output/renderer.h"

/* How a column shows its value. It has room for RENDER_SLACK bytes, and leaves as much. */
typedef char *cell_writer(struct renderer *renderer, char *at, const struct value *value);

cell_writer cell_bare, cell_duration, cell_members;

/* A list of them ends with one that has no label. */
struct column {
	/* Of the row's member. A row that lacks it has an empty cell. */
	const char *label;
	const char *heading;
	/* Negative to align it left. */
	int width;
	/* NULL to show the value as a call's line would. */
	cell_writer *write;
};

/* What a reader must know to trust a report. Every JSON row has it, and text ends with it. */
struct caveats {
	/* Calls: certainly, and because the kernel skipped hooks. Then signals, exits and births.
	 */
	u64 lost, maybe_lost, lost_events;
	/* Events that came when the report was at its memory limit. */
	u64 omitted;
	/* The trace's options left out calls that the report would have used. */
	bool is_filtered;
	/* The recording lacks its end. */
	bool is_cut;
};

struct page {
	struct renderer *renderer;
	bool is_json;
	/* What the totals cover, on the trace's clock; if they are of one --interval. */
	bool is_interval;
	u64 from, until;
	/* The rows' "type" in JSON; and their "report", or NULL. */
	const char *type, *report;
	struct caveats caveats;

	/* Private. */
	const struct column *columns;
	struct value *values;
	size_t count, room;
};

/* These three write nothing in JSON. Their text must be safe to show. */
__attribute__((format(printf, 3, 4))) void
page_table(struct page *page, const struct column *columns, const char *title, ...);
__attribute__((format(printf, 2, 3))) void page_note(struct page *page, const char *format, ...);
void page_caveats(struct page *page);

void row_begin(struct page *page);
void row_end(struct page *page);

/* The value is good until the next one is added, and its text must last until the row's end. */
struct value *row_add(struct page *page, const char *label, enum value_kind kind);
void row_number(struct page *page, const char *label, u64 number);
void row_word(struct page *page, const char *label, const char *word);
/* No text at all is a null. */
void row_string(struct page *page, const char *label, struct view text, unsigned int marks);
void row_close(struct page *page);

/* Three digits and a unit, and a NUL. Returns the end. */
#define DURATION_TEXT_SIZE 32
char *put_short_duration(char *at, u64 ns);

static inline const char *plural(u64 count)
{
	return count == 1 ? "" : "s";
}

#endif
