/* A user stack in text: a line for each frame, the innermost first. */
#include "digits.h"
#include "value_list.h"
#include "output/text_values.h"
#include "stack_chunks.h"

#define NEW_LINE "\n    "

static char *put_name_in(struct renderer *renderer, char *at, const struct value *name,
			 const char *style)
{
	at = sink_reserve(renderer->sink, at, value_room(name) + RENDER_SLACK);
	at = put_escaped(put_style(renderer, at, style), name->text);
	return put_style(renderer, at, STYLE_PLAIN);
}

static char *put_offset(char *at, const struct value *offset)
{
	return offset ? put_hex(PUT_LITERAL(at, "+"), offset->number) : at;
}

static char *put_frame(struct renderer *renderer, char *at, const struct value *frame)
{
	const struct value *address = value_member(frame, "address"),
			   *symbol = frame_function(frame);
	const struct value *object = value_member(frame, "object"),
			   *file = value_member(frame, "file");
	const struct value *line = value_member(frame, "line");

	at = PUT_LITERAL(sink_reserve(renderer->sink, at, RENDER_SLACK), NEW_LINE);
	if (symbol)
		at = put_offset(put_name_in(renderer, at, symbol, STYLE_NAME),
				value_member(frame, "offset"));
	else
		at = PUT_LITERAL(at, "?");
	at = PUT_LITERAL(at, " (");
	if (value_member(frame, "kind"))
		at = PUT_LITERAL(at, "inlined");
	else if (object)
		at = put_offset(put_name_in(renderer, at, object, STYLE_FILE),
				value_member(frame, "object_offset"));
	else if (address)
		at = put_hex(at, address->number);
	at = PUT_LITERAL(at, ")");
	if (file && line) {
		at = put_name_in(renderer, PUT_LITERAL(at, " at "), file, STYLE_STRING);
		at = put_unsigned(PUT_LITERAL(at, ":"), line->number);
	}
	return value_member(frame, "via") ? PUT_LITERAL(at, " [by frame pointer]") : at;
}

static const char *reason_for_cut(u64 end)
{
	switch (end) {
	case STACK_CUT_AT_DEPTH:
		return "... (deeper than --max-stack)";
	case STACK_CUT_AT_COPY:
		return "... (the rest of the stack was not copied)";
	default:
		return "... (cannot unwind further)";
	}
}

char *put_text_stack(struct renderer *renderer, char *at, const struct value *stack)
{
	for (const struct value *frame = value_first(stack); frame; frame = value_next(frame))
		at = put_frame(renderer, at, frame);
	at = sink_reserve(renderer->sink, at, 2 * RENDER_SLACK);
	if (!(stack->marks & MARK_CUT))
		return at;
	at = put_style(renderer, PUT_LITERAL(at, NEW_LINE), STYLE_FAINT);
	return put_style(renderer, put_name(at, reason_for_cut(stack->number)), STYLE_PLAIN);
}
