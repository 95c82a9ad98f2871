/* Enums and flags, as -X asks for them. */
#include <stdlib.h>

#include "names.h"
#include "strace/values.h"

/* More than a word has bits. */
#define FLAGS_MAX 80

void strace_constant(struct strace_writer *writer, const struct value *value, const char *raw,
		     void (*name)(struct strace_writer *writer, const struct value *value))
{
	enum constant_style style = strace_constants(writer);

	if (style == CONSTANTS_NAMED) {
		name(writer, value);
		return;
	}
	strace_template(writer, value, raw);
	if (style == CONSTANTS_RAW)
		return;
	strace_text(writer, " /* ");
	writer->in_comment = true;
	name(writer, value);
	writer->in_comment = false;
	strace_text(writer, " */");
}

void strace_named(struct strace_writer *writer, const struct value *value)
{
	bool was_in_comment = writer->in_comment;

	writer->in_comment = true;
	strace_plain(writer, value);
	writer->in_comment = was_in_comment;
}

static void write_full_name(struct strace_writer *writer, const struct value *word)
{
	struct view name = value_full_name(word);

	writer->at = mempcpy(strace_room(writer, name.size), name.data, name.size);
}

/* A number that a table lacks, with the kind of name that it should have had. */
static void write_unknown(struct strace_writer *writer, const struct value *value,
			  const struct names *names)
{
	strace_number(writer, value, 'x');
	if (!names || writer->in_comment || strace_constants(writer) == CONSTANTS_RAW)
		return;
	if (names->unknown && *names->unknown)
		strace_printf(writer, " /* %s */", names->unknown);
	else if (!names->unknown && names->count && names->list->text)
		strace_printf(writer, " /* %.*s??? */", names->list->full_offset,
			      names->list->text - names->list->full_offset);
}

void strace_enum(struct strace_writer *writer, const struct value *value)
{
	const char *raw = value->marks & MARK_DECIMAL ? "$:d" : "$:x";

	if (value->kind == VALUE_HEX)
		write_unknown(writer, value, value->marks & MARK_CONSTANT ? value->names : NULL);
	else if (value->marks & MARK_CONSTANT)
		strace_constant(writer, value, raw, write_full_name);
	else
		write_full_name(writer, value);
}

/* Where a flag stands in a list of words. One that is not listed stands at the "*", or last. */
static size_t rank_in(const char *order, const struct value *flag)
{
	if (flag->kind != VALUE_WORD)
		return SIZE_MAX;
	for (const char *word = order; *word; word += *word == ' ') {
		size_t length = strcspn(word, " ");

		if (length == flag->text.size && !memcmp(word, flag->text.data, length))
			return word - order;
		word += length;
	}
	return strcspn(order, "*");
}

static bool comes_before(const char *order, const struct value *a, const struct value *b)
{
	if (!order)
		return false;
	if (*order)
		return rank_in(order, a) < rank_in(order, b);
	return a->kind == VALUE_WORD && (b->kind != VALUE_WORD || a->number < b->number);
}

static void write_flag_names(struct strace_writer *writer, const struct value *flags)
{
	const char *order = flags->names ? flags->names->order : NULL;
	const struct value *sorted[FLAGS_MAX];
	size_t count = 0;

	for (const struct value *flag = value_first(flags); flag && count < FLAGS_MAX;
	     flag = value_next(flag)) {
		size_t i = count++;

		for (; i && comes_before(order, flag, sorted[i - 1]); i--)
			sorted[i] = sorted[i - 1];
		sorted[i] = flag;
	}
	for (size_t i = 0; i < count; i++) {
		if (i)
			strace_text(writer, "|");
		strace_value(writer, sorted[i]);
	}
}

void strace_flags(struct strace_writer *writer, const struct value *flags)
{
	const struct value *first = value_first(flags);

	if (!first)
		strace_text(writer, "0");
	else if (first->kind == VALUE_HEX && !value_next(first))
		write_unknown(writer, first, flags->names);
	else
		strace_constant(writer, flags, "$:x", write_flag_names);
}
