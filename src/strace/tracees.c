/* The threads that strace would be attached to, as far as events have shown them. */
#include <errno.h>
#include <libgen.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/message.h"
#include "strace/state.h"

int strace_check_prefix(const char *prefix)
{
	char *path = must_format("%s.", prefix);
	int err = access(dirname(path), W_OK | X_OK) ?
			  fail("cannot write the trace to %s.PID: %m; name another file with -o",
			       prefix) :
			  0;

	free(path);
	return err;
}

struct tracee *tracee_find(const struct strace_lines *lines, u32 tid)
{
	return table_find(&lines->by_id, NUMBER_KEY(tid));
}

void tracee_announce(const struct strace_lines *lines, u32 tid)
{
	if (lines->options->output.quiet & QUIET_ATTACH)
		return;
	/* The trace may go to standard error too. */
	sink_flush(lines->sink);
	tell_as(lines->style->voice, "Process %u attached", tid);
}

struct tracee *tracee_get(struct strace_lines *lines, const struct record_task *task)
{
	struct tracee *tracee = table_get(&lines->by_id, NUMBER_KEY(task->tid)), *first;

	if (tracee->link)
		return tracee;
	*tracee = (struct tracee){ *task, lines->tracees, &lines->tracees, .abi = lines->last_abi,
				   .sink = lines->options->output.per_thread ? NULL : lines->sink };
	if (tracee->next)
		tracee->next->link = &tracee->next;
	lines->tracees = tracee;
	if (task->tid == task->pid)
		return tracee;
	first = tracee_find(lines, task->pid);
	if (!first) {
		struct record_task leader = *task;

		leader.tid = task->pid;
		first = tracee_get(lines, &leader);
	}
	first->siblings++;
	if (!first->was_attached)
		tracee_announce(lines, task->tid);
	return tracee;
}

/* After a failure nothing more is written, and the trace ends. */
struct sink *tracee_open_file(struct strace_lines *lines, struct tracee *tracee)
{
	struct output_options options = lines->options->output;
	struct sink *sink = must_calloc(1, sizeof(*sink));
	u32 id = tracee->task.tid % THREAD_IDS;
	char *path = must_format("%s.%u", options.path, tracee->task.tid);

	options.path = path;
	if (bit_is_set(lines->had_file, id))
		options.appends = true;
	else
		bit_flip(lines->had_file, id);
	if (!lines->sink->error && !sink_open(sink, &options, SINK_LINES))
		return tracee->sink = sink;
	free(path);
	free(sink);
	lines->sink->error = SINK_ERROR_REPORTED;
	return tracee->sink = lines->sink;
}

void tracee_remove(struct strace_lines *lines, struct tracee *tracee)
{
	struct tracee *first = tracee_find(lines, tracee->task.pid);

	line_drop(lines, tracee);
	if (first && first != tracee && first->siblings)
		first->siblings--;
	if (tracee->sink && tracee->sink != lines->sink) {
		if (sink_close(tracee->sink))
			lines->sink->error = SINK_ERROR_REPORTED;
		free((char *)tracee->sink->name);
		free(tracee->sink);
	}
	*tracee->link = tracee->next;
	if (tracee->next)
		tracee->next->link = tracee->link;
	lines->current = NULL;
	table_remove(&lines->by_id, tracee);
}
