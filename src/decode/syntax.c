#include "decode/syntax.h"

enum syntax decoder_syntax(const struct decoder *decoder)
{
	return decoder->syntax;
}

void decoder_set_syntax(struct decoder *decoder, enum syntax syntax)
{
	decoder->syntax = syntax;
}

const struct type *type_unwrapped(const struct decoder *decoder, const struct type *type,
				  const struct idiom **idiom)
{
	for (;;) {
		if (type->kind == TYPE_BY_ABI) {
			type = type->fields[decoder->abi].type;
		} else if (type->kind == TYPE_BY_SYNTAX && decoder->syntax == SYNTAX_STRACE) {
			*idiom = *idiom ?: type->idiom;
			type = type->other ?: type->target;
		} else if (type->kind == TYPE_BY_SYNTAX ||
			   (type->kind == TYPE_DEEPER && decoder->syntax != SYNTAX_JSON)) {
			type = type->target;
		} else {
			return type;
		}
	}
}

/* NULL if no value began there. */
static struct value *annotated(struct decoder *decoder, size_t position, u64 address)
{
	struct value *value = &decoder->values[position];

	if (position >= decoder->count)
		return NULL;
	if (!(value->marks & MARK_ANNOTATED)) {
		value->marks |= MARK_ANNOTATED;
		value->idiom = NULL;
		value->address = value->marks & MARK_FAULTED ? value->address : address;
	}
	return value;
}

void emit_idiom(struct decoder *decoder, size_t position, const struct idiom *idiom)
{
	struct value *value =
		idiom && decoder->syntax == SYNTAX_STRACE ? annotated(decoder, position, 0) : NULL;

	if (value)
		value->idiom = idiom;
}

static bool has_fixed_size(const struct type *type)
{
	return (type->kind == TYPE_ARRAY || type->kind == TYPE_CHARS || type->kind == TYPE_BYTES) &&
	       !type->length.of;
}

static void note_unknown_members(const struct decoder *decoder, struct value *group,
				 const struct type *type, const struct place *place)
{
	group->number = type_layout(type, decoder->abi).size;
	if (place->bytes.size >= group->number)
		group->text = view_slice(place->bytes, group->number, SIZE_MAX);
}

void annotate(struct decoder *decoder, size_t position, const struct type *type,
	      const struct place *place)
{
	struct value *value;

	if (place->bytes.size < type->length.least && position < decoder->count) {
		decoder->label = decoder->values[position].label;
		decoder->count = position;
		emit_number(decoder, VALUE_UNREADABLE, place->address);
		return;
	}
	value = annotated(decoder, position, place->address);
	if (!value)
		return;
	value->idiom = type->idiom ?: value->idiom;
	if (type->kind == TYPE_INTEGER)
		value->width = type_width(type, decoder->abi);
	else if (has_fixed_size(type))
		value->marks |= MARK_FIXED_SIZE;
	else if (type->traits & TRAIT_EXTENSIBLE && value->kind == VALUE_STRUCT)
		note_unknown_members(decoder, value, type, place);
	else if (type->kind == TYPE_CUSTOM && !place->address)
		value->address = view_number(place->bytes, 0, abi_word_size(decoder->abi));
}

void annotate_pointer(struct decoder *decoder, size_t position, const struct type *pointer,
		      const struct type *target, const struct idiom *idiom, u64 address)
{
	struct value *value = annotated(decoder, position, address);

	if (!value)
		return;
	value->address = address;
	if (!(pointer->traits & TRAIT_IN))
		value->marks |= MARK_OUTPUT;
	/* A part that shows nothing has turned into its address. */
	if (!target || value->kind == VALUE_UNREADABLE)
		return;
	value->marks |= MARK_POINTED;
	value->idiom = idiom ?: target->idiom ?: value->idiom;
}

void emit_as_decoded_form(struct decoder *decoder, size_t released, size_t position)
{
	if (released == position || position >= decoder->count)
		return;
	decoder->values[released].marks |= MARK_HAS_DECODED_FORM;
	decoder->values[position].marks |= MARK_DECODED_FORM;
}

static bool is_same_address(const struct value *a, const struct value *b)
{
	return a->kind == b->kind && (a->kind == VALUE_HEX || a->kind == VALUE_UNREADABLE) &&
	       a->number == b->number;
}

void decode_deeper(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const char *label = decoder->label;
	size_t start = decoder->count, position;

	decode_type(decoder, type->other, place);
	position = decoder->count;
	decoder->label = label;
	decode_type(decoder, type->target, place);
	if (position == start || position == decoder->count)
		return;
	/* An address says nothing that the released form does not. */
	if (decoder->values[position].kind == VALUE_NULL ||
	    is_same_address(&decoder->values[start], &decoder->values[position]) ||
	    (decoder->values[position].kind == VALUE_HEX &&
	     type_on(type->target, decoder->abi)->kind == TYPE_POINTER))
		decoder->count = position;
	else
		emit_as_decoded_form(decoder, start, position);
}
