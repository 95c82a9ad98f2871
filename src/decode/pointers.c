/* Follows pointers into the captured memory, and works out how much lies behind them. */
#include <errno.h>

#include "decode/state.h"

static bool is_written(const struct decoder *decoder, const struct type *pointer)
{
	switch (decoder->event.outcome) {
	case OUTCOME_SUCCEEDED:
		return pointer->traits & TRAIT_OUT;
	case OUTCOME_RESTARTED:
		return pointer->traits & (TRAIT_OUT_IF_INTERRUPTED | TRAIT_OUT_IF_FAILED);
	case OUTCOME_FAILED:
		return pointer->traits & TRAIT_OUT_IF_FAILED ||
		       (pointer->traits & TRAIT_OUT_IF_INTERRUPTED && decoder->call->ret == -EINTR);
	default:
		return false;
	}
}

/* Fills in the bytes at place->address, before and after the call. Returns false without any. */
HOT_INLINE bool fetch(struct decoder *decoder, struct place *place, size_t size, bool is_input,
		      bool written)
{
	struct view before = { 0 }, after = { 0 };

	if (is_input)
		before = decoder_memory(decoder, place->address, size, false);
	if (written)
		after = decoder_memory(decoder, place->address, size, true);
	place->is_output = !before.size && written;
	place->bytes = view_slice(place->is_output ? after : before, 0, size ? size : SIZE_MAX);
	if (!place->is_output && after.size && after.size >= place->bytes.size)
		place->after = after.data;
	return place->bytes.size;
}

HOT_INLINE bool integer_at(const struct decoder *decoder, const struct type *type,
			   struct view bytes, u64 *number, u32 *width)
{
	*width = type_width(type, decoder->abi);
	*number = view_number(bytes, 0, *width);
	return bytes.size >= *width;
}

/* For an output's length, a number that the call changed counts as the lesser of the two. */
static bool number_at(struct decoder *decoder, const struct type *type, struct place place,
		      bool is_output, u64 *number, u32 *width)
{
	u64 after;

	type = type_on(type, decoder->abi);
	switch (type->kind) {
	case TYPE_INTEGER:
		return integer_at(decoder, type, place.bytes, number, width);
	case TYPE_POINTER:
		place = (struct place){ .address = view_number(place.bytes, 0,
							       type_width(type, decoder->abi)) };
		return fetch(decoder, &place, type_layout(type->target, decoder->abi).size,
			     type->traits & TRAIT_IN, is_written(decoder, type)) &&
		       number_at(decoder, type->target, place, is_output, number, width);
	case TYPE_AFTER:
		if (!place.is_output && !place.after)
			return false;
		if (place.after)
			place.bytes.data = place.after;
		return number_at(decoder, type->target, place, is_output, number, width);
	case TYPE_CHANGED:
		if (!number_at(decoder, type->target, place, is_output, number, width))
			return false;
		if (!is_output || !place.after)
			return true;
		after = view_number((struct view){ place.after, place.bytes.size }, 0, *width);
		decoder->length_grew |= after > *number;
		*number = after < *number ? after : *number;
		return true;
	default:
		return type->target &&
		       number_at(decoder, type->target, place, is_output, number, width);
	}
}

bool decoder_lookup_sized(struct decoder *decoder, const char *name, bool is_output, u64 *number,
			  u32 *width)
{
	if (name[0] == 'r' && name[1] == 'e' && name[2] == 't' && !name[3]) {
		if (decoder->event.outcome != OUTCOME_SUCCEEDED)
			return false;
		*number = decoder->call->ret;
		*width = sizeof(u64);
		return true;
	}
	for (const struct scope *scope = decoder->scope; scope; scope = scope->outer) {
		int i = field_index(scope->fields, name);

		if (i < 0)
			continue;
		if (scope->fields[i].type->kind == TYPE_INTEGER)
			return integer_at(decoder, scope->fields[i].type, scope->places[i].bytes,
					  number, width);
		return number_at(decoder, scope->fields[i].type, scope->places[i], is_output,
				 number, width);
	}
	return false;
}

bool decoder_lookup(struct decoder *decoder, const char *name, u64 *number)
{
	u32 width;

	return decoder_lookup_sized(decoder, name, false, number, &width);
}

bool decode_length(struct decoder *decoder, const struct length *length, bool is_output, u64 *count)
{
	u64 other;
	u32 width;

	if (!decoder_lookup_sized(decoder, length->of, is_output, count, &width))
		return false;
	if (length->also) {
		if (!decoder_lookup_sized(decoder, length->also, is_output, &other, &width))
			return false;
		if (other < *count)
			*count = other;
	}
	*count = (*count + length->add) >> length->shift;
	if (length->mask)
		*count &= length->mask;
	return true;
}

/* How many units the target has. Returns false if that is not known. */
static bool count_units(struct decoder *decoder, const struct type *sized, struct extent extent,
			bool is_output, u64 *count)
{
	if (!sized->length.of || sized->kind == TYPE_SCATTERED || sized->kind == TYPE_SWITCH) {
		*count = sized->kind == TYPE_BYTES ? sized->length.max : extent.most;
		return true;
	}
	if (!decode_length(decoder, &sized->length, is_output, count))
		return false;
	if (sized->traits & TRAIT_SHARE) {
		if (*count > decoder->unshared)
			*count = decoder->unshared;
		decoder->unshared -= *count;
	}
	return true;
}

static bool makes_sense_in_part(const struct decoder *decoder, const struct type *type, size_t size)
{
	if (type->traits & TRAIT_EXTENSIBLE)
		return size >= type_layout(type, decoder->abi).size;
	return size && (type->kind == TYPE_STRING || type->kind == TYPE_BYTES);
}

static void decode_target(struct decoder *decoder, const struct type *type, u64 address,
			  bool is_input, bool written)
{
	struct extent extent = type_extent(type, decoder->abi, decoder->string_limit);
	struct place place = { .address = address, .is_output = !is_input };
	const struct type *sized = type;
	size_t size;
	u64 count;

	while (sized->kind == TYPE_CHANGED || sized->kind == TYPE_AFTER)
		sized = type_on(sized->target, decoder->abi);
	decoder->length_grew = false;
	if ((!is_input && !written) || !count_units(decoder, sized, extent, !is_input, &count)) {
		emit_number(decoder, VALUE_HEX, address);
		return;
	}
	place.cut = decoder->length_grew ||
		    (count > extent.most &&
		     (sized->kind != TYPE_LIMITED || sized->traits & TRAIT_EXTENSIBLE));
	size = extent.unit * (size_t)(count < extent.most ? count : extent.most);
	if (type->kind == TYPE_STRING) {
		fetch(decoder, &place, 0, is_input, written);
		place.bytes = view_slice(place.bytes, 0, size);
	} else if (size) {
		fetch(decoder, &place, size, is_input, written);
	}
	if (place.bytes.size < size) {
		if (!makes_sense_in_part(decoder, type, place.bytes.size)) {
			emit_missing(decoder, address);
			return;
		}
		place.cut = true;
	}
	if (type->kind != TYPE_BYTES)
		decode_type(decoder, type, &place);
	else if (!type->recognize || !type->recognize(decoder, &place, count))
		emit_buffer(decoder, place.bytes, count);
}

void decode_pointer(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u64 address = view_number(place->bytes, 0, type_width(type, decoder->abi));

	if (!address)
		value_add(decoder, VALUE_NULL);
	else
		decode_target(decoder, type_on(type->target, decoder->abi), address,
			      type->traits & TRAIT_IN, is_written(decoder, type));
}

void decode_trailing(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_target(decoder, type_on(type->target, decoder->abi), place->address,
		      !place->is_output, place->is_output);
}
