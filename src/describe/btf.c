#include "describe/btf.h"

#include "describe/btf_enum.h"

/* Types can nest without end, and unions can show the same bytes any number of times. */
#define DEPTH_MAX 24
#define STEPS_MAX (1024 * 1024)

static const char *const big_endian_types[] = { "__be16", "__be32", "__be64", NULL };
static const char *const hex_types[] = { "augtrace_hex8", "augtrace_hex16", "augtrace_hex32",
					 "augtrace_hex64", NULL };

static const char *name_at(const struct btf_walk *walk, u32 offset)
{
	return btf__name_by_offset(walk->btf, offset);
}

/* Marks the open group as cut once the budget is spent. */
static bool take_step(struct btf_walk *walk)
{
	if (walk->steps++ < STEPS_MAX && walk->depth < DEPTH_MAX)
		return true;
	emit_mark(walk->decoder, MARK_CUT);
	return false;
}

/* Whether a typedef on the way to the type has one of these names. */
static bool is_called(const struct btf_walk *walk, u32 id, const char *const *names)
{
	for (int i = 0; i < DEPTH_MAX; i++) {
		const struct btf_type *type = btf__type_by_id(walk->btf, id);

		if (!btf_is_mod(type) && !btf_is_typedef(type))
			break;
		for (const char *const *name = names; *name; name++)
			if (!strcmp(name_at(walk, type->name_off), *name))
				return true;
		id = type->type;
	}
	return false;
}

/* `bits` is from 1 to 64. */
static void decode_integer(struct btf_walk *walk, u32 id, u64 number, u32 bits)
{
	const struct btf_type *type = btf_bare_type(walk->btf, id);

	number = low_bits(number, bits);
	if (btf_is_any_enum(type)) {
		walk->steps += btf_vlen(type);
		decode_btf_enum(walk->decoder, walk->btf, id, number, bits);
	} else if (is_called(walk, id, hex_types)) {
		emit_number(walk->decoder, VALUE_HEX, number);
	} else if (btf_int_encoding(type) & BTF_INT_BOOL && number <= 1) {
		emit_word(walk->decoder, number ? "true" : "false");
	} else if (btf_int_encoding(type) & BTF_INT_SIGNED) {
		emit_number(walk->decoder, VALUE_SIGNED,
			    (u64)((s64)(number << (64 - bits)) >> (64 - bits)));
	} else {
		emit_number(walk->decoder, VALUE_UNSIGNED, number);
	}
}

static void decode_float(struct btf_walk *walk, struct view bytes)
{
	float narrow;
	double wide;

	if (bytes.size == sizeof(narrow)) {
		memcpy(&narrow, bytes.data, sizeof(narrow));
		emit_formatted_word(walk->decoder, "%.9g", narrow);
	} else {
		memcpy(&wide, bytes.data, sizeof(wide));
		emit_formatted_word(walk->decoder, "%.17g", wide);
	}
}

static void decode_bitfield(struct btf_walk *walk, u32 id, struct view bytes, u32 offset, u32 bits)
{
	const struct btf_type *type = btf_bare_type(walk->btf, id);
	u64 number = view_number(bytes, offset / 8, sizeof(u64)) >> offset % 8;

	if (bits > 64 || (!btf_is_int(type) && !btf_is_any_enum(type))) {
		emit_number(walk->decoder, VALUE_UNKNOWN, 0);
		return;
	}
	/* In a packed struct it can span nine bytes. */
	if (offset % 8)
		number |= view_number(bytes, offset / 8 + sizeof(u64), 1) << (64 - offset % 8);
	decode_integer(walk, id, number, bits);
}

static void decode_composite_members(struct btf_walk *walk, const struct btf_type *type,
				     const struct place *place)
{
	walk->depth++;
	for (unsigned int i = 0; i < btf_vlen(type) && take_step(walk); i++) {
		const struct btf_member *member = &btf_members(type)[i];
		const struct btf_type *inner = btf_bare_type(walk->btf, member->type);
		const char *name = name_at(walk, member->name_off);
		u32 offset = btf_member_bit_offset(type, i),
		    bits = btf_member_bitfield_size(type, i);
		u32 size = btf_size_of(walk->btf, member->type);
		struct place part = place_slice(place, offset / 8, size);
		bool is_group = !bits && (btf_is_composite(inner) || btf_is_array(inner));

		if (bits ? (offset + (u64)bits + 7) / 8 > place->bytes.size :
			   part.bytes.size < size && !(is_group && part.bytes.size)) {
			emit_mark(walk->decoder, MARK_CUT);
		} else if (!*name && btf_is_composite(inner)) {
			decode_composite_members(walk, inner, &part);
		} else if (is_identifier(name) && size) {
			emit_label(walk->decoder, name);
			if (bits)
				decode_bitfield(walk, member->type, place->bytes, offset, bits);
			else
				btf_walk_value(walk, member->type, &part);
		}
	}
	walk->depth--;
}

static void decode_characters(struct btf_walk *walk, struct view text, u64 size)
{
	const u8 *end = text.size ? memchr(text.data, '\0', text.size) : NULL;

	emit_string(walk->decoder, end ? view_slice(text, 0, end - text.data) : text,
		    !end && text.size < size ? MARK_CUT : 0);
}

void btf_walk_array(struct btf_walk *walk, u32 element, u64 count, const struct place *place)
{
	const struct btf_type *type = btf_bare_type(walk->btf, element);
	const char *name = btf_is_int(type) ? name_at(walk, type->name_off) : "";
	size_t stride = btf_size_of(walk->btf, element);

	if (!strcmp(name, "char")) {
		decode_characters(walk, place->bytes, count);
		return;
	}
	if (!strcmp(name, "unsigned char") && !is_called(walk, element, hex_types)) {
		emit_buffer(walk->decoder, place->bytes, count);
		return;
	}
	emit_open(walk->decoder, VALUE_ARRAY);
	walk->depth++;
	for (size_t i = 0; i < count && take_step(walk); i++) {
		struct place part = place_slice(place, i * stride, stride);

		if (part.bytes.size < stride) {
			emit_mark(walk->decoder, MARK_CUT);
			break;
		}
		btf_walk_value(walk, element, &part);
	}
	walk->depth--;
	emit_close(walk->decoder);
}

static bool follow_pointer(struct btf_walk *walk, u64 address, u32 target)
{
	return address && walk->follow && walk->steps < STEPS_MAX &&
	       walk->follow(walk->context, address, target);
}

void btf_walk_value(struct btf_walk *walk, u32 id, const struct place *place)
{
	const struct btf_type *type = btf_bare_type(walk->btf, id);
	u32 size = btf_size_of(walk->btf, id);
	struct place own = place_slice(place, 0, size);
	u64 number = view_number(own.bytes, 0, size);

	if (btf_is_composite(type)) {
		emit_open(walk->decoder, VALUE_STRUCT);
		decode_composite_members(walk, type, &own);
		emit_close(walk->decoder);
	} else if (btf_is_array(type)) {
		btf_walk_array(walk, btf_array(type)->type, btf_array(type)->nelems, &own);
	} else if (!size || own.bytes.size < size) {
		emit_number(walk->decoder, VALUE_UNKNOWN, 0);
	} else if (btf_is_ptr(type)) {
		if (!follow_pointer(walk, number, type->type))
			emit_number(walk->decoder, number ? VALUE_HEX : VALUE_NULL, number);
	} else if (btf_is_float(type) && (size == sizeof(float) || size == sizeof(double))) {
		decode_float(walk, own.bytes);
	} else if ((btf_is_int(type) || btf_is_any_enum(type)) && size <= sizeof(u64)) {
		if (is_called(walk, id, big_endian_types))
			number = __builtin_bswap64(number) >> (64 - 8 * size);
		if (size < sizeof(u64) || !btf_is_int(type) || btf_int_encoding(type) ||
		    !follow_pointer(walk, number, 0))
			decode_integer(walk, id, number, 8 * size);
	} else {
		emit_buffer(walk->decoder, own.bytes, size);
	}
}

void decode_btf(struct decoder *decoder, const struct btf *btf, u32 id, const struct place *place,
		pointer_follower *follow, void *context)
{
	struct btf_walk walk = {
		.decoder = decoder, .btf = btf, .follow = follow, .context = context
	};

	btf_walk_value(&walk, id, place);
}
