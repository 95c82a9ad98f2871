/* Turns records into events. It is pure: the same records give the same events on any machine. */
#ifndef AUGTRACE_DECODE_DECODE_H
#define AUGTRACE_DECODE_DECODE_H

#include "catalog.h"
#include "record.h"
#include "value.h"

enum outcome {
	OUTCOME_SUCCEEDED,
	OUTCOME_FAILED,
	/* The kernel will run the call again, or turn the result into EINTR. */
	OUTCOME_RESTARTED,
	/* The call is still running, never returns, or its exit was not seen. */
	OUTCOME_UNKNOWN,
};

/* Valid until the decoder's next record, and as long as the record itself. */
struct event {
	/* It is at least as large as the struct for its type. */
	const struct record *record;
	/* NULL for the start, a loss, a tally, a switch and the end of an interval. */
	const struct record_task *task;
	/* Of the call or tracepoint; or of the signal that arrived or killed, without "SIG". */
	const char *name;
	/* A group: a call's arguments, a signal's siginfo or a tracepoint's fields. */
	const struct value *values;
	/* A tracepoint's fields as its own format prints them. */
	struct view text;

	/* The rest is for calls; a tally has this, `name` and `error_name` too. This is NULL for an
	 * unknown number. */
	const struct syscall *syscall;
	/* It was decoded without a row. */
	bool generic;
	enum outcome outcome;
	/* After a success: a value or a group. */
	const struct value *result;
	/* After a failure or before a restart. */
	const char *error_name, *error_text;
	/* Groups, or NULL: where the time went; and the frames of the kernel and user stacks. */
	const struct value *why, *kernel_stack, *stack;
};

static inline bool duration_is_known(const struct record_call *call)
{
	return call->head.type == RECORD_CALL && call->head.time >= call->entered &&
	       !(call->head.flags & (CALL_ENTRY_UNSEEN | CALL_EXIT_UNSEEN));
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

static inline u32 signal_of(const struct record_signal *signal)
{
	return *(const u32 *)signal->info;
}

/* What a loss is put down to, and how its count stands to the truth. */
struct loss_words {
	const char *reason, *bound;
};

struct loss_words loss_words_of(const struct record_lost *lost);

struct decoder;

struct decoder *decoder_new(void);
void decoder_free(struct decoder *decoder);

/*
 * `record` is 8-byte aligned and has the size that its header gives; the rest of it may be
 * anything. Returns NULL for one that only describes others, is too short, or is of an unknown
 * type.
 */
const struct event *decode_record(struct decoder *decoder, const struct record *record);

#endif
