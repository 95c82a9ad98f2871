#include "totals/page.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "digits.h"
#include "base/memory.h"
#include "value_list.h"
#include "output/text_values.h"
#include "totals/report.h"

#define GAP "  "

struct value *row_add(struct page *page, const char *label, enum value_kind kind)
{
	page->values = must_grow(page->values, page->count, &page->room, sizeof(*page->values));
	page->values[page->count] = (struct value){ .kind = kind, .label = label };
	return &page->values[page->count++];
}

void row_number(struct page *page, const char *label, u64 number)
{
	row_add(page, label, VALUE_UNSIGNED)->number = number;
}

void row_word(struct page *page, const char *label, const char *word)
{
	row_add(page, label, VALUE_WORD)->text = text_view(word);
}

void row_string(struct page *page, const char *label, struct view text, unsigned int marks)
{
	struct value *value = row_add(page, label, text.data ? VALUE_STRING : VALUE_UNKNOWN);

	value->text = text;
	value->marks = marks;
}

void row_close(struct page *page)
{
	row_add(page, NULL, VALUE_END);
}

void row_begin(struct page *page)
{
	page->count = 0;
	row_add(page, NULL, VALUE_STRUCT);
	row_word(page, "type", page->type);
	if (page->report)
		row_word(page, "report", page->report);
}

char *put_short_duration(char *at, u64 ns)
{
	static const char *const units[] = { "us", "ms", "s" };
	double amount = (double)ns / MICROSECOND;
	size_t unit = 0;

	if (ns < MICROSECOND)
		return at + sprintf(at, "%uns", (unsigned int)ns);
	for (; amount >= 999.5 && unit < 2; unit++)
		amount /= 1000;
	return at + sprintf(at, "%.*f%s", (amount < 9.995) + (amount < 99.95), amount, units[unit]);
}

char *cell_duration(UNUSED struct renderer *renderer, char *at, const struct value *value)
{
	return value->kind == VALUE_UNSIGNED ? put_short_duration(at, value->number) :
					       PUT_LITERAL(at, "?");
}

char *cell_bare(struct renderer *renderer, char *at, const struct value *value)
{
	if (value->kind != VALUE_STRING)
		return put_text_value(renderer, at, value);
	at = put_escaped(sink_reserve(renderer->sink, at, value_room(value) + RENDER_SLACK),
			 value->text);
	return value->marks & MARK_CUT ? PUT_LITERAL(at, " (cut)") : at;
}

char *cell_members(struct renderer *renderer, char *at, const struct value *value)
{
	return put_text_members(renderer, at, value);
}

static char *begin_line(const struct page *page)
{
	return sink_reserve(page->renderer->sink, page->renderer->sink->cursor, 2 * RENDER_SLACK);
}

static void end_line(const struct page *page, char *at)
{
	sink_end_line(page->renderer->sink, PUT_LITERAL(at, "\n"));
}

/* `row` is NULL for the headings. */
static void write_cells(const struct page *page, const struct value *row)
{
	struct sink *sink = page->renderer->sink;
	char *at = begin_line(page);
	size_t end = at - sink->start;

	for (const struct column *column = page->columns; column->label; column++) {
		const struct value *value = value_member(row, column->label);
		size_t start, length, width = abs(column->width);

		at = PUT_LITERAL(sink_reserve(sink, at, 2 * RENDER_SLACK), GAP);
		start = at - sink->start;
		if (!row)
			at = put_name(at, column->heading);
		else if (value)
			at = (column->write ?: put_text_value)(page->renderer, at, value);
		length = at - sink->start - start;
		if (length)
			end = start + (column->width > 0 && length < width ? width : length);
		if (length >= width)
			continue;
		if (column->width > 0)
			memmove(at - length + (width - length), at - length, length);
		memset(column->width > 0 ? at - length : at, ' ', width - length);
		at += width - length;
	}
	end_line(page, sink->start + end);
}

static void row_number_if_any(struct page *page, const char *label, u64 number)
{
	if (number)
		row_number(page, label, number);
}

void row_end(struct page *page)
{
	if (page->is_interval) {
		row_add(page, "interval", VALUE_STRUCT);
		row_number(page, "ts", page->from);
		row_number(page, "dur", page->until - page->from);
		row_close(page);
	}
	row_number_if_any(page, "lost", page->caveats.lost);
	row_number_if_any(page, "maybe_lost", page->caveats.maybe_lost);
	row_number_if_any(page, "lost_events", page->caveats.lost_events);
	row_number_if_any(page, "omitted", page->caveats.omitted);
	if (page->caveats.is_cut || page->caveats.is_filtered)
		row_word(page, "partial", page->caveats.is_cut ? "cut" : "filtered");
	row_close(page);
	if (page->is_json)
		end_line(page,
			 put_json_value(page->renderer->sink, begin_line(page), page->values));
	else
		write_cells(page, page->values);
}

/* No title or note comes near RENDER_SLACK. */
__attribute__((format(printf, 2, 0))) static char *put_formatted(char *at, const char *format,
								 va_list arguments)
{
	vsnprintf(at, RENDER_SLACK, format, arguments);
	return at + strlen(at);
}

void page_table(struct page *page, const struct column *columns, const char *title, ...)
{
	va_list arguments;
	char *at;

	page->columns = columns;
	if (page->is_json)
		return;
	at = put_style(page->renderer, PUT_LITERAL(begin_line(page), "\n"), STYLE_NAME);
	va_start(arguments, title);
	at = put_formatted(at, title, arguments);
	va_end(arguments);
	end_line(page, put_style(page->renderer, at, STYLE_PLAIN));
	if (columns)
		write_cells(page, NULL);
}

void page_note(struct page *page, const char *format, ...)
{
	va_list arguments;

	if (page->is_json)
		return;
	va_start(arguments, format);
	end_line(page, put_formatted(PUT_LITERAL(begin_line(page), GAP), format, arguments));
	va_end(arguments);
}

void page_caveats(struct page *page)
{
	const struct caveats *caveats = &page->caveats;

	if (caveats->lost)
		page_note(page, "Incomplete: the trace lost %" PRIu64 " call%s.", caveats->lost,
			  plural(caveats->lost));
	if (caveats->maybe_lost)
		page_note(page,
			  "Perhaps incomplete: the kernel skipped the hooks of up to %" PRIu64
			  " call%s.",
			  caveats->maybe_lost, plural(caveats->maybe_lost));
	if (caveats->lost_events)
		page_note(page,
			  "Perhaps incomplete: the trace lost %" PRIu64
			  " other event%s, such as exits.",
			  caveats->lost_events, plural(caveats->lost_events));
	if (caveats->omitted)
		page_note(
			page,
			"Incomplete: %" PRIu64
			" event%s came past this report's limit of %d MiB; use --interval to start afresh.",
			caveats->omitted, plural(caveats->omitted), REPORT_BYTES_MAX >> 20);
	if (caveats->is_cut)
		page_note(page, "Incomplete: the end of the recording is missing.");
	if (caveats->is_filtered)
		page_note(page, "Perhaps incomplete: the trace's options left some calls out.");
}
