/* The text format: start time, duration, thread, and what happened. */
#include <sys/wait.h>

#include "base/clock.h"
#include "base/digits.h"
#include "output/text_values.h"
#include "state.h"

#define TIME_WIDTH 10
#define TIME_OF_DAY_WIDTH 15
#define DURATION_WIDTH 6
#define NO_DURATION " (         ): "
#define DAY (86400 * SECOND)

static char *put_spaces(char *at, int count)
{
	static const char spaces[32] = "                                ";

	memcpy(at, spaces, sizeof(spaces));
	return count > 0 ? at + count : at;
}

HOT_INLINE char *put_right_aligned(char *at, u64 number, int width)
{
	u32 length = number < 10 ? 1 : decimal_length(number);

	return put_digits(put_spaces(at, width - (int)length), number, length);
}

/* A point, and three digits. */
HOT_INLINE char *put_thousandths(char *at, u32 thousandths)
{
	u32 first = thousandths / 100;

	at[0] = '.';
	at[1] = (char)('0' + first);
	return put_digit_pair(at + 2, thousandths - first * 100);
}

HOT_INLINE char *put_milliseconds(char *at, u64 microseconds, int width)
{
	u64 whole = microseconds / 1000;

	at = put_right_aligned(at, whole, width - (int)strlen(".000"));
	return put_thousandths(at, (u32)(microseconds - whole * 1000));
}

static int time_width(const struct renderer *renderer)
{
	return renderer->time_of_day ? TIME_OF_DAY_WIDTH : TIME_WIDTH;
}

/* A time of 0 is not known. */
static char *put_time(const struct renderer *renderer, char *at, u64 time)
{
	const struct record_start *start = &renderer->start;
	u64 elapsed = since_start(renderer, time), of_day;

	if (!time)
		return PUT_LITERAL(put_spaces(at, time_width(renderer) - 1), "?");
	if (!renderer->time_of_day)
		return put_milliseconds(at, elapsed / MICROSECOND, TIME_WIDTH);
	of_day = (start->wall_time + start->utc_offset * SECOND + elapsed) % DAY;
	at = PUT_LITERAL(put_digits(at, of_day / (3600 * SECOND), 2), ":");
	at = PUT_LITERAL(put_digits(at, of_day / (60 * SECOND) % 60, 2), ":");
	at = PUT_LITERAL(put_digits(at, of_day / SECOND % 60, 2), ".");
	return put_digits(at, of_day % SECOND / MICROSECOND, 6);
}

static char *put_duration(char *at, const struct record_call *call)
{
	u64 duration;

	if (!call || call->head.type == RECORD_UNFINISHED || call->head.flags & CALL_EXIT_UNSEEN)
		return PUT_LITERAL(at, NO_DURATION);
	if (!duration_is_known(call))
		return PUT_LITERAL(at, " (     ? ms): ");
	duration = call->head.time - call->entered;
	at = PUT_LITERAL(at, " (");
	if (!is_long(duration)) {
		at = put_milliseconds(at, to_steps(duration, false), DURATION_WIDTH);
	} else {
		u64 tenths = to_steps(duration, true);

		at = put_right_aligned(at, tenths / 10, DURATION_WIDTH - (int)strlen(".0"));
		at = put_digits(PUT_LITERAL(at, "."), tenths % 10, 1);
	}
	return PUT_LITERAL(at, " ms): ");
}

static char *put_task(char *at, const struct record_task *task)
{
	at = PUT_LITERAL(put_escaped(at, comm_of(task)), "/");
	return PUT_LITERAL(put_unsigned(at, task->tid), " ");
}

static char *put_lead(struct renderer *renderer, char *at, const struct event *event,
		      const struct record_call *call)
{
	at = put_style(renderer, at, STYLE_FAINT);
	at = put_time(renderer, at, call ? call->entered : event->record->time);
	at = put_style(renderer, put_duration(at, call), STYLE_PLAIN);
	return put_task_as(renderer, at, event->task, put_task);
}

static char *put_result(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;

	at = PUT_LITERAL(at, " = ");
	if (event->outcome == OUTCOME_UNKNOWN)
		return put_name(at,
				call->head.flags & CALL_TRAPPED ? "? (refused by seccomp)" : "?");
	if (event->outcome == OUTCOME_SUCCEEDED) {
		if (!result_is_decoded(event->result))
			return put_text_value(renderer, at, event->result);
		at = event->result->kind == VALUE_FLAGS && call->ret ? put_hex(at, call->ret) :
								       put_signed(at, call->ret);
		if (event->result->kind == VALUE_FLAGS && event->result[1].kind == VALUE_END)
			return at;
		at = put_text_value(renderer, PUT_LITERAL(at, " ("), event->result);
		return PUT_LITERAL(at, ")");
	}
	at = put_style(renderer, at, STYLE_ERROR);
	at = put_name(at, event->outcome == OUTCOME_FAILED ? "-1 " : "? ");
	at = PUT_LITERAL(put_name(at, event->error_name), " (");
	at = PUT_LITERAL(stpcpy(at, event->error_text), ")");
	return put_style(renderer, at, STYLE_PLAIN);
}

static char *put_details(struct renderer *renderer, char *at, const struct event *event)
{
	if (event->why || event->kernel_stack)
		at = put_text_why(renderer, at, event);
	return event->stack ? put_text_stack(renderer, at, event->stack) : at;
}

static char *put_call(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;

	at = put_lead(renderer, at, event, call);
	if (call->head.flags & CALL_CONTINUED)
		at = PUT_LITERAL(at, "... [continued]: ");
	at = put_name(put_style(renderer, at, STYLE_NAME), event->name);
	at = PUT_LITERAL(put_style(renderer, at, STYLE_PLAIN), "(");
	at = PUT_LITERAL(put_text_members(renderer, at, event->values), ")");
	at = call->head.type == RECORD_UNFINISHED ? PUT_LITERAL(at, " ...") :
						    put_result(renderer, at, event);
	return put_details(renderer, at, event);
}

static char *put_thread(struct renderer *renderer, char *at, const struct event *event)
{
	at = put_style(renderer, put_lead(renderer, at, event, NULL), STYLE_EVENT);
	at = PUT_LITERAL(put_name(PUT_LITERAL(at, "["), event->name), "]");
	return put_details(renderer, put_style(renderer, at, STYLE_PLAIN), event);
}

static char *put_signal(struct renderer *renderer, char *at, const struct event *event)
{
	at = put_style(renderer, put_lead(renderer, at, event, NULL), STYLE_EVENT);
	at = put_name(PUT_LITERAL(at, "--- SIG"), event->name);
	at = PUT_LITERAL(put_style(renderer, at, STYLE_PLAIN), " ");
	return PUT_LITERAL(put_text_value(renderer, at, event->values), " ---");
}

static char *put_exit(struct renderer *renderer, char *at, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;

	at = put_style(renderer, put_lead(renderer, at, event, NULL), STYLE_EVENT);
	if (exit->head.flags & EXIT_SUPERSEDED) {
		at = PUT_LITERAL(at, "+++ superseded by execve");
	} else if (exit->head.flags & EXIT_STATUS_UNKNOWN) {
		at = PUT_LITERAL(at, "+++ exited with ?");
	} else if (event->name) {
		at = put_name(PUT_LITERAL(at, "+++ killed by SIG"), event->name);
		if (WCOREDUMP(exit->status))
			at = PUT_LITERAL(at, " (core dumped)");
	} else {
		at = put_unsigned(PUT_LITERAL(at, "+++ exited with "), WEXITSTATUS(exit->status));
	}
	return put_style(renderer, PUT_LITERAL(at, " +++"), STYLE_PLAIN);
}

static char *put_tracepoint(struct renderer *renderer, char *at, const struct event *event)
{
	at = put_style(renderer, put_lead(renderer, at, event, NULL), STYLE_EVENT);
	at = PUT_LITERAL(put_style(renderer, put_name(at, event->name), STYLE_PLAIN), "(");
	at = sink_reserve(renderer->sink, at, ESCAPED_SIZE(event->text.size));
	return PUT_LITERAL(put_escaped(at, event->text), ")");
}

static char *put_margin(const struct renderer *renderer, char *at)
{
	return put_spaces(at, time_width(renderer) + (int)strlen(NO_DURATION));
}

static char *put_gap(struct renderer *renderer, char *at, const struct record_gap *gap)
{
	at = PUT_LITERAL(put_style(renderer, put_margin(renderer, at), STYLE_EVENT),
			 "+++ skipped ");
	at = put_name(put_unsigned(at, gap->events), gap->events == 1 ? " event" : " events");
	return put_style(renderer, PUT_LITERAL(at, " +++"), STYLE_PLAIN);
}

static char *put_trigger(struct renderer *renderer, char *at, const struct event *event)
{
	at = put_time(renderer, put_style(renderer, at, STYLE_FAINT), event->record->time);
	at = put_style(renderer, put_duration(at, NULL), STYLE_PLAIN);
	at = put_name(PUT_LITERAL(put_style(renderer, at, STYLE_ERROR), "+++ trigger: "),
		      event->name);
	return put_style(renderer, PUT_LITERAL(at, " +++"), STYLE_PLAIN);
}

static char *put_loss(struct renderer *renderer, char *at, const struct record_lost *lost)
{
	at = PUT_LITERAL(put_style(renderer, put_margin(renderer, at), STYLE_ERROR), "+++ lost ");
	if (lost->reason == LOSS_CUT) {
		at = PUT_LITERAL(at, "the rest (the recording breaks off)");
	} else if (lost->reason == LOSS_SKIPPED) {
		at = put_unsigned(PUT_LITERAL(at, "up to "), lost->calls);
		at = PUT_LITERAL(at, " calls (the kernel skipped hooks)");
	} else if (lost->reason == LOSS_THREADS) {
		at = put_unsigned(PUT_LITERAL(at, "at least "), lost->calls);
		at = put_unsigned(PUT_LITERAL(at, " calls (threads past the limit of "),
				  THREADS_MAX);
		at = PUT_LITERAL(at, " are not traced)");
	} else if (lost->calls) {
		at = PUT_LITERAL(put_unsigned(at, lost->calls), " calls");
	} else {
		at = PUT_LITERAL(put_unsigned(at, lost->events), " other events");
	}
	if (lost->reason == LOSS_DAMAGED)
		at = PUT_LITERAL(at, " (the recording is damaged)");
	return put_style(renderer, PUT_LITERAL(at, " +++"), STYLE_PLAIN);
}

/* Calls and other events get a line each, so that the count of calls always reads the same way. */
static char *put_losses(struct renderer *renderer, char *at, const struct record_lost *lost)
{
	struct record_lost events = *lost;

	at = put_loss(renderer, at, lost);
	if (!lost->calls || !lost->events)
		return at;
	events.calls = 0;
	return put_loss(renderer, PUT_LITERAL(at, "\n"), &events);
}

void render_text(struct renderer *renderer, const struct event *event)
{
	char *at = sink_reserve(renderer->sink, renderer->sink->cursor, 2 * RENDER_SLACK);

	switch (event->record->type) {
	case RECORD_START:
		renderer->start = *(const struct record_start *)event->record;
		return;
	case RECORD_CALL:
	case RECORD_UNFINISHED:
		at = put_call(renderer, at, event);
		break;
	case RECORD_THREAD:
		at = put_thread(renderer, at, event);
		break;
	case RECORD_SIGNAL:
		at = put_signal(renderer, at, event);
		break;
	case RECORD_EXIT:
		at = put_exit(renderer, at, event);
		break;
	case RECORD_TRACEPOINT:
		at = put_tracepoint(renderer, at, event);
		break;
	case RECORD_GAP:
		at = put_gap(renderer, at, (const void *)event->record);
		break;
	case RECORD_TRIGGER:
		at = put_trigger(renderer, at, event);
		break;
	case RECORD_LOST:
		at = put_losses(renderer, at, (const void *)event->record);
		break;
	default:
		return;
	}
	sink_end_line(renderer->sink, PUT_LITERAL(at, "\n"));
}
