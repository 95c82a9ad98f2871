/* Arrays whose elements have names. strace's text has [NAME]=value, and the others a struct. */
#include "netlink/attributes.h"

static void write_index(struct strace_writer *writer, const struct value *index)
{
	strace_template(writer, index, "$:n");
	if (value_next(index)->number)
		strace_printf(writer, "-%u", (unsigned int)value_next(index)->number);
}

/* An element is its name, the number of the first one, its place in the array, and its value. */
static void write_element(struct strace_writer *writer, const struct value *element)
{
	const struct value *name = value_first(element);
	enum constant_style style = strace_constants(writer);
	bool has_name = name && name->kind == VALUE_WORD;

	if (!value_at(element, 3))
		return;
	strace_text(writer, "[");
	if (has_name && style == CONSTANTS_NAMED) {
		write_index(writer, name);
	} else {
		strace_value(writer, value_at(element, 2));
		if (style != CONSTANTS_RAW) {
			const struct name *first = has_name ? NULL : name->names->list;

			strace_text(writer, " /* ");
			if (has_name)
				write_index(writer, name);
			else
				strace_printf(writer, "%.*s???", first->full_offset,
					      first->text - first->full_offset);
			strace_text(writer, " */");
		}
	}
	strace_text(writer, "]=");
	strace_value(writer, value_at(element, 3));
}

static const struct idiom indexed_element = { .write = write_element };

static void emit_with_indexes(struct decoder *decoder, const struct type *type,
			      const struct place *place, size_t stride)
{
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < place->bytes.size / stride; i++) {
		struct place element = place_slice(place, i * stride, stride);

		emit_open_as(decoder, VALUE_ARRAY, &indexed_element);
		emit_enum(decoder, type->names, i + type->length.add);
		emit_number(decoder, VALUE_UNSIGNED, type->length.add);
		emit_number(decoder, VALUE_UNSIGNED, i);
		decode_type(decoder, type->target, &element);
		emit_close(decoder);
	}
	emit_close(decoder);
}

/* What a newer kernel has added comes last, as an array. */
static void emit_with_labels(struct decoder *decoder, const struct type *type,
			     const struct place *place, size_t stride)
{
	struct place rest = *place;

	emit_open(decoder, VALUE_STRUCT);
	for (u32 number = type->length.add; rest.bytes.size >= stride; number++) {
		const struct name *name =
			decoder_find_name(decoder, type->names, number, UINT32_MAX);

		if (!name)
			break;
		emit_label(decoder, name->text);
		decode_type(decoder, type->target, &rest);
		rest = place_slice(&rest, stride, SIZE_MAX);
	}
	if (rest.bytes.size) {
		emit_label(decoder, "unknown");
		decode_each(decoder, type, &rest);
	}
	emit_close(decoder);
}

void decode_indexed(struct decoder *decoder, const struct type *type, const struct place *place)
{
	size_t stride = type_layout(type->target, decoder_abi(decoder)).size;

	if (place->bytes.size < stride)
		decode_type(decoder, &nla_bytes, place);
	else if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_with_indexes(decoder, type, place, stride);
	else
		emit_with_labels(decoder, type, place, stride);
}
