/* The index of a network interface, and the name that it had during the call. */
#include "decode/state.h"

static struct view find_name(struct decoder *decoder, u32 index)
{
	struct view name = chunk_find(decoder, CHUNK_INTERFACE,
				      decoder->in_output ? PHASE_EXIT : PHASE_ENTRY, index);

	if (!name.data && !decoder->in_output)
		name = chunk_find(decoder, CHUNK_INTERFACE, PHASE_LATE, index);
	name = view_slice(name, 0, INTERFACE_NAME_SIZE);
	name.size = name.data ? strnlen((const char *)name.data, name.size) : 0;
	return name;
}

/* A word is not escaped, and a name can have nearly any bytes. */
static bool is_plain(struct view name)
{
	for (size_t i = 0; i < name.size; i++)
		if (name.data[i] <= ' ' || name.data[i] > '~' || strchr("\"\\<>", name.data[i]))
			return false;
	return true;
}

void show_interface(struct decoder *decoder, const struct type *type, u64 number)
{
	struct view name = find_name(decoder, number);
	const char *label = decoder->label;
	struct value *value;

	if (name.size && decoder->syntax == SYNTAX_STRACE) {
		value = value_add(decoder, VALUE_STRING);
		value->text = name;
		value->number = number;
	} else if (name.size && decoder->syntax == SYNTAX_TEXT && is_plain(name)) {
		emit_formatted_word(decoder, "%u<%.*s>", (u32)number, (int)name.size,
				    (const char *)name.data);
	} else {
		show_decimal(decoder, type, number);
	}
	if (!name.size || decoder->syntax != SYNTAX_JSON || !label)
		return;
	emit_label(decoder, decoder_format(decoder, "%s_name", label));
	emit_string(decoder, name, 0);
}
