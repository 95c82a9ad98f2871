/* Finds each event's thread, and writes the events that strace does not have. */
#include <stdio.h>
#include <stdlib.h>

#include "base/bits.h"
#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "strace/state.h"

/* What a held line waits for comes within microseconds, unless its thread must wait for a CPU. */
#define HELD_FOR (100 * MILLISECOND)

static void add_attached(struct strace_lines *lines, const struct id_list *ids)
{
	for (size_t i = 0; i < ids->count; i++)
		tracee_get(lines, &(struct record_task){ ids->ids[i], .tid = ids->ids[i] })
			->was_attached = true;
}

static void *open_lines(const struct options *options, struct sink *sink)
{
	struct strace_lines *lines = must_calloc(1, sizeof(*lines));
	const struct strace_style *style = &options->strace;

	lines->options = options;
	lines->style = style;
	lines->sink = sink;
	lines->values =
		(struct strace_writer){ sink, style, .abbreviates = true, .dereferences = true };
	lines->restart = catalog_by_name("restart_syscall");
	lines->execve = catalog_by_name("execve");
	lines->execveat = catalog_by_name("execveat");
	lines->chooses_depth = !selection_is_whole(&style->abbreviated) ||
			       !selection_is_whole(&style->dereferenced) || !style->raw.narrowed ||
			       style->raw.marks;
	lines->splits_lines = style->statuses == STATUS_ALL && !options->output.per_thread;
	lines->by_id.value_size = sizeof(struct tracee);
	return lines;
}

static void begin(void *output, const struct record_start *start)
{
	struct strace_lines *lines = output;

	renderer_begin(&lines->renderer, start);
	lines->values.utc_offset = start->utc_offset;
	lines->last_abi = start->native_abi;
	lines->last_time = start->head.time;
	if (lines->options->target.like_strace) {
		add_attached(lines, &lines->options->target.pids);
		add_attached(lines, &lines->options->target.tids);
	}
}

static void release_held(struct strace_lines *lines, u64 before)
{
	for (struct tracee *tracee = lines->tracees; tracee && lines->held_count;
	     tracee = tracee->next)
		if (tracee->held.kind && tracee->held.kind != HELD_BLOCKED &&
		    tracee->held.time < before)
			line_release(lines, tracee);
}

/* Returns NULL for what comes after a thread's end. */
static struct tracee *switch_thread(struct strace_lines *lines, const struct event *event)
{
	u32 id = event->task->tid % THREAD_IDS;

	if (bit_is_set(lines->ended, id)) {
		if (event->kind->may_follow_exit && event->signal)
			return NULL;
		bit_flip(lines->ended, id);
	}
	lines->last_task = *event->task;
	lines->current = tracee_get(lines, event->task);
	if (!*lines->current->task.comm)
		memcpy(lines->current->task.comm, event->task->comm, COMM_SIZE);
	return lines->current;
}

static void take_birth(struct strace_lines *lines, const struct record_birth *birth)
{
	struct tracee *earlier = tracee_find(lines, birth->task.tid), *first;
	u32 id = birth->task.tid % THREAD_IDS;

	/* Its id has been used again, so the end of its process was lost. */
	if (earlier && *earlier->ending)
		write_ending(lines, earlier, birth->head.time);
	if (!bit_is_set(lines->ended, birth->parent.tid % THREAD_IDS))
		tracee_get(lines, &birth->parent);
	if (bit_is_set(lines->ended, id))
		bit_flip(lines->ended, id);
	tracee_get(lines, &birth->task);
	first = tracee_find(lines, birth->task.pid);
	/* tracee_get() announces the other threads. */
	if (birth->task.tid == birth->task.pid || (first && first->was_attached))
		tracee_announce(lines, birth->task.tid);
}

/* It has the form of a signal's line, which every reader of strace's text knows to step over. */
static void write_remark(struct strace_lines *lines, struct tracee *tracee,
			 const struct event *event, struct view words)
{
	char *at = line_begin(lines, tracee, event->record->time, 0);

	at = sink_reserve(tracee->sink, at,
			  ESCAPED_SIZE(words.size + event->text.size) + 2 * STRACE_SLACK);
	at = put_escaped(PUT_LITERAL(at, "--- "), words);
	if (event->text.data)
		at = put_escaped(PUT_LITERAL(at, " "), event->text);
	sink_end_line(tracee->sink, put_lines_below(lines, PUT_LITERAL(at, " ---"), event));
}

static void write_metadata(struct strace_lines *lines, struct tracee *tracee,
			   const struct event *event)
{
	for (const char *line = event->headline ?: event->name, *end;; line = end + 1) {
		end = strchrnul(line, '\n');
		write_remark(lines, tracee, event, text_view_within(line, end - line));
		if (!*end)
			return;
	}
}

static void take_loss(struct strace_lines *lines, const struct event *event)
{
	lines->lost_calls += ((const struct record_lost *)event->record)->calls;
	if (lines->losses++)
		return;
	sink_flush(lines->sink);
	warn_user("%.*s; the trace marks each loss with a line that starts '--- lost'",
		  (int)strcspn(event->headline, "\n"), event->headline);
}

static void take_metadata(struct strace_lines *lines, const struct event *event)
{
	if (event->record->type == RECORD_BIRTH)
		take_birth(lines, (const void *)event->record);
	if (!event->name)
		return;
	release_held(lines, UINT64_MAX);
	if (event->record->type == RECORD_LOST)
		take_loss(lines, event);
	/* The table says so itself. */
	if (lines->style->table.choice == TABLE_ONLY)
		return;
	if (!lines->options->output.per_thread) {
		write_metadata(lines,
			       &(struct tracee){ lines->last_task, .sink = lines->sink,
						 .abi = lines->last_abi },
			       event);
		return;
	}
	for (struct tracee *tracee = lines->tracees; tracee; tracee = tracee->next)
		write_metadata(lines, tracee, event);
}

/* strace has no form for its arguments. */
static void write_operation(struct strace_lines *lines, struct tracee *tracee,
			    const struct event *event)
{
	char words[2 * LABEL_MAX];

	if (event->outcome == OUTCOME_SUCCEEDED)
		snprintf(words, sizeof(words), "%s = %lld", full_name(event),
			 (long long)event->ret);
	else
		snprintf(words, sizeof(words), "%s = %s%s", full_name(event),
			 event->error_name ? "-1 " : "?", event->error_name ?: "");
	write_remark(lines, tracee, event, text_view(words));
}

static void take_instant(struct strace_lines *lines, struct tracee *tracee,
			 const struct event *event)
{
	tracee->task = *event->task;
	lines->last_time = event->record->time;
	if (tracee->is_superseded)
		write_superseded(lines, tracee, event->record->time);
	if (event->kind->ends_thread)
		take_exit(lines, tracee, event, true);
	else if (event->signal)
		write_signal(lines, tracee, event);
	else if (is_like_call(event))
		write_operation(lines, tracee, event);
	else
		write_remark(lines, tracee, event, text_view(event->headline ?: event->name));
}

static void take_event(void *output, const struct event *event)
{
	struct strace_lines *lines = output;
	struct tracee *tracee = lines->current;

	if (lines->held_count && event->record->time > lines->last_time + HELD_FOR) {
		lines->last_time = event->record->time;
		release_held(lines, lines->last_time - HELD_FOR);
	}
	if (event->kind->shape == SHAPE_METADATA) {
		take_metadata(lines, event);
		return;
	}
	if ((!tracee || tracee->task.tid != event->task->tid) &&
	    !(tracee = switch_thread(lines, event)))
		return;
	if (event->is_syscall)
		write_call(lines, tracee, event);
	else
		take_instant(lines, tracee, event);
}

static void take_left_out(void *output, const struct event *event, UNUSED bool is_foreign)
{
	struct strace_lines *lines = output;
	struct tracee *tracee =
		event->kind->ends_thread ? tracee_find(lines, event->task->tid) : NULL;

	if (tracee)
		take_exit(lines, tracee, event, false);
}

static void flush(void *output)
{
	struct strace_lines *lines = output;

	if (lines->held_count) {
		u64 now = clock_ns(CLOCK_MONOTONIC);

		lines->idle_since = lines->idle_since ?: now;
		if (now - lines->idle_since >= 2 * HELD_FOR)
			release_held(lines, UINT64_MAX);
	}
	for (struct tracee *tracee = lines->options->output.per_thread ? lines->tracees : NULL;
	     tracee; tracee = tracee->next)
		if (tracee->sink)
			sink_flush(tracee->sink);
}

static void end(void *output)
{
	struct strace_lines *lines = output;

	for (struct tracee *tracee = lines->tracees; tracee; tracee = tracee->next)
		line_release(lines, tracee);
	while (lines->tracees)
		write_ending(lines, lines->tracees, lines->last_time);
	if (lines->losses > 1) {
		sink_flush(lines->sink);
		warn_user("the trace lacks about %llu calls in all; select fewer with -e",
			  (unsigned long long)lines->lost_calls);
	}
}

const struct output_type strace_output = {
	.syntax = SYNTAX_STRACE,
	.open = open_lines,
	.begin = begin,
	.event = take_event,
	.left_out = take_left_out,
	.pause = flush,
	.end = end,
};
