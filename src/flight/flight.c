#include "flight/flight.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/bits.h"
#include "base/memory.h"
#include "base/message.h"
#include "flight/window.h"

#define NO_TRIGGER TRIGGER_CAUSES

struct flight {
	const struct flight_options *options;
	struct window window;
	/* Of events: in the window, and still to be shown after the last trigger. */
	u64 held, after_left;
	bool is_releasing, has_fired;
	/* The process that a signal last fired for, so that its death does not fire again. */
	u32 signalled;
	/* What left the window unshown. A size of 0 is nothing. */
	struct record_gap gap;
	/* By reason, with a last one for those of newer versions. */
	struct record_lost losses[LOSS_REASONS + 1];
	/* What the caller was last given. */
	union {
		struct record_gap gap;
		struct record_lost lost;
	} given;
};

struct flight *flight_new(const struct flight_options *options)
{
	struct flight *flight = must_calloc(1, sizeof(*flight));

	flight->options = options;
	return flight;
}

void flight_free(struct flight *flight)
{
	if (flight)
		window_free(&flight->window);
	free(flight);
}

static enum trigger_cause cause_in_span(const struct flight_options *options,
					const struct event *event)
{
	if (event->error_name && bit_is_set(options->errnos, -(u64)event->ret % RESULT_BITS))
		return TRIGGER_ERRNO;
	/* One that is still running has taken this long already. */
	if (options->duration_ns && event->began && event->record->time >= event->began &&
	    event_duration(event) >= options->duration_ns &&
	    (event->is_running || has_duration(event)))
		return TRIGGER_DURATION;
	if (options->has_calls && (event->is_syscall || event->syscall) &&
	    selection_has(&options->calls, event->syscall))
		return TRIGGER_CALL;
	return NO_TRIGGER;
}

static enum trigger_cause cause_in(struct flight *flight, const struct event *event)
{
	if (event->kind->shape == SHAPE_SPAN)
		return cause_in_span(flight->options, event);
	if (!fires_on_signal(flight->options, event->signal) ||
	    (event->kind->ends_thread && event->task->pid == flight->signalled))
		return NO_TRIGGER;
	flight->signalled = event->task->pid;
	return TRIGGER_SIGNAL;
}

static void skip_events(struct flight *flight, u64 events, u64 time)
{
	flight->gap.head = (struct record){ sizeof(flight->gap), RECORD_GAP, 0, time };
	flight->gap.events += events;
}

static void skip_loss(struct flight *flight, const struct record_lost *lost)
{
	u32 reason = lost->reason < LOSS_REASONS ? lost->reason : LOSS_REASONS;
	struct record_lost *sum = &flight->losses[reason];

	sum->head = (struct record){ sizeof(*sum), RECORD_LOST, 0, lost->head.time };
	sum->reason = reason;
	sum->calls += lost->calls;
	if (__builtin_add_overflow(sum->events, lost->events, &sum->events))
		sum->events = UINT32_MAX;
}

static void skip_oldest(struct flight *flight)
{
	const struct record *record = window_take(&flight->window);

	if (record->type == RECORD_LOST) {
		skip_loss(flight, (const void *)record);
	} else if (record->type == RECORD_GAP) {
		skip_events(flight, ((const struct record_gap *)record)->events, record->time);
	} else if (is_counted(event_kinds[record->type])) {
		skip_events(flight, 1, record->time);
		flight->held--;
	}
}

static void fire(struct flight *flight, enum trigger_cause cause, u64 time)
{
	struct record_trigger mark = { { sizeof(mark), RECORD_TRIGGER, 0, time }, cause, 0 };

	window_add(&flight->window, &mark.head);
	flight->is_releasing = flight->has_fired = true;
	flight->after_left = flight->options->after;
	flight->held = 0;
}

void flight_take(struct flight *flight, const struct event *event)
{
	const struct record *record = event->record;
	enum trigger_cause cause = cause_in(flight, event);
	bool counts = is_counted(event->kind);

	/* A recording's other marks were for its own triggers. */
	if (record->type == RECORD_TRIGGER) {
		if (((const struct record_trigger *)record)->cause == TRIGGER_REQUEST)
			fire(flight, TRIGGER_REQUEST, record->time);
		return;
	}
	if (cause != NO_TRIGGER) {
		fire(flight, cause, record->time);
	} else if (flight->after_left) {
		flight->after_left -= counts;
		flight->is_releasing = true;
	} else {
		flight->held += counts;
	}
	window_add(&flight->window, record);
	while (!flight->is_releasing && (flight->held > flight->options->before ||
					 window_size(&flight->window) > FLIGHT_BYTES_MAX))
		skip_oldest(flight);
}

const struct record *flight_next(struct flight *flight)
{
	const struct record *record;

	if (!flight->is_releasing)
		return NULL;
	/* Before the gap's mark, since after it they would seem to be in the window. */
	for (int i = 0; i <= LOSS_REASONS; i++) {
		if (!flight->losses[i].head.size)
			continue;
		flight->given.lost = flight->losses[i];
		flight->losses[i] = (struct record_lost){ 0 };
		return &flight->given.lost.head;
	}
	if (flight->gap.head.size) {
		flight->given.gap = flight->gap;
		flight->gap = (struct record_gap){ 0 };
		return &flight->given.gap.head;
	}
	record = window_take(&flight->window);
	flight->is_releasing = record;
	return record;
}

void flight_finish(struct flight *flight)
{
	unsigned long long lost = 0;

	if (flight->is_releasing)
		return;
	while (window_size(&flight->window))
		skip_oldest(flight);
	for (int i = 0; i <= LOSS_REASONS; i++)
		lost += flight->losses[i].calls + flight->losses[i].events;
	if (lost)
		warn_user(
			"about %llu events were lost while no window was open, so any trigger among them was missed",
			lost);
	if (!flight->has_fired && isatty(STDERR_FILENO))
		warn_user("no trigger fired in %llu events",
			  (unsigned long long)flight->gap.events);
}
