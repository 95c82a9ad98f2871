/* Every setting of strace's text. strace_style_default() gives that of a bare `strace`. */
#ifndef AUGTRACE_CONFIG_STRACE_STYLE_H
#define AUGTRACE_CONFIG_STRACE_STYLE_H

#include <stdbool.h>
#include <stdint.h>

#include "config/selection.h"
#include "idiom.h"

#define STRACE_STRING_LIMIT 32
#define RESULT_COLUMN_MAX 65536

/* Each is the number of digits after the point. */
enum precision { PRECISION_S = 0, PRECISION_MS = 3, PRECISION_US = 6, PRECISION_NS = 9 };

struct time_column {
	bool shown;
	enum precision precision;
};

/* -x is HEX_NON_ASCII_STRINGS, and -xx HEX_ALL. */
enum hex_style { HEX_NONE, HEX_ESCAPES, HEX_NON_ASCII_STRINGS, HEX_ALL };

enum fd_detail {
	FD_DETAIL_PATH = 1 << 0,
	FD_DETAIL_SOCKET = 1 << 1,
	FD_DETAIL_DEVICE = 1 << 2,
	FD_DETAIL_EVENTFD = 1 << 3,
	FD_DETAIL_PIDFD = 1 << 4,
	FD_DETAIL_SIGNALFD = 1 << 5,
};

enum pid_detail { PID_DETAIL_COMM = 1 << 0, PID_DETAIL_NAMESPACE = 1 << 1 };

enum call_status {
	STATUS_SUCCESSFUL = 1 << 0,
	STATUS_FAILED = 1 << 1,
	STATUS_UNFINISHED = 1 << 2,
	STATUS_UNAVAILABLE = 1 << 3,
	STATUS_DETACHED = 1 << 4,
	STATUS_ALL = (1 << 5) - 1,
};

/* -c is TABLE_ONLY, and -C TABLE_AND_LINES. */
enum table_choice { TABLE_NONE, TABLE_ONLY, TABLE_AND_LINES };

enum table_column {
	/* Ends a list of columns. As an order, it is that of the calls' numbers. */
	COLUMN_NONE,
	COLUMN_TIME_PERCENT,
	COLUMN_TIME_TOTAL,
	COLUMN_TIME_MIN,
	COLUMN_TIME_MAX,
	COLUMN_TIME_AVERAGE,
	COLUMN_WALL_TOTAL,
	COLUMN_WALL_MIN,
	COLUMN_WALL_MAX,
	COLUMN_WALL_AVERAGE,
	COLUMN_CALLS,
	COLUMN_ERRORS,
	COLUMN_NAME,
	COLUMN_KINDS
};

struct table_style {
	enum table_choice choice;
	/* -U. The name is always among them, and none is there twice. */
	enum table_column columns[COLUMN_KINDS];
	/* -S */
	enum table_column sorted_by;
	/* -O: it is taken off each call's time. */
	uint64_t overhead_ns;
};

struct strace_style {
	/* What strace's own messages start with, as in "strace: Process 7 attached". */
	const char *voice;
	/*
	 * Every line starts with its thread's id, as with -f -o FILE. Otherwise only lines that are
	 * written while several threads are traced do.
	 */
	bool always_shows_pid;
	/* -t, -r and -T */
	struct time_column time_of_day, since_previous, duration;
	/* -ttt: the time of day counts seconds since 1970. */
	bool unix_time;
	/* -n, -i and -N */
	bool shows_number, shows_address, shows_argument_names;
	/* Stacks are captured only for the sake of -i. */
	bool hides_stacks;
	/* -a and -s */
	uint32_t result_column, string_limit;
	enum hex_style hex;
	/* -X */
	enum constant_style constants;
	/* -e abbrev, -e verbose and -e raw. -v leaves the first empty. */
	struct selection abbreviated, dereferenced, raw;
	/* -y is FD_DETAIL_PATH, and -yy all of enum fd_detail. */
	unsigned int fd_details;
	/* A mask of enum pid_detail. -Y is PID_DETAIL_COMM. */
	unsigned int pid_details;
	/* A mask of enum call_status: the calls that are shown or counted. */
	unsigned int statuses;
	/* Bit N - 1 shows signal N, and the end of a process that it killed. */
	uint64_t signals;
	struct table_style table;
};

static inline struct strace_style strace_style_default(void)
{
	return (struct strace_style){
		.voice = "strace",
		.result_column = 40,
		.string_limit = STRACE_STRING_LIMIT,
		.raw = { .narrowed = true },
		.statuses = STATUS_ALL,
		.signals = UINT64_MAX,
		.table = { .columns = { COLUMN_TIME_PERCENT, COLUMN_TIME_TOTAL, COLUMN_TIME_AVERAGE,
					COLUMN_CALLS, COLUMN_ERRORS, COLUMN_NAME },
			   .sorted_by = COLUMN_TIME_TOTAL },
	};
}

#endif
