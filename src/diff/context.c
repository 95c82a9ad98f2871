#include "diff/context.h"

#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "decode/effects.h"
#include "output/text_values.h"
#include "value_list.h"

/* A complaint is one of the thread's next writes to standard error. */
enum context_line { LINE_EARLIER, LINE_BEFORE, LINE_CALL, LINE_AFTER, LINE_COMPLAINT };
#define COMPLAINT_CALLS_MAX 3
#define CONTEXT_LINES (LINE_COMPLAINT + COMPLAINT_CALLS_MAX)

struct context {
	struct call_place call;
	struct page *page;
	/* The serials of the lines; 0 for one that there is not. */
	u64 lines[CONTEXT_LINES];
	int complaints;
};

static bool is_complaint(const struct event *event)
{
	struct effect write = effect_find(event, EFFECT_WRITES);

	return write.fd && write.fd->number == STDERR_FILENO;
}

/* What comes before the call is the same in both runs, so only B shows it. */
static bool find_lines(void *state, struct side *side, const struct event *event)
{
	struct context *context = state;
	u64 *lines = context->lines;

	if (!event->task || event->task->tid != context->call.tid || !is_counted(event->kind) ||
	    event->is_running)
		return true;
	if (side->serial < context->call.serial) {
		lines[LINE_EARLIER] = lines[LINE_BEFORE];
		lines[LINE_BEFORE] = side->index == SIDE_B ? side->serial : 0;
	} else if (!lines[LINE_AFTER]) {
		lines[lines[LINE_CALL] ? LINE_AFTER : LINE_CALL] = side->serial;
	} else if (side->index == SIDE_B && is_complaint(event)) {
		lines[LINE_COMPLAINT + context->complaints++] = side->serial;
	} else if (side->index == SIDE_A) {
		return false;
	}
	return context->complaints < COMPLAINT_CALLS_MAX &&
	       !(lines[LINE_CALL] && event->kind->ends_thread);
}

static void write_json(struct renderer *renderer, const struct event *event, const char *run,
		       bool is_the_call)
{
	struct fact *facts = must_calloc(event->fact_count + 2, sizeof(*facts));
	struct value name = { .kind = VALUE_WORD, .text = text_view(run) };
	struct event marked = *event;

	if (event->fact_count)
		memcpy(facts, event->facts, event->fact_count * sizeof(*facts));
	facts[marked.fact_count++] = (struct fact){ "run", &name, .uses = FACT_FOR_JSON };
	if (is_the_call)
		facts[marked.fact_count++] = (struct fact){ "differs", .uses = FACT_FOR_JSON };
	marked.facts = facts;
	render_json(renderer, &marked);
	free(facts);
}

/* A neighbour's structs would fill the screen. Returns arguments without their members, to be
 * freed. */
static struct value *abridged(const struct value *arguments)
{
	struct value *copy = must_calloc(value_after(arguments) - arguments, sizeof(*copy)),
		     *at = copy;

	*at++ = *arguments;
	for (const struct value *value = value_first(arguments); value; value = value_next(value)) {
		if (value->kind != VALUE_STRUCT) {
			at = mempcpy(at, value, (value_after(value) - value) * sizeof(*value));
			continue;
		}
		*at = *value;
		at++->marks |= MARK_CUT;
		*at++ = value_after(value)[-1];
	}
	at->kind = VALUE_END;
	return copy;
}

static void write_text(struct renderer *renderer, const struct event *event, const char *run,
		       bool is_the_call)
{
	struct sink *sink = renderer->sink;
	struct event shown = *event;
	struct value *arguments = NULL;

	sink->cursor = put_name(put_name(sink_reserve(sink, sink->cursor, RENDER_SLACK), run),
				is_the_call ? " >" : "  ");
	if (!is_the_call && is_like_call(event)) {
		shown.values = arguments = abridged(event->values);
		shown.why = shown.kernel_stack = shown.stack = NULL;
	}
	render_text(renderer, &shown);
	free(arguments);
}

static bool write_line(void *state, struct side *side, const struct event *event)
{
	struct context *context = state;
	struct page *page = context->page;
	bool has_more = false;

	if (event->record->type == RECORD_START)
		renderer_begin(page->renderer, (const void *)event->record);
	for (int line = 0; line < CONTEXT_LINES; line++) {
		has_more |= context->lines[line] > side->serial;
		if (context->lines[line] == side->serial)
			(page->is_json ? write_json : write_text)(page->renderer, event,
								  side->index == SIDE_A ? "A" : "B",
								  line == LINE_CALL);
	}
	return has_more;
}

int context_write(struct side *side, struct call_place call, struct page *page)
{
	struct context context = { call, .page = page };

	return side_read(side, READING_TO_COMPARE, find_lines, &context) ?:
		       side_read(side, READING_TO_SHOW, write_line, &context);
}
