#include "totals/strace_table.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "strace/strace.h"
#include "totals/counts.h"

#define CELL_SIZE 160

struct call_sums {
	char name[CELL_SIZE];
	u64 calls, errors, total, min, max;
	/* What the table is sorted by, the greatest first. */
	double rank;
};

struct strace_table {
	const struct strace_style *style;
	struct sink *sink;
	enum abi native_abi;
	struct table by_number[ABI_COUNT];
	u64 lost;
};

static const struct {
	const char *heading;
	int width;
} columns[COLUMN_KINDS] = {
	[COLUMN_TIME_PERCENT] = { "% time", 6 },
	[COLUMN_TIME_TOTAL] = { "seconds", 11 },
	[COLUMN_TIME_MIN] = { "shortest", 8 },
	[COLUMN_TIME_MAX] = { "longest", 8 },
	[COLUMN_TIME_AVERAGE] = { "usecs/call", 11 },
	[COLUMN_WALL_TOTAL] = { "wall-total", 11 },
	[COLUMN_WALL_MIN] = { "wall-min", 8 },
	[COLUMN_WALL_MAX] = { "wall-max", 8 },
	[COLUMN_WALL_AVERAGE] = { "wall-avg", 11 },
	[COLUMN_CALLS] = { "calls", 9 },
	[COLUMN_ERRORS] = { "errors", 9 },
	[COLUMN_NAME] = { "syscall", 16 },
};

static void *open_table(const struct options *options, struct sink *sink)
{
	struct strace_table *table;

	if (!options->strace.table.choice)
		return NULL;
	table = must_calloc(1, sizeof(*table));
	table->style = &options->strace;
	table->sink = sink;
	for (int abi = 0; abi < ABI_COUNT; abi++)
		table->by_number[abi].value_size = sizeof(struct call_sums);
	return table;
}

static void begin(void *output, const struct record_start *start)
{
	((struct strace_table *)output)->native_abi = start->native_abi;
}

static void add_sums(struct call_sums *sums, const struct call_sums *more)
{
	sums->min = sums->calls ? MIN(sums->min, more->min) : more->min;
	sums->max = MAX(sums->max, more->max);
	sums->calls += more->calls;
	sums->errors += more->errors;
	sums->total += more->total;
}

static u64 less(u64 time, u64 overhead)
{
	return time > overhead ? time - overhead : 0;
}

static void take(void *output, const struct event *event)
{
	struct strace_table *table = output;
	const struct record_tally *tally = (const void *)event->record;
	const struct record_call *call = (const void *)event->record;
	const struct record_lost *lost = (const void *)event->record;
	u64 overhead = table->style->table.overhead_ns;
	struct call_sums *sums;
	struct sample sample;
	u32 number;

	if (event->record->type == RECORD_LOST)
		table->lost += lost->calls;
	/* strace counts a call when it returns. */
	if (event->outcome == OUTCOME_UNKNOWN || !(table->style->statuses & status_of(event)) ||
	    !sample_of(event, &sample))
		return;
	number = event->is_syscall ? call->number : tally->number;
	sums = table_get(&table->by_number[event->is_syscall ? call->abi : tally->abi],
			 NUMBER_KEY(number));
	if (!sums->calls && event->syscall)
		snprintf(sums->name, CELL_SIZE, "%s", (event->multiplexer ?: event->syscall)->name);
	else if (!sums->calls)
		snprintf(sums->name, CELL_SIZE, "syscall_%#x", number);
	add_sums(sums, &(struct call_sums){ .calls = sample.calls,
					    .errors = sample.error ? sample.calls : 0,
					    .total = less(sample.total, overhead * sample.calls),
					    .min = less(sample.min, overhead),
					    .max = less(sample.max, overhead) });
}

/* Times are in seconds, but averages in microseconds. */
static double amount_of(const struct call_sums *sums, enum table_column column)
{
	switch (column) {
	case COLUMN_TIME_PERCENT:
	case COLUMN_TIME_TOTAL:
	case COLUMN_WALL_TOTAL:
		return (double)sums->total / SECOND;
	case COLUMN_TIME_MIN:
	case COLUMN_WALL_MIN:
		return (double)sums->min / SECOND;
	case COLUMN_TIME_MAX:
	case COLUMN_WALL_MAX:
		return (double)sums->max / SECOND;
	case COLUMN_TIME_AVERAGE:
	case COLUMN_WALL_AVERAGE:
		return (double)sums->total / (double)sums->calls / MICROSECOND;
	case COLUMN_CALLS:
		return (double)sums->calls;
	case COLUMN_ERRORS:
		return (double)sums->errors;
	default:
		return 0;
	}
}

static int format_cell(char *cell, const struct call_sums *sums, const struct call_sums *total,
		       enum table_column column)
{
	double amount = amount_of(sums, column);

	switch (column) {
	case COLUMN_NAME:
		return snprintf(cell, CELL_SIZE, "%s", sums->name);
	case COLUMN_TIME_PERCENT:
		return snprintf(cell, CELL_SIZE, "%.2f",
				sums == total ? 100 :
				total->total  ? 100 * amount / amount_of(total, column) :
						0);
	case COLUMN_TIME_AVERAGE:
	case COLUMN_WALL_AVERAGE:
	case COLUMN_CALLS:
		return snprintf(cell, CELL_SIZE, "%llu", (unsigned long long)amount);
	case COLUMN_ERRORS:
		return snprintf(cell, CELL_SIZE, "%.0llu", (unsigned long long)amount);
	default:
		return snprintf(cell, CELL_SIZE, "%.6f", amount);
	}
}

__attribute__((format(printf, 2, 3))) static void print(struct sink *sink, const char *format, ...)
{
	char *at = sink_reserve(sink, sink->cursor, 2 * CELL_SIZE);
	va_list arguments;

	va_start(arguments, format);
	sink->cursor = at + vsnprintf(at, 2 * CELL_SIZE, format, arguments);
	va_end(arguments);
}

enum table_line { LINE_HEADINGS, LINE_RULE, LINE_SUMS };

static void write_line(const struct strace_table *table, const int *widths, enum table_line line,
		       const struct call_sums *sums, const struct call_sums *total)
{
	const enum table_column *shown = table->style->table.columns;

	for (int i = 0; i < COLUMN_KINDS && shown[i]; i++) {
		bool is_last = i + 1 == COLUMN_KINDS || !shown[i + 1];
		int width = widths[shown[i]];
		char cell[CELL_SIZE + 1] = "";

		if (line == LINE_SUMS)
			format_cell(cell, sums, total, shown[i]);
		else if (line == LINE_RULE)
			memset(cell, '-', width);
		if (shown[i] == COLUMN_NAME)
			width = is_last ? 0 : -width;
		print(table->sink, "%*s%c", width,
		      line == LINE_HEADINGS ? columns[shown[i]].heading : cell,
		      is_last ? '\n' : ' ');
	}
}

static void widen(int *widths, const struct call_sums *sums, const struct call_sums *total)
{
	char cell[CELL_SIZE];

	for (int column = COLUMN_NONE + 1; column < COLUMN_KINDS; column++) {
		int length = format_cell(cell, sums, total, column) + (column == COLUMN_NAME);

		widths[column] = MAX(widths[column], MAX(length, columns[column].width));
	}
}

static int compare_ranks(const void *first, const void *second)
{
	return COMPARE(((const struct call_sums *)second)->rank,
		       ((const struct call_sums *)first)->rank);
}

static int compare_names(const void *first, const void *second)
{
	return strcmp(((const struct call_sums *)first)->name,
		      ((const struct call_sums *)second)->name);
}

static void write_table(const struct strace_table *table, enum abi abi)
{
	enum table_column order = table->style->table.sorted_by;
	struct call_sums total = { .name = "total" };
	void **rows = table_sorted(&table->by_number[abi], NULL);
	int widths[COLUMN_KINDS] = { 0 };

	for (void **row = rows; *row; row++) {
		((struct call_sums *)*row)->rank = amount_of(*row, order);
		add_sums(&total, *row);
	}
	free(rows);
	rows = table_sorted(&table->by_number[abi],
			    order == COLUMN_NAME ? compare_names : compare_ranks);
	widen(widths, &total, &total);
	for (void **row = rows; *row; row++)
		widen(widths, *row, &total);
	if (abi != table->native_abi)
		print(table->sink, "System call usage summary for %u bit mode:\n", bits_of(abi));
	write_line(table, widths, LINE_HEADINGS, NULL, NULL);
	write_line(table, widths, LINE_RULE, NULL, NULL);
	for (void **row = rows; *row; row++)
		write_line(table, widths, LINE_SUMS, *row, &total);
	write_line(table, widths, LINE_RULE, NULL, NULL);
	write_line(table, widths, LINE_SUMS, &total, &total);
	free(rows);
}

static void end(void *output)
{
	struct strace_table *table = output;

	if (table->lost)
		print(table->sink, "--- lost up to %llu calls, which the table lacks ---\n",
		      (unsigned long long)table->lost);
	if (table->by_number[table->native_abi].count)
		write_table(table, table->native_abi);
	for (enum abi abi = 0; abi < ABI_COUNT; abi++)
		if (abi != table->native_abi && table->by_number[abi].count)
			write_table(table, abi);
}

static void close_table(void *output)
{
	struct strace_table *table = output;

	for (int abi = 0; abi < ABI_COUNT; abi++)
		table_clear(&table->by_number[abi]);
	free(table);
}

const struct output_type strace_table_output = {
	.open = open_table,
	.begin = begin,
	.event = take,
	.end = end,
	.close = close_table,
};
