/* The text format: start time, duration, thread, and what happened. */
#include "base/clock.h"
#include "digits.h"
#include "output/text_dump.h"
#include "output/text_values.h"

#define TIME_WIDTH 10
#define TIME_OF_DAY_WIDTH 15
#define DURATION_WIDTH 6
#define NO_DURATION " (         ): "
#define DAY (86400 * SECOND)

static char *put_spaces(char *at, int count)
{
	static const char spaces[32] = { [0 ... 31] = ' ' };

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
HOT_INLINE char *put_time(const struct renderer *renderer, char *at, u64 time)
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

HOT_INLINE char *put_duration(char *at, const struct event *event)
{
	u64 duration = event_duration(event);

	if (event->kind->shape != SHAPE_SPAN || event->is_running ||
	    event->record->flags & CALL_EXIT_UNSEEN)
		return PUT_LITERAL(at, NO_DURATION);
	if (!has_duration(event))
		return PUT_LITERAL(at, " (     ? ms): ");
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

HOT_INLINE char *put_times(struct renderer *renderer, char *at, const struct event *event)
{
	at = put_time(renderer, put_style(renderer, at, STYLE_FAINT), event->began);
	return put_style(renderer, put_duration(at, event), STYLE_PLAIN);
}

static char *put_result(struct renderer *renderer, char *at, const struct event *event)
{
	at = PUT_LITERAL(at, " = ");
	if (event->outcome == OUTCOME_UNKNOWN)
		return PUT_LITERAL(at, "?");
	if (event->outcome == OUTCOME_SUCCEEDED) {
		if (!result_is_decoded(event->result))
			return put_text_value(renderer, at, event->result);
		at = event->result->kind == VALUE_FLAGS && event->ret ? put_hex(at, event->ret) :
									put_signed(at, event->ret);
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

static char *put_call(struct renderer *renderer, char *at, const struct event *event)
{
	if (event->record->flags & CALL_CONTINUED)
		at = PUT_LITERAL(at, "... [continued]: ");
	at = put_style(renderer, at, STYLE_NAME);
	if (event->kind->opening)
		at = put_name(at, event->kind->opening);
	at = PUT_LITERAL(put_style(renderer, put_name(at, event->name), STYLE_PLAIN), "(");
	at = PUT_LITERAL(put_text_members(renderer, at, event->values), ")");
	at = event->is_running ? PUT_LITERAL(at, " ...") : put_result(renderer, at, event);
	if (event->remark)
		at = PUT_LITERAL(stpcpy(PUT_LITERAL(at, " ("), event->remark), ")");
	return at;
}

static char *put_instant_values(struct renderer *renderer, char *at, const struct event *event)
{
	if (!event->text.data)
		return put_text_value(renderer, PUT_LITERAL(at, " "), event->values);
	at = sink_reserve(renderer->sink, at, RENDER_SLACK + ESCAPED_SIZE(event->text.size));
	return PUT_LITERAL(put_escaped(PUT_LITERAL(at, "("), event->text), ")");
}

static char *put_headline(struct renderer *renderer, char *at, const struct event *event,
			  struct view headline)
{
	const struct event_kind *kind = event->kind;

	at = sink_reserve(renderer->sink, at, RENDER_SLACK + ESCAPED_SIZE(headline.size));
	at = put_style(renderer, at, kind->is_alarming ? STYLE_ERROR : STYLE_EVENT);
	at = put_escaped(put_name(at, kind->opening ?: ""), headline);
	if (!event->values)
		return put_style(renderer, put_name(at, kind->closing ?: ""), STYLE_PLAIN);
	at = put_instant_values(renderer, put_style(renderer, at, STYLE_PLAIN), event);
	return put_name(at, kind->closing ?: "");
}

static char *put_metadata(struct renderer *renderer, char *at, const struct event *event)
{
	for (const char *line = event->headline ?: event->name, *end;; line = end + 1) {
		end = strchrnul(line, '\n');
		at = event->kind->is_untimed ?
			     put_spaces(at, time_width(renderer) + (int)strlen(NO_DURATION)) :
			     put_times(renderer, at, event);
		at = put_headline(renderer, at, event, text_view_within(line, end - line));
		if (!*end)
			return at;
		*at++ = '\n';
	}
}

void render_text(void *output, const struct event *event)
{
	struct renderer *renderer = output;
	char *at = sink_reserve(renderer->sink, renderer->sink->cursor, 2 * RENDER_SLACK);

	if (event->kind->shape == SHAPE_METADATA) {
		if (event->name)
			sink_end_line(renderer->sink,
				      PUT_LITERAL(put_metadata(renderer, at, event), "\n"));
		return;
	}
	at = put_task_as(renderer, put_times(renderer, at, event), event->task, put_task);
	if (is_like_call(event))
		at = put_call(renderer, at, event);
	else
		at = put_headline(renderer, at, event, text_view(event->headline ?: event->name));
	if (is_explained(event))
		at = put_text_why(renderer, at, event);
	if (event->dump)
		at = put_text_dump(renderer->sink, at, event);
	if (event->stack)
		at = put_text_stack(renderer, at, event->stack);
	sink_end_line(renderer->sink, PUT_LITERAL(at, "\n"));
}

const struct output_type text_output = {
	.open = renderer_new,
	.begin = renderer_begin,
	.event = render_text,
};
