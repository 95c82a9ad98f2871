/* A line's leading columns, the alignment of its result, and holding it back. */
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "strace/state.h"

#define DAY_SECONDS 86400
#define PID_WIDTH 5

static char *put_blanks(char *at, s64 count)
{
	return count > 0 ? (char *)memset(at, ' ', count) + count : at;
}

static char *put_aligned(char *at, u64 number, int width)
{
	return put_unsigned(put_blanks(at, width - (s64)decimal_length(number)), number);
}

HOT_INLINE char *put_fraction(char *at, u32 nanoseconds, enum precision precision)
{
	if (precision == PRECISION_S)
		return at;
	*at++ = '.';
	if (precision == PRECISION_US)
		return put_digits(at, nanoseconds / MICROSECOND, PRECISION_US);
	return put_digits(at, precision == PRECISION_MS ? nanoseconds / MILLISECOND : nanoseconds,
			  precision);
}

char *put_seconds(char *at, u64 nanoseconds, enum precision precision)
{
	return put_fraction(put_unsigned(at, nanoseconds / SECOND), nanoseconds % SECOND,
			    precision);
}

static char *put_second(const struct strace_lines *lines, char *at, u64 second)
{
	if (lines->style->unix_time)
		return put_unsigned(at, second);
	second = (second + lines->renderer.start.utc_offset) % DAY_SECONDS;
	at = PUT_LITERAL(put_digit_pair(at, second / 3600), ":");
	at = PUT_LITERAL(put_digit_pair(at, second / 60 % 60), ":");
	return put_digit_pair(at, second % 60);
}

static char *put_time_of_day(struct strace_lines *lines, char *at, u64 time)
{
	u64 wall_time = lines->renderer.start.wall_time + since_start(&lines->renderer, time);

	if (wall_time / SECOND != lines->second || !lines->second_length) {
		lines->second = wall_time / SECOND;
		lines->second_length =
			put_second(lines, lines->second_text, lines->second) - lines->second_text;
	}
	memcpy(at, lines->second_text, sizeof(lines->second_text));
	at = put_fraction(at + lines->second_length, wall_time % SECOND,
			  lines->style->time_of_day.precision);
	return PUT_LITERAL(at, " ");
}

/* Lines come in the order in which calls end, so one may have begun before the last did. */
static char *put_time_since_previous(struct strace_lines *lines, char *at, u64 time)
{
	u64 elapsed = lines->previous_time && time > lines->previous_time ?
			      time - lines->previous_time :
			      0;
	bool is_second_column = lines->style->time_of_day.shown;

	if (time > lines->previous_time)
		lines->previous_time = time;
	at = put_aligned(is_second_column ? PUT_LITERAL(at, "(+") : at, elapsed / SECOND, 6);
	at = put_fraction(at, elapsed % SECOND, lines->style->since_previous.precision);
	return put_name(at, is_second_column ? ") " : " ");
}

static char *put_comm(char *at, const struct record_task *task)
{
	return PUT_LITERAL(put_escaped_file_name(PUT_LITERAL(at, "<"), comm_of(task)), ">");
}

static char *put_thread(struct strace_lines *lines, char *at, const struct record_task *task)
{
	bool has_comm = lines->style->pid_details & PID_DETAIL_COMM;

	if (!lines->style->always_shows_pid) {
		at = put_aligned(PUT_LITERAL(at, "[pid "), task->tid, PID_WIDTH);
		return PUT_LITERAL(has_comm ? put_comm(at, task) : at, "] ");
	}
	if (has_comm)
		return PUT_LITERAL(put_comm(put_unsigned(at, task->tid), task), " ");
	if (task->tid != lines->prefixed_tid || !lines->prefix_length) {
		lines->prefixed_tid = task->tid;
		lines->prefix_length = snprintf(lines->prefix, sizeof(lines->prefix), "%-*u ",
						PID_WIDTH, task->tid);
	}
	memcpy(at, lines->prefix, sizeof(lines->prefix));
	return at + lines->prefix_length;
}

static char *put_address(char *at, enum abi abi, u64 address)
{
	int digits = 2 * (int)abi_word_size(abi);

	if (!address)
		return at + sprintf(at, "[%.*s] ", digits, "????????????????");
	return at + sprintf(at, "[%0*llx] ", digits, (unsigned long long)address);
}

HOT_INLINE char *take_sink(struct strace_lines *lines, struct tracee *tracee, size_t room)
{
	struct sink *sink = tracee->sink ?: tracee_open_file(lines, tracee);
	char *at = sink_reserve(sink, sink->cursor, room + 2 * STRACE_SLACK);

	lines->values.sink = lines->renderer.sink = sink;
	lines->line_start = at - sink->start;
	return sink->cursor = at;
}

char *line_begin(struct strace_lines *lines, struct tracee *tracee, u64 time, u64 address)
{
	const struct strace_style *style = lines->style;
	char *at = take_sink(lines, tracee, 0);

	if (style->always_shows_pid ||
	    (lines->by_id.count > 1 && !lines->options->output.per_thread))
		at = put_thread(lines, at, &tracee->task);
	if (style->time_of_day.shown)
		at = put_time_of_day(lines, at, time);
	if (style->since_previous.shown)
		at = put_time_since_previous(lines, at, time);
	if (style->shows_number)
		at = PUT_LITERAL(put_aligned(PUT_LITERAL(at, "["), (u32)tracee->number, 4), "] ");
	return style->shows_address ? put_address(at, tracee->abi, address) : at;
}

void line_end(struct strace_lines *lines, char *at)
{
	sink_end_line(lines->values.sink, PUT_LITERAL(at, "\n"));
}

void line_write(struct strace_lines *lines, struct tracee *tracee, u64 time, const char *format,
		...)
{
	char *at = line_begin(lines, tracee, time, 0);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(at, STRACE_SLACK, format, arguments);
	va_end(arguments);
	line_end(lines, at + strlen(at));
}

char *line_put_equals(struct strace_lines *lines, char *at)
{
	struct sink *sink = lines->values.sink;
	s64 missing;

	at = PUT_LITERAL(at, ") ");
	missing = (s64)lines->style->result_column - (at - sink->start - (s64)lines->line_start);
	if (missing > 0)
		at = put_blanks(sink_reserve(sink, at, missing + STRACE_SLACK), missing);
	return PUT_LITERAL(at, "= ");
}

void line_hold(struct strace_lines *lines, struct tracee *tracee, char *at, struct held_line held)
{
	struct sink *sink = lines->values.sink;

	sink->cursor = sink->start + lines->line_start;
	held.size = at - sink->cursor;
	held.text = memcpy(must_calloc(1, held.size), sink->cursor, held.size);
	held.exit_part -= lines->line_start;
	held.closing -= lines->line_start;
	held.line_end = (char *)memchr(held.text, '\n', held.size) + 1 - held.text;
	tracee->held = held;
	lines->held_count += held.kind != HELD_BLOCKED;
	lines->idle_since = 0;
}

void line_drop(struct strace_lines *lines, struct tracee *tracee)
{
	lines->held_count -= tracee->held.kind == HELD_CALL || tracee->held.kind == HELD_SIGNAL;
	free(tracee->held.text);
	tracee->held = (struct held_line){ .kind = HELD_NOTHING };
}

void line_release(struct strace_lines *lines, struct tracee *tracee)
{
	const struct held_line *held = &tracee->held;

	if (held->kind == HELD_SIGNAL || held->status & lines->style->statuses) {
		char *at = take_sink(lines, tracee, held->size);

		sink_end_line(tracee->sink, mempcpy(at, held->text, held->size));
	}
	line_drop(lines, tracee);
}

void line_release_unreturned(struct strace_lines *lines, struct tracee *tracee)
{
	const struct held_line *held = &tracee->held;
	char *at;

	if (held->kind != HELD_CALL && held->kind != HELD_BLOCKED) {
		line_release(lines, tracee);
		return;
	}
	if (lines->style->statuses & STATUS_UNFINISHED) {
		at = mempcpy(take_sink(lines, tracee, held->size), held->text, held->exit_part);
		if (held->exit_part < held->closing)
			at = PUT_LITERAL(at, UNFINISHED);
		at = PUT_LITERAL(line_put_equals(lines, at), "?\n");
		at = sink_reserve(tracee->sink, at, held->size);
		sink_end_line(tracee->sink, mempcpy(at, held->text + held->line_end,
						    held->size - held->line_end));
	}
	line_drop(lines, tracee);
}
