/* What the files that write strace's lines share. */
#ifndef AUGTRACE_STRACE_STATE_H
#define AUGTRACE_STRACE_STATE_H

#include "digits.h"
#include "base/table.h"
#include "output/renderer.h"
#include "strace/strace.h"
#include "strace/values.h"

/* The kernel's own limit on thread ids. */
#define THREAD_IDS (1 << 22)
#define UNFINISHED " <unfinished ...>"

/*
 * A thread's next event can change a line or its place, since strace sees a thread only when that
 * stops for it. Such a line is held back for a moment.
 */
enum held_kind {
	HELD_NOTHING,
	/* It was interrupted. If that was to kill its thread, strace never sees it return. */
	HELD_CALL,
	/* It was discarded as it was sent. strace sees it after the call that is in progress. */
	HELD_SIGNAL,
	/* It is blocked, and lines are not to be split. It is written only if it never returns. */
	HELD_BLOCKED,
};

struct held_line {
	enum held_kind kind;
	u64 time;
	enum call_status status;
	char *text;
	/* Offsets: of what only the call's exit shows, of its ")", and of the next line. */
	size_t exit_part, closing, line_end, size;
};

struct tracee {
	struct record_task task;
	struct tracee *next, **link;
	/* The pipeline's, or under -ff its own, which is NULL until its first line. */
	struct sink *sink;
	struct held_line held;
	/* Of its last call. */
	enum abi abi;
	s32 number;
	/* The call that restart_syscall would resume, or NULL. */
	const struct syscall *interrupted;
	/* It has an unfinished line. */
	bool is_blocked;
	/* It was named by -p, so its threads have been announced. */
	bool was_attached;

	/* The rest is for a process's first thread, whose end strace reports after the others'. */
	u32 siblings;
	bool is_superseded, process_has_ended;
	/* Empty until it has ended. */
	char ending[64];
	u32 fatal_signal;
};

struct strace_lines {
	const struct options *options;
	const struct strace_style *style;
	/* For the start, and for the lines of --why. */
	struct renderer renderer;
	struct sink *sink;
	struct strace_writer values;
	const struct syscall *restart, *execve, *execveat;
	/* Whether -e abbrev, verbose or raw make calls differ; and whether a line may be split. */
	bool chooses_depth, splits_lines;

	/* By id, and as a list; and the one of the last event, or NULL. */
	struct table by_id;
	struct tracee *tracees, *current;
	/* A bit by id: the thread has ended; and it has had a file of its own. */
	u8 ended[THREAD_IDS / 8], had_file[THREAD_IDS / 8];
	/* How many calls and signals are held, and since when on CLOCK_MONOTONIC, or 0. */
	size_t held_count;
	u64 idle_since;
	/* For the lines that are of no thread. */
	struct record_task last_task;
	enum abi last_abi;
	u64 last_time, losses, lost_calls;

	/* Where the present line starts in its sink, and when the one before it began. */
	size_t line_start;
	u64 previous_time;
	/* How the last second and the last thread were written. */
	u64 second;
	u32 prefixed_tid;
	size_t second_length, prefix_length;
	char second_text[DIGITS_MAX], prefix[DIGITS_MAX];
};

/* tracees.c */
struct tracee *tracee_find(const struct strace_lines *lines, u32 tid);
/* Adds it if it is new, and then the first thread of its process too. */
struct tracee *tracee_get(struct strace_lines *lines, const struct record_task *task);
void tracee_remove(struct strace_lines *lines, struct tracee *tracee);
void tracee_announce(const struct strace_lines *lines, u32 tid);
struct sink *tracee_open_file(struct strace_lines *lines, struct tracee *tracee);

/* line.c */
/* Writes the columns that come before a line's text. `address` is 0 if it is not known. */
char *line_begin(struct strace_lines *lines, struct tracee *tracee, u64 time, u64 address);
void line_end(struct strace_lines *lines, char *at);
__attribute__((format(printf, 4, 5))) void
line_write(struct strace_lines *lines, struct tracee *tracee, u64 time, const char *format, ...);
/* Closes the arguments, and goes on to where the result stands. */
char *line_put_equals(struct strace_lines *lines, char *at);
char *put_seconds(char *at, u64 nanoseconds, enum precision precision);
/* Moves all from the line's start on out of the sink. The offsets of `held` are into the sink. */
void line_hold(struct strace_lines *lines, struct tracee *tracee, char *at, struct held_line held);
/* Each writes the held line, if there is one. The second is for a thread that is being killed. */
void line_release(struct strace_lines *lines, struct tracee *tracee);
void line_release_unreturned(struct strace_lines *lines, struct tracee *tracee);
void line_drop(struct strace_lines *lines, struct tracee *tracee);

/* calls.c */
/* It may remove the thread. */
void write_call(struct strace_lines *lines, struct tracee *tracee, const struct event *event);
/* Ends the line, and adds those of --why and -k. */
char *put_lines_below(struct strace_lines *lines, char *at, const struct event *event);

/* endings.c */
void write_signal(struct strace_lines *lines, struct tracee *tracee, const struct event *event);
/* It may remove the thread. */
void take_exit(struct strace_lines *lines, struct tracee *tracee, const struct event *event,
	       bool is_shown);
/* Removes the thread too. */
void write_ending(struct strace_lines *lines, struct tracee *tracee, u64 time);
/* For a first thread: the one whose execve took its place, or NULL if that is not known. */
struct tracee *successor_of(const struct strace_lines *lines, const struct tracee *first);
void write_superseded(struct strace_lines *lines, struct tracee *first, u64 time);

#endif
