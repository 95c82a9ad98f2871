/* The decoded event: all that filters, triggers and outputs need. docs/extending.md has an example.
 */
#ifndef AUGTRACE_DECODE_EVENT_H
#define AUGTRACE_DECODE_EVENT_H

#include <stdint.h>

#include "catalog.h"
#include "record.h"
#include "value.h"

enum event_shape {
	/* A thread does something that takes time. Its record's flags are of enum call_flag. */
	SHAPE_SPAN,
	/* Something happens to a thread. */
	SHAPE_INSTANT,
	/* It tells of the trace itself. Only one that has a name is a line, and none is counted. */
	SHAPE_METADATA,
};

struct decoder;

struct event_kind {
	/* Its "type" in JSON, and its category in Perfetto. */
	const char *name;
	enum event_shape shape;
	size_t least_size;
	/* Fills the decoder's event in. It returns false if the record gives none. It may be NULL.
	 */
	bool (*decode)(struct decoder *decoder, const struct record *record);
	/* What stands around it in a line of text, or NULL. */
	const char *opening, *closing;
	/* Text shows it in the colour of errors; and without a time, as it sums up a stretch of it.
	 */
	bool is_alarming, is_untimed;
	/* -e chooses it by its own name. Neither the filters on calls nor a summary hide it. */
	bool is_chosen_by_name;
	bool ends_thread, may_follow_exit;
	/* A span that may run beside its thread's calls, and beside others of its kind. */
	bool overlaps;
};

enum outcome {
	OUTCOME_SUCCEEDED,
	OUTCOME_FAILED,
	/* The kernel will run the call again, or turn the result into EINTR. */
	OUTCOME_RESTARTED,
	/* The call is still running, never returns, or its exit was not seen. */
	OUTCOME_UNKNOWN,
};

enum fact_use { FACT_FOR_JSON = 1 << 0, FACT_FOR_PERFETTO = 1 << 1 };

/* A key of the event's JSON object, and an argument of its Perfetto event. */
struct fact {
	const char *key;
	/* NULL stands for true. */
	const struct value *value;
	unsigned int uses;
	/* Where `value` points if it is not in the decoder's list. */
	struct value scalar;
};

#define CPU_UNKNOWN UINT32_MAX

/* Valid until the decoder's next record, and as long as the record itself. */
struct event {
	const struct event_kind *kind;
	/* It has at least the kind's size. Its time is that of the event's end. */
	const struct record *record;
	/* Only metadata may have none. */
	const struct record_task *task;
	/* 0 if it is not known. */
	u64 began;
	u32 cpu;
	/* A span that is reported while it runs has the same id when it ends. */
	u32 id;

	/* Safe to show as it is. */
	const char *name;
	/* What a line of text says in place of the name. Each line of metadata's is a line. */
	const char *headline;
	/* A group, or NULL. For a span these are its arguments, and it then has a result too. */
	const struct value *values;
	/* An instant's values in their own words, as a tracepoint's format prints them. */
	struct view text;
	const struct fact *facts;
	u32 fact_count;
	/* The signal that arrived or killed, or 0. */
	u32 signal;

	/* The rest is for spans. A tally has the syscall, the outcome and the error too. */
	/* What it does, or NULL; and socketcall or ipc, if it was made through one of them. */
	const struct syscall *syscall, *multiplexer;
	/* Of a syscall: its registers, or what the multiplexer passed on. */
	const u64 *registers;
	/* What it was decoded by, or NULL. */
	const struct row *row;
	/* It is a syscall, though perhaps of an unknown number; and one that has no row. */
	bool is_syscall, generic;
	bool is_running;
	enum outcome outcome;
	/* As the kernel returned it: after a failure or before a restart, the negated errno. */
	s64 ret;
	/* After a success: a value or a group. */
	const struct value *result;
	const char *error_name, *error_text;
	/* The working directory, if a path starts from there. */
	const struct open_file *cwd;
	/* After an exec, a group of fds: its "program" or "interpreter", and its "loader". */
	const struct value *loaded;
	/* A mask of enum injection_kind. */
	unsigned int injected;
	/* What a line of text adds to the result, or NULL. */
	const char *remark;
	/* Groups, or NULL: where the time went; and the frames of the kernel and user stacks. */
	const struct value *why, *kernel_stack, *stack;
	/* An array of the kernel's functions, each with its own. */
	const struct value *kernel_graph;
	/* The fd of the file that it is about, if its arguments do not tell. */
	const struct value *subject;
	/* Lines for text to show below it, which say what `why` and the facts do. Any bytes. */
	const struct view *notes;
	u32 note_count;
	/* A bit for each capability that it used. */
	u64 capabilities;
	/* NULL unless the call's data is to be dumped. See decode/dump.h. */
	const struct dumped_buffer *dump;
	u32 dump_count;
};

/* What --max-events and the flight recorder count. */
static inline bool is_counted(const struct event_kind *kind)
{
	return kind->shape != SHAPE_METADATA;
}

/* Whether it has arguments and a result. */
static inline bool is_like_call(const struct event *event)
{
	return event->kind->shape == SHAPE_SPAN && event->values;
}

/* Whether text has lines of --why or --snapshot below it. */
static inline bool is_explained(const struct event *event)
{
	return event->why || event->kernel_stack || event->note_count;
}

/* What totals call it. */
static inline const char *full_name(const struct event *event)
{
	return event->values && event->headline ? event->headline : event->name;
}

/* Of a span. */
static inline bool has_duration(const struct event *event)
{
	return !event->is_running && event->record->time >= event->began &&
	       !(event->record->flags & CALL_UNTIMED);
}

static inline u64 event_duration(const struct event *event)
{
	return event->record->time - event->began;
}

/* The errno of a span that failed or will restart; else 0. */
static inline int error_of(const struct event *event)
{
	return event->error_name ? (int)-event->ret : 0;
}

/* Whether a result is more than its number, so that it is shown beside that. */
static inline bool result_is_decoded(const struct value *result)
{
	return result->kind == VALUE_WORD || result->kind >= VALUE_FLAGS;
}

static inline struct view comm_of(const struct record_task *task)
{
	return text_view_within(task->comm, sizeof(task->comm));
}

#endif
