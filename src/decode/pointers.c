/* Follows pointers into the captured memory, and works out how much lies behind them. */
#include <errno.h>

#include "decode/syntax.h"

#define ANY_OUTPUT (TRAIT_OUT | TRAIT_OUT_IF_INTERRUPTED | TRAIT_OUT_IF_FAILED)

/* Most failures come before the kernel writes, so after one only a difference shows a write. */
enum writing { UNWRITTEN, WRITTEN, WRITTEN_IF_DIFFERENT };

HOT_INLINE enum writing writing_of(const struct decoder *decoder, unsigned int direction)
{
	enum outcome outcome = decoder->event.outcome;

	if (outcome == OUTCOME_SUCCEEDED)
		return direction & TRAIT_OUT ? WRITTEN : UNWRITTEN;
	if (outcome != OUTCOME_FAILED && outcome != OUTCOME_RESTARTED)
		return UNWRITTEN;
	if (direction & TRAIT_OUT_IF_INTERRUPTED &&
	    (outcome == OUTCOME_RESTARTED || decoder->call->ret == -EINTR))
		return WRITTEN;
	return direction & TRAIT_OUT_IF_FAILED ? WRITTEN_IF_DIFFERENT : UNWRITTEN;
}

static bool are_same(struct view a, struct view b)
{
	return a.size && a.size == b.size && !memcmp(a.data, b.data, a.size);
}

/* A `size` of 0 asks for a string. */
HOT_INLINE bool fetch(struct decoder *decoder, struct place *place, size_t size,
		      unsigned int direction, enum writing writing)
{
	size_t most = size ? size : SIZE_MAX;
	struct view before = { 0 }, after = { 0 };
	bool is_late = false;

	if (direction & TRAIT_IN)
		before = view_slice(input_memory(decoder, place->address, size, &is_late), 0, most);
	if (writing)
		after = view_slice(memory_in(decoder, PHASE_EXIT, place->address, size), 0, most);
	if (after.size > before.size && (size || !before.size)) {
		place->bytes = after;
		place->input_is_lost = direction & TRAIT_IN;
		place->is_output = writing == WRITTEN || !place->input_is_lost;
		return true;
	}
	place->bytes = before;
	place->is_output = !before.size && writing;
	/* Calls that fail write in more places than their rows capture. */
	place->input_is_lost =
		is_late &&
		direction & (decoder->event.outcome == OUTCOME_SUCCEEDED ? TRAIT_OUT : ANY_OUTPUT);
	if (after.size && after.size >= before.size &&
	    (writing == WRITTEN || !are_same(before, after)))
		place->after = after.data;
	return before.size;
}

bool decoder_fetch(struct decoder *decoder, struct place *place, size_t size,
		   unsigned int direction)
{
	return size && fetch(decoder, place, size, direction, writing_of(decoder, direction));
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
		return decoder_fetch(decoder, &place, type_layout(type->target, decoder->abi).size,
				     type->traits) &&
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

bool decoder_is_nonzero(struct decoder *decoder, const char *name)
{
	u64 number;

	for (const struct scope *scope = decoder->scope; scope; scope = scope->outer) {
		int i = field_index(scope->fields, name);

		if (i >= 0)
			return view_number(scope->places[i].bytes, 0,
					   type_layout(scope->fields[i].type, decoder->abi).size);
	}
	return decoder_lookup(decoder, name, &number) && number;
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

/* A function that is written for a fixed size would take the missing bytes for zeroes. */
static bool makes_sense_in_part(const struct decoder *decoder, const struct type *type)
{
	while (type->kind == TYPE_CHANGED || type->kind == TYPE_AFTER)
		type = type_on(type->target, decoder->abi);
	return type->kind == TYPE_CUSTOM ? !!type->length.of : type->kind != TYPE_POINTER;
}

static struct view string_in(struct view bytes)
{
	return view_slice(bytes, 0,
			  bytes.size ? strnlen((const char *)bytes.data, bytes.size) + 1 : 0);
}

/* A failed call may have left what an earlier one wrote there. */
static bool is_stale(struct decoder *decoder, const struct type *type, const struct place *place)
{
	struct view before = memory_in(decoder, PHASE_ENTRY, place->address, place->bytes.size);

	if (type->kind == TYPE_STRING)
		return are_same(string_in(before), string_in(place->bytes));
	return are_same(view_slice(before, 0, place->bytes.size), place->bytes);
}

/* Only the hook on a call's entry sets the flag, and that of the first release did not. */
HOT_INLINE bool may_have_records(const struct decoder *decoder)
{
	return !decoder->records_faults ||
	       (decoder->call && decoder->call->head.flags & (CALL_RECORDS | CALL_ENTRY_UNSEEN));
}

HOT_INLINE void decode_fetched(struct decoder *decoder, const struct type *type,
			       const struct place *place, u64 count)
{
	if (type->kind != TYPE_BYTES)
		decode_type(decoder, type, place);
	else if (!type->recognize || !may_have_records(decoder) ||
		 !type->recognize(decoder, place, count))
		emit_buffer(decoder, place->bytes, count);
}

__attribute__((noinline)) static void decode_part(struct decoder *decoder, const struct type *type,
						  struct place *place, u64 count, size_t wanted)
{
	size_t position = emit_position(decoder);

	place->cut = place->is_partial = true;
	if (makes_sense_in_part(decoder, type))
		decode_fetched(decoder, type, place, count);
	else
		value_add(decoder, VALUE_UNKNOWN);
	emit_partial(decoder, position, place, wanted);
}

HOT_INLINE bool holds_whole_text(const struct type *type, struct view bytes)
{
	return (type->kind == TYPE_STRING || type->kind == TYPE_CHARS) &&
	       (!bytes.data[bytes.size - 1] || memchr(bytes.data, '\0', bytes.size));
}

/* Returns false if it shows only the address. */
static bool decode_target(struct decoder *decoder, const struct type *type, u64 address,
			  unsigned int direction, enum writing writing)
{
	struct extent extent = type_extent(type, decoder->abi, decoder->string_limit);
	bool is_input = direction & TRAIT_IN;
	struct place place = { .address = address, .is_output = !is_input };
	const struct type *sized = type;
	size_t size;
	u64 count;

	while (sized->kind == TYPE_CHANGED || sized->kind == TYPE_AFTER)
		sized = type_on(sized->target, decoder->abi);
	decoder->length_grew = false;
	if ((!is_input && !writing) || !count_units(decoder, sized, extent, !is_input, &count)) {
		emit_number(decoder, VALUE_HEX, address);
		return false;
	}
	if (decoder->event.dump && (type->kind == TYPE_BYTES || type->traits & TRAIT_PAYLOAD))
		dump_add(decoder, address, count, !is_input);
	place.cut = decoder->length_grew ||
		    (count > extent.most &&
		     (sized->kind != TYPE_LIMITED || sized->traits & TRAIT_EXTENSIBLE));
	size = extent.unit * (size_t)(count < extent.most ? count : extent.most);
	if (type->kind == TYPE_STRING) {
		fetch(decoder, &place, 0, direction, writing);
		place.bytes = view_slice(place.bytes, 0, size);
	} else if (size) {
		fetch(decoder, &place, size, direction, writing);
	}
	if (size && !place.bytes.size) {
		emit_missing(decoder, address);
		return false;
	}
	if (writing == WRITTEN_IF_DIFFERENT && !is_input && is_stale(decoder, type, &place)) {
		emit_number(decoder, VALUE_HEX, address);
		return false;
	}
	if (place.bytes.size < size && !holds_whole_text(type, place.bytes))
		decode_part(decoder, type, &place, count, size);
	else
		decode_fetched(decoder, type, &place, count);
	return true;
}

void decode_pointer(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u64 address = view_number(place->bytes, 0, type_width(type, decoder->abi));
	const struct idiom *idiom = NULL;
	const struct type *target = type_shown(decoder, type->target, &idiom);
	size_t position = decoder->count;
	bool is_followed = false;

	if (!address)
		value_add(decoder, VALUE_NULL);
	else
		is_followed = decode_target(decoder, target, address, type->traits,
					    writing_of(decoder, type->traits));
	if (decoder->syntax == SYNTAX_STRACE)
		annotate_pointer(decoder, position, type, is_followed ? target : NULL, idiom,
				 address);
}

void decode_trailing(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const struct idiom *idiom = NULL;
	size_t position = decoder->count;

	if (decode_target(decoder, type_shown(decoder, type->target, &idiom), place->address,
			  place->is_output ? TRAIT_OUT : TRAIT_IN,
			  place->is_output ? WRITTEN : UNWRITTEN))
		emit_idiom(decoder, position, idiom);
}
