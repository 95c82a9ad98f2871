/* Decodes a value of each kind of type, given its bytes. */
#include "decode/syntax.h"

/* The bytes are all there. */
HOT_INLINE u64 read_integer(const struct type *type, struct view bytes, u32 width)
{
	u32 unused_bits = 64 - 8 * width;
	u64 number;

	if (bytes.size >= sizeof(number)) {
		memcpy(&number, bytes.data, sizeof(number));
		number = number << unused_bits >> unused_bits;
	} else {
		number = view_number(bytes, 0, width);
	}
	if (type->traits & TRAIT_BIG_ENDIAN)
		number = __builtin_bswap64(number) >> unused_bits;
	if (type->traits & TRAIT_SIGNED)
		number = (u64)((s64)(number << unused_bits) >> unused_bits);
	return number;
}

/* A struct may end early. It shows the members that it has, but no part of a number. */
static inline bool is_present(const struct decoder *decoder, const struct type *type,
			      const struct place *place)
{
	while (type->kind == TYPE_AFTER || type->kind == TYPE_CHANGED)
		type = type_on(type->target, decoder->abi);
	switch (type->kind) {
	case TYPE_INTEGER:
	case TYPE_POINTER:
		return place->bytes.size >= type_width(type, decoder->abi);
	case TYPE_HIDDEN:
		return false;
	case TYPE_TRAILING:
	case TYPE_SWITCH:
		return !place->is_partial;
	case TYPE_CUSTOM:
		return place->bytes.size && !place->is_partial;
	default:
		return place->bytes.size;
	}
}

static const struct type *choose_case(struct decoder *decoder, const struct type *type,
				      const struct idiom **idiom)
{
	for (type = type_shown(decoder, type, idiom); type->kind == TYPE_SWITCH;
	     type = type_shown(decoder, type, idiom)) {
		const struct name *choice = NULL;
		u64 selector, mask;
		u32 width;

		if (decoder_lookup_sized(decoder, type->length.of, false, &selector, &width)) {
			mask = type->length.mask ? type->length.mask : width_mask(width);
			choice = decoder_find_name(decoder, type->names, selector, mask);
		}
		type = choice && choice->type ? choice->type : type->target;
	}
	return type;
}

/* Sets `idiom` if one is wrapped around the type that is chosen. */
static inline const struct type *choose(struct decoder *decoder, const struct type *type,
					const struct idiom **idiom)
{
	return type->kind == TYPE_SWITCH || type->kind >= TYPE_BY_ABI ?
		       choose_case(decoder, type, idiom) :
		       type;
}

/* Returns false if the place has too few bytes. */
HOT_INLINE bool decode_integer(struct decoder *decoder, const struct type *type,
			       const struct place *place)
{
	u32 width = type_width(type, decoder->abi);
	size_t position = decoder->count;

	if (place->bytes.size < width)
		return false;
	decoder->in_output = place->is_output;
	decoder->integer = read_integer(type, place->bytes, width);
	type->show(decoder, type, decoder->integer);
	if (decoder->syntax == SYNTAX_STRACE)
		annotate(decoder, position, type, place);
	return true;
}

void decode_field(struct decoder *decoder, const struct field *field, const struct place *place)
{
	const struct idiom *idiom = NULL;
	const struct type *type = choose(decoder, field->type, &idiom);
	size_t position = decoder->count;

	if (!is_present(decoder, type, place))
		return;
	if (!field->name && type->kind == TYPE_STRUCT) {
		decode_members(decoder, type, place);
		return;
	}
	decoder->label = field->name;
	if (type->kind == TYPE_POINTER)
		decode_pointer(decoder, type, place);
	else
		decode_type(decoder, type, place);
	if (idiom)
		emit_idiom(decoder, position, idiom);
	decoder->label = NULL;
}

void decode_fields(struct decoder *decoder, const struct field *fields, const struct place *places)
{
	struct scope scope = { fields, places, decoder->scope };

	decoder->scope = &scope;
	for (; fields->type; fields++, places++) {
		if (fields->type->kind != TYPE_INTEGER) {
			decode_field(decoder, fields, places);
			continue;
		}
		decoder->label = fields->name;
		decode_integer(decoder, fields->type, places);
		decoder->label = NULL;
	}
	decoder->scope = scope.outer;
}

void decode_members(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u32 offsets[FIELDS_MAX], sizes[FIELDS_MAX];
	struct place places[FIELDS_MAX];

	type = type_on(type, decoder->abi);
	struct_layout(type, decoder->abi, offsets, sizes);
	for (size_t i = 0; type->fields[i].type; i++)
		places[i] = place_slice(place, offsets[i], sizes[i]);
	for (size_t i = 0; place->is_partial && type->fields[i].type; i++)
		places[i].cut = places[i].is_partial = offsets[i] + sizes[i] > place->bytes.size;
	decode_fields(decoder, type->fields, places);
}

static void decode_array(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	size_t stride = type_layout(type->target, decoder->abi).size;
	u64 count = type->length.max;

	if (type->length.of && !decode_length(decoder, &type->length, place->is_output, &count))
		count = 0;
	emit_open(decoder, VALUE_ARRAY);
	for (size_t i = 0; i < count; i++) {
		struct place element = place_slice(place, i * stride, stride);

		if (element.bytes.size < stride) {
			emit_mark(decoder, MARK_CUT);
			break;
		}
		decode_type(decoder, type->target, &element);
	}
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static void decode_bytes(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	u64 length;

	if (!type->length.of || !decode_length(decoder, &type->length, place->is_output, &length))
		length =
			type->length.max > place->bytes.size ? type->length.max : place->bytes.size;
	emit_buffer(decoder, place->bytes, length);
}

static void decode_text(struct decoder *decoder, const struct type *type, const struct place *place)
{
	struct view text = place->bytes;
	const u8 *end = text.size ? memchr(text.data, '\0', text.size) : NULL;
	unsigned int marks = path_marks(type);

	if (end)
		text.size = end - text.data;
	else if (type->kind == TYPE_STRING || place->cut)
		marks |= MARK_CUT;
	emit_string(decoder, text, marks);
}

static struct place place_after(const struct place *place)
{
	return (struct place){ .bytes = { place->after, place->bytes.size },
			       .address = place->address,
			       .is_output = true,
			       .cut = place->cut,
			       .is_partial = place->is_partial };
}

static bool is_surely_written(struct decoder *decoder, const struct type *change)
{
	return !(change->traits & TRAIT_PERHAPS) ||
	       (change->length.of && decoder_is_nonzero(decoder, change->length.of));
}

static void decode_change(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	struct place after = place_after(place);
	bool is_same = place->after && !memcmp(place->bytes.data, place->after, place->bytes.size);

	if (place->input_is_lost && (!place->is_output || type->traits & TRAIT_IN)) {
		value_add(decoder, VALUE_UNKNOWN);
		return;
	}
	if (type->traits & TRAIT_IN) {
		decode_type(decoder, type->target, place);
		return;
	}
	emit_open(decoder, VALUE_CHANGE);
	decoder->label = place->is_output ? "out" : "in";
	decode_type(decoder, type->target, place);
	if (place->after && (!is_same || is_surely_written(decoder, type))) {
		if (is_same)
			emit_mark(decoder, MARK_UNCHANGED);
		decoder->label = "out";
		decode_type(decoder, type->target, &after);
	}
	emit_close(decoder);
}

static void decode_after(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	struct place after = place_after(place);

	if (place->is_output)
		decode_type(decoder, type->target, place);
	else if (place->after)
		decode_type(decoder, type->target, &after);
}

static void decode_limited(struct decoder *decoder, const struct type *type,
			   const struct place *place)
{
	struct place known = *place;

	if (type->traits & TRAIT_EXTENSIBLE)
		for (size_t i = type_layout(type, decoder->abi).size; i < place->bytes.size; i++)
			known.cut |= place->bytes.data[i] != 0;
	decode_type(decoder, type->target, &known);
}

static void decode_scattered(struct decoder *decoder, const struct type *type,
			     const struct place *place)
{
	u64 outer = decoder->unshared;

	if (!decode_length(decoder, &type->length, true, &decoder->unshared))
		decoder->unshared = 0;
	decode_type(decoder, type->target, place);
	decoder->unshared = outer;
}

__attribute__((noinline)) static void
decode_by_kind(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const struct idiom *idiom = NULL;
	size_t position = decoder->count;

	type = choose(decoder, type, &idiom);
	switch (type->kind) {
	case TYPE_INTEGER:
		if (!decode_integer(decoder, type, place))
			value_add(decoder, VALUE_UNKNOWN);
		break;
	case TYPE_POINTER:
		decode_pointer(decoder, type, place);
		break;
	case TYPE_STRUCT:
		emit_open(decoder, VALUE_STRUCT);
		decode_members(decoder, type, place);
		if (place->cut)
			emit_mark(decoder, MARK_CUT);
		emit_close(decoder);
		break;
	case TYPE_ARRAY:
		decode_array(decoder, type, place);
		break;
	case TYPE_BYTES:
		decode_bytes(decoder, type, place);
		break;
	case TYPE_STRING:
	case TYPE_CHARS:
		decode_text(decoder, type, place);
		break;
	case TYPE_CUSTOM:
		type->decode(decoder, type, place);
		break;
	case TYPE_AFTER:
		decode_after(decoder, type, place);
		break;
	case TYPE_CHANGED:
		decode_change(decoder, type, place);
		break;
	case TYPE_LIMITED:
		decode_limited(decoder, type, place);
		break;
	case TYPE_TRAILING:
		decode_trailing(decoder, type, place);
		break;
	case TYPE_SCATTERED:
		decode_scattered(decoder, type, place);
		break;
	case TYPE_DEEPER:
		decode_deeper(decoder, type, place);
		break;
	default:
		break;
	}
	if (decoder->syntax == SYNTAX_STRACE) {
		annotate(decoder, position, type, place);
		emit_idiom(decoder, position, idiom);
	}
}

void decode_type(struct decoder *decoder, const struct type *type, const struct place *place)
{
	if (type->kind != TYPE_INTEGER || !decode_integer(decoder, type, place))
		decode_by_kind(decoder, type, place);
}
