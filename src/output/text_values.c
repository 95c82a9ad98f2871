#include "output/text_values.h"

#include "digits.h"

static char *put_cut(char *at, const struct value *value)
{
	at = PUT_LITERAL(at, "...");
	if (!(value->marks & MARK_FAULTED))
		return at;
	at = put_hex(PUT_LITERAL(at, " /* unreadable at "), value->address + value->readable);
	return PUT_LITERAL(at, " */");
}

static char *put_string(const struct renderer *renderer, char *at, const struct value *value)
{
	struct view text = value->text;

	at = put_style(renderer, at, STYLE_STRING);
	if (value->marks & MARK_ABSTRACT && text.size) {
		*at++ = '@';
		text = (struct view){ text.data + 1, text.size - 1 };
	}
	*at++ = '"';
	at = put_escaped(at, text);
	*at++ = '"';
	at = put_style(renderer, at, STYLE_PLAIN);
	return value->marks & MARK_CUT ? put_cut(at, value) : at;
}

static char *put_fd(const struct renderer *renderer, char *at, const struct value *value)
{
	const struct open_file *file = value->file;

	if (value->marks & MARK_WORKING_DIRECTORY)
		at = PUT_LITERAL(at, "CWD");
	else
		at = put_signed(at, (s64)value->number);
	if (!file)
		return at;
	at = put_style(renderer, at, STYLE_FILE);
	*at++ = '<';
	if (file->cut)
		at = PUT_LITERAL(at, "...");
	at = put_escaped_file_name(at, file->name);
	*at++ = '>';
	if (file->deleted)
		at = PUT_LITERAL(at, "(deleted)");
	return put_style(renderer, at, STYLE_PLAIN);
}

static char *put_pid(char *at, const struct value *value)
{
	at = put_signed(at, (s64)value->number);
	if (!value->pid.is_foreign)
		return at;
	at = PUT_LITERAL(at, "<");
	at = value->pid.in_trace ? put_signed(at, value->pid.in_trace) : PUT_LITERAL(at, "?");
	return PUT_LITERAL(at, ">");
}

static char *put_other_scalar(char *at, const struct value *value)
{
	switch (value->kind) {
	case VALUE_SIGNED:
		return value->marks & MARK_PID ? put_pid(at, value) :
						 put_signed(at, (s64)value->number);
	case VALUE_HEX:
	case VALUE_UNREADABLE:
		return value->number ? put_hex(at, value->number) : PUT_LITERAL(at, "0");
	case VALUE_OCTAL:
		return put_octal(at, value->number);
	case VALUE_NULL:
		return PUT_LITERAL(at, "NULL");
	case VALUE_WORD:
		return mempcpy(at, value->text.data, value->text.size);
	case VALUE_COUNT:
		at = PUT_LITERAL(put_unsigned(at, value->number), " ");
		return mempcpy(at, value->text.data, value->text.size);
	default:
		return PUT_LITERAL(at, "?");
	}
}

HOT_INLINE char *put_scalar(const struct renderer *renderer, char *at, const struct value *value)
{
	if (value->kind == VALUE_UNSIGNED ||
	    (value->kind == VALUE_SIGNED && (s64)value->number >= 0 && !value->marks))
		return put_unsigned(at, value->number);
	if (value->kind == VALUE_STRING || value->kind == VALUE_BUFFER)
		return put_string(renderer, at, value);
	return value->kind == VALUE_FD ? put_fd(renderer, at, value) : put_other_scalar(at, value);
}

static char *put_group(struct renderer *renderer, char *at, const struct value **next);

HOT_INLINE char *put_next(struct renderer *renderer, char *at, const struct value **next)
{
	const struct value *value = *next;

	at = sink_reserve(renderer->sink, at, value_room(value) + RENDER_SLACK);
	if (value->kind < VALUE_FLAGS)
		return put_scalar(renderer, at, (*next)++);
	/* Through a copy, so that the caller's cursor can stay in a register. */
	at = put_group(renderer, at, &value);
	*next = value;
	return at;
}

HOT_INLINE char *put_elements(struct renderer *renderer, char *at, const struct value **next,
			      const char *separator)
{
	const struct value *group = *next, *value = group + 1;
	bool has_labels = group->kind == VALUE_STRUCT;

	while (value->kind != VALUE_END) {
		if (value != group + 1)
			at = mempcpy(at, separator, strlen(separator));
		if (has_labels && value->label)
			at = PUT_LITERAL(put_name(at, value->label), ": ");
		at = put_next(renderer, at, &value);
	}
	if (group->marks & MARK_CUT)
		at = put_cut(value != group + 1 ? put_name(at, separator) : at, group);
	*next = value + 1;
	return at;
}

/* Shows only the input where the call left it as it was. */
static char *put_change(struct renderer *renderer, char *at, const struct value **next)
{
	const char *first = (*next)[1].kind == VALUE_END ? NULL : (*next)[1].label;
	size_t offset;

	if (first && !strcmp(first, "out"))
		at = PUT_LITERAL(at, "? => ");
	if (!((*next)->marks & MARK_UNCHANGED) || (*next)[1].kind == VALUE_END)
		return put_elements(renderer, at, next, " => ");
	(*next)++;
	at = put_next(renderer, at, next);
	offset = at - renderer->sink->start;
	while ((*next)->kind != VALUE_END)
		put_next(renderer, renderer->sink->start + offset, next);
	(*next)++;
	return renderer->sink->start + offset;
}

static char *put_group(struct renderer *renderer, char *at, const struct value **next)
{
	const struct value *value = *next;
	bool is_empty = value[1].kind == VALUE_END && !(value->marks & MARK_CUT);

	switch (value->kind) {
	case VALUE_FLAGS:
		return put_elements(renderer, is_empty ? PUT_LITERAL(at, "0") : at, next, "|");
	case VALUE_STRUCT:
		at = put_elements(renderer, put_name(at, is_empty ? "{" : "{ "), next, ", ");
		at = sink_reserve(renderer->sink, at, 2 * RENDER_SLACK);
		return put_name(at, is_empty ? "}" : " }");
	case VALUE_ARRAY:
		at = put_elements(renderer, PUT_LITERAL(at, "["), next, ", ");
		return PUT_LITERAL(sink_reserve(renderer->sink, at, 2 * RENDER_SLACK), "]");
	default:
		return put_change(renderer, at, next);
	}
}

char *put_text_value(struct renderer *renderer, char *at, const struct value *value)
{
	return sink_reserve(renderer->sink, put_next(renderer, at, &value), RENDER_SLACK);
}

char *put_text_members(struct renderer *renderer, char *at, const struct value *group)
{
	return sink_reserve(renderer->sink, put_elements(renderer, at, &group, ", "), RENDER_SLACK);
}
