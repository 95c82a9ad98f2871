/* Where a letter takes no value, repeating it steps through the values of its long name. */
#include "cli/strace_text_options.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/clock.h"
#include "base/message.h"
#include "cli/strace_sets.h"

static bool is_letter(struct option_value value)
{
	return value.option[1] != '-';
}

static int parse_precision(struct option_value value, enum precision *precision)
{
	int index = parse_keyword(value, WORDS_OF("s", "ms", "us", "ns"));

	if (index < 0)
		return -1;
	*precision = (enum precision)(index * PRECISION_MS);
	return 0;
}

static bool skip_prefix(const char **text, const char *prefix)
{
	bool has_it = !strncasecmp(*text, prefix, strlen(prefix));

	*text += has_it ? strlen(prefix) : 0;
	return has_it;
}

static int add_timestamp_setting(void *context, struct option_value item)
{
	enum { NONE, TIME, UNIX };
	struct strace_style *style = context;
	int format;

	if (skip_prefix(&item.text, "precision:") || strcasestr(item.text, "s"))
		return parse_precision(item, &style->time_of_day.precision);
	skip_prefix(&item.text, "format:");
	format = parse_keyword(item, WORDS_OF("none", "time", "unix"));
	style->time_of_day.shown = format != NONE;
	style->unix_time = format == UNIX;
	return format < 0 ? -1 : 0;
}

int set_timestamps(struct options *options, struct option_value value)
{
	struct strace_style *style = &options->strace;

	if (is_letter(value) && style->time_of_day.shown) {
		style->unix_time = style->time_of_day.precision == PRECISION_US;
		style->time_of_day.precision = PRECISION_US;
	}
	style->time_of_day.shown = true;
	if (!value.text || !*value.text)
		return 0;
	return parse_items(value, "unix,us", style, add_timestamp_setting);
}

static int show_time(struct time_column *column, struct option_value value)
{
	*column = (struct time_column){ true, PRECISION_US };
	return value.text ? parse_precision(value, &column->precision) : 0;
}

int set_relative_timestamps(struct options *options, struct option_value value)
{
	return show_time(&options->strace.since_previous, value);
}

int set_syscall_times(struct options *options, struct option_value value)
{
	return show_time(&options->strace.duration, value);
}

static int parse_size(struct option_value value, uint32_t max, uint32_t *size)
{
	uint64_t number = 0;
	int err;

	value.text += strspn(value.text, " +");
	err = parse_count(value, 0, max, &number);
	*size = (uint32_t)number;
	return err;
}

int set_result_column(struct options *options, struct option_value value)
{
	return parse_size(value, RESULT_COLUMN_MAX, &options->strace.result_column);
}

/* People give a huge size to mean no limit, so it is lowered and not refused. */
int set_string_size(struct options *options, struct option_value value)
{
	uint32_t *limit = &options->strace.string_limit;

	if (parse_size(value, UINT_MAX / 4, limit))
		return -1;
	if (*limit > STRING_LIMIT_MAX)
		*limit = STRING_LIMIT_MAX;
	options->capture.string_limit = *limit;
	return 0;
}

int set_hex_style(struct options *options, struct option_value value)
{
	enum hex_style *hex = &options->strace.hex;
	int index = HEX_ALL;

	if (value.text)
		index = parse_keyword(value,
				      WORDS_OF("none", "non-ascii-chars", "non-ascii", "all"));
	else if (is_letter(value) && *hex == HEX_NONE)
		index = HEX_NON_ASCII_STRINGS;
	if (index < 0)
		return -1;
	*hex = (enum hex_style)index;
	return 0;
}

int set_constant_style(struct options *options, struct option_value value)
{
	int index = parse_keyword(value, WORDS_OF("abbrev", "raw", "verbose"));

	if (index < 0)
		return -1;
	options->strace.constants = (enum constant_style)index;
	return 0;
}

int set_fd_details(struct options *options, struct option_value value)
{
	static const struct set_member details[] = {
		{ "path", FD_DETAIL_PATH },
		{ "socket", FD_DETAIL_SOCKET },
		{ "dev", FD_DETAIL_DEVICE },
		{ "eventfd", FD_DETAIL_EVENTFD },
		{ "pidfd", FD_DETAIL_PIDFD },
		{ "signalfd", FD_DETAIL_SIGNALFD },
		{ NULL, 0 },
	};

	if (!value.text)
		value.text = is_letter(value) && options->strace.fd_details ? "all" : "path";
	return parse_member_set(value, details, &options->strace.fd_details);
}

int set_pid_details(struct options *options, struct option_value value)
{
	static const struct set_member details[] = {
		{ "comm", PID_DETAIL_COMM },
		{ "pidns", PID_DETAIL_NAMESPACE },
		{ NULL, 0 },
	};

	if (!value.text)
		value.text = is_letter(value) ? "comm" : "pidns";
	return parse_member_set(value, details, &options->strace.pid_details);
}

int set_quiet_messages(struct options *options, struct option_value value)
{
	static const struct set_member messages[] = {
		{ "attach", QUIET_ATTACH },
		{ "exit", QUIET_EXIT },
		{ "exits", QUIET_EXIT },
		{ "path-resolution", QUIET_PATH_RESOLUTION },
		{ "personality", QUIET_PERSONALITY },
		{ "thread-execve", QUIET_SUPERSEDED },
		{ "superseded", QUIET_SUPERSEDED },
		{ NULL, 0 },
	};
	unsigned int *quiet = &options->output.quiet;

	if (!value.text && is_letter(value) && *quiet)
		value.text = *quiet & QUIET_EXIT ? "all" : "attach,personality,exit";
	else if (!value.text)
		value.text = "attach,personality";
	return parse_member_set(value, messages, quiet);
}

static const char *const *const column_names[COLUMN_KINDS] = {
	[COLUMN_NONE] = WORDS_OF("nothing", "none"),
	[COLUMN_TIME_PERCENT] = WORDS_OF("time-percent", "time_percent", "time"),
	[COLUMN_TIME_TOTAL] = WORDS_OF("total-time", "total_time", "time-total", "time_total"),
	[COLUMN_TIME_MIN] = WORDS_OF("min-time", "min_time", "time-min", "time_min", "shortest"),
	[COLUMN_TIME_MAX] = WORDS_OF("max-time", "max_time", "time-max", "time_max", "longest"),
	[COLUMN_TIME_AVERAGE] = WORDS_OF("avg-time", "avg_time", "time-avg", "time_avg"),
	[COLUMN_WALL_TOTAL] = WORDS_OF("wall-total", "total-wall"),
	[COLUMN_WALL_MIN] = WORDS_OF("wall-min", "min-wall"),
	[COLUMN_WALL_MAX] = WORDS_OF("wall-max", "max-wall"),
	[COLUMN_WALL_AVERAGE] = WORDS_OF("wall-avg", "avg-wall"),
	[COLUMN_CALLS] = WORDS_OF("calls", "count"),
	[COLUMN_ERRORS] = WORDS_OF("errors", "error"),
	[COLUMN_NAME] = WORDS_OF("name", "syscall", "syscall-name", "syscall_name"),
};

/* Takes the names from `first` on. */
static int parse_column(struct option_value value, enum table_column first,
			enum table_column *column)
{
	const char *choices[COLUMN_KINDS + 1] = { 0 };
	int index;

	for (enum table_column kind = first; kind < COLUMN_KINDS; kind++) {
		if (name_is_among(value.text, column_names[kind]))
			value.text = column_names[kind][0];
		choices[kind - first] = column_names[kind][0];
	}
	index = parse_keyword(value, choices);
	if (index < 0)
		return -1;
	*column = first + (enum table_column)index;
	return 0;
}

int set_table_order(struct options *options, struct option_value value)
{
	return parse_column(value, COLUMN_NONE, &options->strace.table.sorted_by);
}

/* Where the column is, or else where the list ends. */
static enum table_column *place_of(enum table_column *columns, enum table_column column)
{
	while (*columns && *columns != column)
		columns++;
	return columns;
}

static int add_column(void *columns, struct option_value item)
{
	enum table_column column, *place;

	if (parse_column(item, COLUMN_TIME_PERCENT, &column))
		return -1;
	place = place_of(columns, column);
	if (*place)
		return fail("%s names the column '%s' twice; give it once", item.option, item.text);
	*place = column;
	return 0;
}

int set_table_columns(struct options *options, struct option_value value)
{
	struct table_style *table = &options->strace.table;

	memset(table->columns, 0, sizeof(table->columns));
	if (parse_items(value, "calls,name", table->columns, add_column))
		return -1;
	*place_of(table->columns, COLUMN_NAME) = COLUMN_NAME;
	return 0;
}

int set_table_overhead(struct options *options, struct option_value value)
{
	char *unit;
	double number = strtod(value.text, &unit);
	uint64_t scale = *unit ? time_unit_scale(unit) : MICROSECOND;

	if (unit == value.text || !scale || scale > SECOND || !(number >= 0 && number < INT_MAX))
		return fail("%s cannot be '%s'; give a time in s, ms, us or ns, such as 1.5us",
			    value.option, value.text);
	options->strace.table.overhead_ns = (uint64_t)(number * (double)scale + 0.5);
	return 0;
}
