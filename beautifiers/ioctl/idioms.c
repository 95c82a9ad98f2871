#include "ioctl/idioms.h"

#include "decoder.h"

static void write_listed(struct strace_writer *writer, const struct value *value, const char *list)
{
	strace_text(writer, "{");
	strace_members(writer, value, list);
	strace_text(writer, "}");
}

void write_two_lists(struct strace_writer *writer, const struct value *value,
		     const struct two_lists *lists)
{
	const struct value *output = value_member(value, lists->output);

	write_listed(writer, value, lists->given);
	strace_split_here(writer);
	if (!output || (output->kind == VALUE_CHANGE && !value_member(output, "out")))
		return;
	strace_text(writer, " => ");
	write_listed(writer, value, lists->filled);
}

void write_given_then_filled(struct strace_writer *writer, const struct value *value)
{
	write_two_lists(writer, value, (const struct two_lists *)value->idiom);
}

void decode_terminated(struct decoder *decoder, const struct type *type, const struct place *place)
{
	size_t length = strnlen((const char *)place->bytes.data, place->bytes.size);
	bool is_cut = length == type->length.max;

	emit_string(decoder, view_slice(place->bytes, 0, length - is_cut), is_cut ? MARK_CUT : 0);
}

void write_elements(struct strace_writer *writer, const struct value *array, u32 limit)
{
	u32 left = strace_abbreviates(writer) ? limit : UINT32_MAX;
	const struct value *element = value_first(array);

	strace_text(writer, "[");
	for (; element && left; element = value_next(element), left--) {
		strace_value(writer, element);
		strace_text(writer, value_next(element) || array->marks & MARK_CUT ? ", " : "");
	}
	strace_text(writer, element || array->marks & MARK_CUT ? "...]" : "]");
}

void write_abbreviated(struct strace_writer *writer, const struct value *array)
{
	write_elements(writer, array, strace_string_limit(writer));
}
