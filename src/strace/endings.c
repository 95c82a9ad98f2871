/* The lines of signals, stops and exits. */
#include <signal.h>
#include <stdio.h>

#include "base/bits.h"
#include "strace/state.h"

static bool shows_signal(const struct strace_lines *lines, u32 signal)
{
	return signal - 1 >= 64 || lines->style->signals >> (signal - 1) & 1;
}

static void write_stops(struct strace_lines *lines, const struct event *event)
{
	for (struct tracee *tracee = lines->tracees; tracee; tracee = tracee->next) {
		if (tracee->task.pid != event->task->pid || *tracee->ending)
			continue;
		if (tracee->held.kind != HELD_BLOCKED)
			line_release(lines, tracee);
		line_write(lines, tracee, event->record->time, "--- stopped by %s ---",
			   event->name);
	}
}

void write_signal(struct strace_lines *lines, struct tracee *tracee, const struct event *event)
{
	bool is_ignored = event->record->flags & SIGNAL_IGNORED;
	char *at;

	/* No tracer gets to see this one. */
	if (event->signal == SIGKILL) {
		line_release_unreturned(lines, tracee);
		return;
	}
	if (tracee->held.kind != HELD_BLOCKED)
		line_release(lines, tracee);
	if (!shows_signal(lines, event->signal))
		return;
	at = line_begin(lines, tracee, event->record->time, 0);
	at = PUT_LITERAL(put_name(PUT_LITERAL(at, "--- "), event->name), " ");
	lines->values.arguments = NULL;
	lines->values.abbreviates = lines->values.dereferences = true;
	at = PUT_LITERAL(strace_put_value(&lines->values, at, event->values), " ---");
	at = put_lines_below(lines, at, event);
	if (is_ignored && !tracee->held.kind && !tracee->is_blocked)
		line_hold(lines, tracee, at,
			  (struct held_line){ HELD_SIGNAL, .time = event->record->time });
	else
		sink_end_line(tracee->sink, at);
	if (event->signal == SIGSTOP || event->record->flags & SIGNAL_STOPS)
		write_stops(lines, event);
}

struct tracee *successor_of(const struct strace_lines *lines, const struct tracee *first)
{
	for (struct tracee *tracee = lines->tracees; tracee && first->siblings == 1;
	     tracee = tracee->next)
		if (tracee != first && tracee->task.pid == first->task.pid)
			return tracee;
	return NULL;
}

void write_superseded(struct strace_lines *lines, struct tracee *first, u64 time)
{
	struct tracee *successor = successor_of(lines, first);
	char whose[2 * DIGITS_MAX] = "";

	first->is_superseded = false;
	if (successor) {
		snprintf(whose, sizeof(whose), " in pid %u", successor->task.tid);
		tracee_remove(lines, successor);
	}
	if (!(lines->options->output.quiet & QUIET_SUPERSEDED))
		line_write(lines, first, time, "+++ superseded by execve%s +++", whose);
}

void write_ending(struct strace_lines *lines, struct tracee *tracee, u64 time)
{
	u32 id = tracee->task.tid % THREAD_IDS;

	if (*tracee->ending &&
	    (tracee->fatal_signal ? shows_signal(lines, tracee->fatal_signal) :
				    !(lines->options->output.quiet & QUIET_EXIT)))
		line_write(lines, tracee, time, "+++ %s +++", tracee->ending);
	if (!bit_is_set(lines->ended, id))
		bit_flip(lines->ended, id);
	tracee_remove(lines, tracee);
}

static void note_ending(struct tracee *tracee, const struct event *event)
{
	snprintf(tracee->ending, sizeof(tracee->ending), "%s",
		 event->record->flags & EXIT_SUPERSEDED ? "exited with 0" :
		 event->headline			?:
							  event->name);
	tracee->fatal_signal = event->signal;
}

void take_exit(struct strace_lines *lines, struct tracee *tracee, const struct event *event,
	       bool is_shown)
{
	struct tracee *first = tracee_find(lines, event->task->pid);
	const struct target_options *target = &lines->options->target;
	u16 flags = event->record->flags;

	line_release_unreturned(lines, tracee);
	if (tracee == first && flags & EXIT_SUPERSEDED) {
		first->is_superseded = is_shown;
		first->is_blocked = false;
		return;
	}
	if (is_shown)
		note_ending(tracee, event);
	/* Without -f, nothing more will be heard of the process. */
	if (first && (flags & EXIT_ENDS_PROCESS ||
		      (target->like_strace && target->no_inherit && tracee == first))) {
		first->process_has_ended = true;
		if (is_shown && *first->ending)
			note_ending(first, event);
	}
	if (tracee != first)
		write_ending(lines, tracee, event->record->time);
	if (first && first->process_has_ended && !first->siblings &&
	    (*first->ending || tracee == first || !is_shown))
		write_ending(lines, first, event->record->time);
}
