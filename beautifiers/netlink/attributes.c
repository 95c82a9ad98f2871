/*
 * Lists of attributes. Our text shows them as a struct, JSON as an array since a type may repeat,
 * and strace's text with each one's header.
 */
#include "netlink/attributes.h"

#include "nesting.h"

/* Constants from: linux/netlink.h */
#include "constants/attributes.h"

#define HEADER_SIZE 4
#define FLAG_BITS (K_NLA_F_NESTED | K_NLA_F_NET_BYTEORDER)

static const struct names type_flags = NAMES(NAME(NLA_F_, NESTED), NAME(NLA_F_, NET_BYTEORDER));

struct attribute {
	u32 length, type, flags;
	/* As much of it as the list has. */
	struct place payload;
	/* NULL if the list's table lacks the type. */
	const struct name *name;
	const struct type *payload_type;
};

struct place netlink_slice(const struct place *place, size_t offset, size_t size)
{
	struct place part = place_slice(place, offset, size);

	part.is_partial = false;
	part.cut = place->cut && part.bytes.size < size;
	return part;
}

static struct attribute read_attribute(const struct place *list, size_t offset)
{
	u32 length = view_number(list->bytes, offset, sizeof(u16));
	u32 type = view_number(list->bytes, offset + sizeof(u16), sizeof(u16));

	return (struct attribute){
		.length = length,
		.type = type & ~FLAG_BITS,
		.flags = type & FLAG_BITS,
		.payload = netlink_slice(list, offset + HEADER_SIZE,
					 length > HEADER_SIZE ? length - HEADER_SIZE : 0),
	};
}

static bool is_whole(const struct attribute *attribute)
{
	return attribute->length == HEADER_SIZE + attribute->payload.bytes.size;
}

struct view find_attribute(struct view list, u32 type)
{
	for (size_t at = 0; at + HEADER_SIZE <= list.size;) {
		struct attribute attribute = read_attribute(&(struct place){ .bytes = list }, at);

		if (!is_whole(&attribute))
			break;
		if (attribute.type == type)
			return attribute.payload.bytes;
		at += NETLINK_ALIGNED(attribute.length);
	}
	return (struct view){ 0 };
}

/* Unlike a constant's name, that of a KIND() has no prefix. */
static bool is_kind(const struct name *name)
{
	return name->text && !name->full_offset;
}

static const struct type *type_by_sibling(const struct type *choice, struct view siblings,
					  enum abi abi)
{
	struct view sibling = find_attribute(siblings, choice->length.add);
	size_t length = sibling.size ? strnlen((const char *)sibling.data, sibling.size) : 0;
	u64 number =
		view_number(sibling, 0, sibling.size < sizeof(u32) ? sibling.size : sizeof(u32));

	for (const struct names *names = choice->names; names && sibling.size; names = names->more)
		for (const struct name *name = names->list;
		     name && name < names->list + names->count; name++)
			if (is_kind(name) ? strlen(name->text) == length &&
						    !memcmp(name->text, sibling.data, length) :
					    name->value[abi] == number)
				return name->type;
	return NULL;
}

static const struct type *type_by_selector(struct decoder *decoder, const struct type *choice)
{
	const struct name *name = NULL;
	u64 selector;

	if (decoder_lookup(decoder, choice->length.of, &selector))
		name = decoder_find_name(decoder, choice->names, selector,
					 choice->length.mask ?: UINT32_MAX);
	return name && name->type ? name->type : choice->target;
}

/* Choices come first, since only the chosen type tells how many bytes there must be. */
static const struct type *chosen_type(struct decoder *decoder, const struct type *type,
				      struct view siblings)
{
	while (type) {
		if (type->kind == TYPE_SWITCH)
			type = type_by_selector(decoder, type);
		else if (type->kind == TYPE_BY_SYNTAX && type->other)
			type = decoder_syntax(decoder) == SYNTAX_STRACE ? type->other :
									  type->target;
		else if (type->decode == decode_without_siblings)
			type = type_by_sibling(type, siblings, decoder_abi(decoder));
		else
			return type;
	}
	return &nla_bytes;
}

void decode_netlink_value(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	enum abi abi = decoder_abi(decoder);
	const struct type *plain;
	size_t least;

	type = chosen_type(decoder, type, (struct view){ 0 });
	plain = type_on(type, abi);
	if (plain->kind == TYPE_LIMITED)
		least = plain->length.max ?: 1;
	else
		least = type_layout(plain, abi).size;
	decode_type(decoder, place->bytes.size < least ? &nla_bytes : type, place);
}

void decode_without_siblings(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	decode_type(decoder, &nla_bytes, place);
}

static void write_joined(struct strace_writer *writer, const struct value *group)
{
	for (const struct value *part = value_first(group); part; part = value_next(part)) {
		strace_text(writer, part == value_first(group) ? "" : "|");
		strace_value(writer, part);
	}
}

static const struct idiom joined = { .write = write_joined };

static const struct names *naming_of(const struct type *list)
{
	return list->context ?: list->names;
}

static void emit_type(struct decoder *decoder, const struct type *list,
		      const struct attribute *attribute)
{
	if (list->names)
		emit_enum(decoder, naming_of(list), attribute->type);
	else
		emit_number(decoder,
			    decoder_syntax(decoder) == SYNTAX_STRACE ? VALUE_HEX : VALUE_UNSIGNED,
			    attribute->type);
}

static void emit_with_header(struct decoder *decoder, const struct type *list,
			     const struct attribute *attribute)
{
	emit_open_as(decoder, VALUE_ARRAY, &netlink_parts);
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "nla_len");
	emit_number(decoder, VALUE_UNSIGNED, attribute->length);
	emit_label(decoder, "nla_type");
	emit_open_as(decoder, VALUE_ARRAY, &joined);
	emit_flag_names(decoder, &type_flags, attribute->flags);
	emit_type(decoder, list, attribute);
	emit_close(decoder);
	emit_close(decoder);
	if (attribute->payload.bytes.size)
		decode_netlink_value(decoder, attribute->payload_type, &attribute->payload);
	emit_close(decoder);
}

static void emit_as_struct(struct decoder *decoder, const struct type *list,
			   const struct attribute *attribute)
{
	bool is_json = decoder_syntax(decoder) == SYNTAX_JSON, is_bad = !is_whole(attribute);

	emit_open(decoder, VALUE_STRUCT);
	if (is_json || is_bad) {
		emit_label(decoder, "nla_len");
		emit_number(decoder, VALUE_UNSIGNED, attribute->length);
	}
	emit_label(decoder, "nla_type");
	emit_type(decoder, list, attribute);
	if (attribute->flags && (is_json || list->names)) {
		emit_label(decoder, "nla_flags");
		emit_flags(decoder, &type_flags, attribute->flags);
	}
	emit_label(decoder, is_bad ? "bad_length" : "value");
	decode_netlink_value(decoder, is_bad ? NULL : attribute->payload_type, &attribute->payload);
	emit_close(decoder);
}

static void emit_attribute(struct decoder *decoder, const struct type *list,
			   const struct attribute *attribute, bool has_labels)
{
	if (decoder_syntax(decoder) == SYNTAX_STRACE) {
		emit_with_header(decoder, list, attribute);
	} else if (!has_labels) {
		emit_as_struct(decoder, list, attribute);
	} else if (attribute->name && is_whole(attribute)) {
		emit_label(decoder, attribute->name->text);
		decode_netlink_value(decoder, attribute->payload_type, &attribute->payload);
	} else {
		emit_label(decoder, is_whole(attribute) ? "unknown" : "malformed");
		emit_as_struct(decoder, list, attribute);
	}
}

static const struct name *find_type(struct decoder *decoder, const struct names *names, u32 type)
{
	return names ? decoder_find_name(decoder, names, type, UINT32_MAX) : NULL;
}

/* Returns the bytes that are left over, too few for a header. */
static struct place emit_attributes(struct decoder *decoder, const struct type *list,
				    const struct place *place, bool has_labels)
{
	bool looks_ahead = decoder_syntax(decoder) != SYNTAX_STRACE;
	size_t at = 0;

	while (at + HEADER_SIZE <= place->bytes.size && !emit_is_dropped(decoder)) {
		struct attribute attribute = read_attribute(place, at);
		const struct name *name = find_type(decoder, naming_of(list), attribute.type);
		const struct name *entry =
			list->context ? find_type(decoder, list->names, attribute.type) : name;

		if (attribute.payload.cut)
			return (struct place){ 0 };
		attribute.name = name && name->text ? name : NULL;
		attribute.payload_type =
			chosen_type(decoder, entry && entry->type ? entry->type : list->target,
				    view_slice(place->bytes, 0, looks_ahead ? SIZE_MAX : at));
		if (!is_whole(&attribute) && decoder_syntax(decoder) != SYNTAX_STRACE)
			attribute.payload = place_slice(place, at + HEADER_SIZE, SIZE_MAX);
		emit_attribute(decoder, list, &attribute, has_labels);
		if (!is_whole(&attribute))
			return (struct place){ 0 };
		at += NETLINK_ALIGNED(attribute.length);
	}
	return place_slice(place, at, SIZE_MAX);
}

void decode_attributes(struct decoder *decoder, const struct type *type, const struct place *place)
{
	bool has_labels = decoder_syntax(decoder) == SYNTAX_TEXT && type->names;
	struct place rest;

	emit_open_as(decoder, has_labels ? VALUE_STRUCT : VALUE_ARRAY, &netlink_list);
	rest = emit_attributes(decoder, type, place, has_labels);
	if (place->cut) {
		emit_mark(decoder, MARK_CUT);
	} else if (rest.bytes.size) {
		emit_label(decoder, has_labels ? "left_over" : NULL);
		decode_type(decoder, &nla_bytes, &rest);
	}
	emit_close(decoder);
}
