/* The types that netlink's bodies and attributes are written in. */
#ifndef AUGTRACE_BEAUTIFIERS_ATTRIBUTES_H
#define AUGTRACE_BEAUTIFIERS_ATTRIBUTES_H

#include "decoder.h"

/* Thousands of attributes share these, since each type of its own takes room and relocations. */
extern const struct type nla_u8, nla_u16, nla_u32, nla_u64, nla_s8, nla_s16, nla_s32, nla_s64,
	nla_x8, nla_x16, nla_x32, nla_x64, nla_be16, nla_be32, nla_be64;
/* Of 4 or 8 bytes. */
extern const struct type nla_uint;
/* Lengths of time, of any width. There are 100 ticks in a second. */
extern const struct type nla_ticks, nla_milliseconds;
/* A flag has no payload. */
extern const struct type nla_string, nla_bytes, nla_flag;
/* A string that strace's text, too, ends at its first NUL. */
extern const struct type nla_c_string;
extern const struct type nla_ethernet_protocol;
/* The addresses of a link, of IPv4 and of IPv6; and either of those two, by its size. */
extern const struct type nla_hardware_address, nla_in_addr, nla_in6_addr, nla_ip_address;

void decode_attributes(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_each(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_indexed(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_any_width(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_if_short(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_body(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_family_body(struct decoder *decoder, const struct type *type,
			const struct place *place);
/* Stands for BY_SIBLING() where there is no list around it. */
void decode_without_siblings(struct decoder *decoder, const struct type *type,
			     const struct place *place);

/* clang-format off */

/* A list of attributes, whose table has NAME_WITH(IFLA_, MTU, &nla_u32) for each. */
#define ATTRIBUTES(table) ATTRIBUTES_OR(table, NULL)
/* The same, with a type for those that have none in the table. */
#define ATTRIBUTES_OR(table, otherwise) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_attributes, .names = &(table), .target = otherwise)
/* Attributes that have the names of `naming`, whose types do not apply here: `cases` has theirs. */
#define ATTRIBUTES_NAMED_BY(naming, cases) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_attributes, .names = &(cases), .context = &(naming))
/* Attributes that serve as an array: each has a mere number for its type. */
#define NUMBERED(type) TYPE(.kind = TYPE_CUSTOM, .decode = decode_attributes, .target = type)
/*
 * The type that `table` gives for what another attribute of the same list holds: a string for
 * entries such as KIND("bridge", type), and a number for the others.
 */
#define BY_SIBLING(attribute, table) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_without_siblings, .length.add = attribute, \
	     .names = &(table))
#define KIND(text, type) NAME_AS_WITH(text, 0, type)
#define LISTED(kind, table) KIND(kind, ATTRIBUTES(table))
/* An array of as many as there is room for. */
#define EACH(type) TYPE(.kind = TYPE_CUSTOM, .decode = decode_each, .target = type)
/* The same, where `table` names the elements, the first of which has the number `first`. */
#define INDEXED_FROM(first, table, type) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_indexed, .names = &(table), .target = type, \
	     .length.add = (first))
#define INDEXED(table, type) INDEXED_FROM(0, table, type)
/* A struct that has grown over time, and so may come with its first members alone. */
#define GROWING(type) GROWING_FROM(0, type)
/* The same, if it has at least this many bytes. */
#define GROWING_FROM(size, type) LIMITED(type, .max = (size))
/* An integer that is as wide as the payload, up to 8 bytes. */
#define ANY_WIDTH(type) TYPE(.kind = TYPE_CUSTOM, .decode = decode_any_width, .target = type)
/* A payload that is longer shows as bytes. */
#define AT_MOST_BYTES(size, type) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_if_short, .target = type, .length.add = (size))
#define BIG_ENDIAN_HEX(bytes) INTEGER(bytes, show_hex, .traits = TRAIT_BIG_ENDIAN)
/* Values for the bits that the selector has. */
#define BITFIELD(type) STRUCT({ "value", type }, { "selector", type })
/* In a table of flags, for a constant that is the number of its bit. */
#define BIT_NAME(prefix, name) NAME_PREFIXED("1<<" #prefix, #name, 0, NULL, 1ULL << K_##prefix##name)
/* For what strace leaves as bytes. */
#define BEYOND_STRACE(type) IN_STRACE(type, &nla_bytes)

/* A struct, and then `rest`: usually ATTRIBUTES(), which may SWITCH() on the struct's members. */
#define BODY(header, rest) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_body, .target = header, .other = rest)
/* The same, where a request may hold no more than the first byte, an address family. */
#define FAMILY_BODY(header, rest) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_family_body, .target = header, .other = rest)

/* clang-format on */

/* The rest is for irregular types. */

#define NETLINK_ALIGNED(size) (((size) + 3) / 4 * 4)

/* The same as place_slice(), but the part is cut if it reaches past the end of a cut place. */
struct place netlink_slice(const struct place *place, size_t offset, size_t size);
/* Emits a value of `type`; or the bytes, if that is NULL or they are too few for it. */
void decode_netlink_value(struct decoder *decoder, const struct type *type,
			  const struct place *place);
void decode_or_bytes(struct decoder *decoder, const struct type *type, const struct place *place);
/* The same as a type. */
#define OR_BYTES(type) TYPE(.kind = TYPE_CUSTOM, .decode = decode_or_bytes, .target = type)
/* The payload of the first attribute of this type in a list; `data` is NULL if there is none. */
struct view find_attribute(struct view list, u32 type);

/*
 * strace's ways to write a group, without labels. Parts have brackets if there are several. So has
 * a list, which also ends at -s. What is spliced never has any.
 */
extern const struct idiom netlink_parts, netlink_list, netlink_spliced;
/* Opens a group that strace's text writes in one of those ways. */
void emit_open_as(struct decoder *decoder, enum value_kind kind, const struct idiom *idiom);

#endif
