/* The common payloads of attributes, and bodies. */
#include "nesting.h"
#include "net/ethernet.h"
#include "net/network_address.h"
#include "netlink/attributes.h"

/* clang-format off */
#define NUMBER(bytes, function, how) \
	{ .kind = TYPE_INTEGER, .width = bytes, .show = function, .traits = (how) }
#define DECODED_BY(function, ...) { .kind = TYPE_CUSTOM, .decode = function, __VA_ARGS__ }
/* clang-format on */

const struct type nla_u8 = NUMBER(1, show_decimal, 0);
const struct type nla_u16 = NUMBER(2, show_decimal, 0);
const struct type nla_u32 = NUMBER(4, show_decimal, 0);
const struct type nla_u64 = NUMBER(8, show_decimal, 0);
const struct type nla_s8 = NUMBER(1, show_decimal, TRAIT_SIGNED);
const struct type nla_s16 = NUMBER(2, show_decimal, TRAIT_SIGNED);
const struct type nla_s32 = NUMBER(4, show_decimal, TRAIT_SIGNED);
const struct type nla_s64 = NUMBER(8, show_decimal, TRAIT_SIGNED);
const struct type nla_x8 = NUMBER(1, show_hex, 0);
const struct type nla_x16 = NUMBER(2, show_hex, 0);
const struct type nla_x32 = NUMBER(4, show_hex, 0);
const struct type nla_x64 = NUMBER(8, show_hex, 0);

#define BIG_ENDIAN_AS(bytes, template) \
	{ \
		.kind = TYPE_INTEGER, .width = bytes, .show = show_decimal, \
		.traits = TRAIT_BIG_ENDIAN, .idiom = IDIOM(.text = template) \
	}

const struct type nla_be16 = BIG_ENDIAN_AS(2, "htons($)");
const struct type nla_be32 = BIG_ENDIAN_AS(4, "htonl($)");
const struct type nla_be64 = BIG_ENDIAN_AS(8, "htobe64($)");

static void decode_uint(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	decode_netlink_value(decoder, place->bytes.size < sizeof(u64) ? &nla_u32 : &nla_u64, place);
}

const struct type nla_uint = DECODED_BY(decode_uint);

void decode_any_width(struct decoder *decoder, const struct type *type, const struct place *place)
{
	struct type integer = *type->target;

	integer.width = place->bytes.size;
	decode_type(decoder,
		    place->bytes.size && place->bytes.size <= sizeof(u64) ? &integer : &nla_bytes,
		    place);
}

void decode_if_short(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_netlink_value(decoder, place->bytes.size > type->length.add ? NULL : type->target,
			     place);
}

static void write_seconds(struct strace_writer *writer, const struct value *count, u32 per_second,
			  int digits)
{
	strace_plain(writer, count);
	if (count->number && strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, " /* %llu.%0*u s */",
			      (unsigned long long)count->number / per_second, digits,
			      (unsigned int)(count->number % per_second));
}

static void write_ticks(struct strace_writer *writer, const struct value *count)
{
	write_seconds(writer, count, 100, 2);
}

static void write_milliseconds(struct strace_writer *writer, const struct value *count)
{
	write_seconds(writer, count, 1000, 3);
}

#define DURATION(writer) \
	DECODED_BY(decode_any_width, \
		   .target = INTEGER(8, show_decimal, .idiom = IDIOM(.write = (writer))))

const struct type nla_ticks = DURATION(write_ticks);
const struct type nla_milliseconds = DURATION(write_milliseconds);

const struct type nla_ethernet_protocol = { .kind = TYPE_BY_SYNTAX, .target = ETHERNET_PROTOCOL };

static void decode_raw(struct decoder *decoder, UNUSED const struct type *type,
		       const struct place *place)
{
	emit_buffer(decoder, place->bytes, place->bytes.size);
}

const struct type nla_bytes = DECODED_BY(decode_raw, .idiom = IDIOM(.text = "$:h"));

static void decode_flag(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	if (place->bytes.size)
		decode_type(decoder, &nla_bytes, place);
	else
		emit_word(decoder, "true");
}

const struct type nla_flag = DECODED_BY(decode_flag);

/* strace's dots stand for any string whose last NUL it does not drop, as it never does in hex. */
static void write_string(struct strace_writer *writer, const struct value *value)
{
	struct view shown = view_slice(value->text, 0, strace_string_limit(writer));
	bool has_ended =
		shown.size && !shown.data[shown.size - 1] && !strace_quotes_in_hex(writer, shown);

	shown.size -= has_ended;
	strace_quoted(writer, shown, QUOTE_USUAL);
	strace_text(writer, has_ended ? "" : "...");
}

static void decode_string(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_string(decoder, place->bytes, 0);
	else
		decode_type(decoder, CHARS(.max = 0), place);
}

const struct type nla_string = DECODED_BY(decode_string, .idiom = IDIOM(.write = write_string));

static void write_c_string(struct strace_writer *writer, const struct value *value)
{
	size_t length =
		value->text.size ? strnlen((const char *)value->text.data, value->text.size) : 0;
	size_t limit = strace_string_limit(writer);

	strace_quoted(writer, view_slice(value->text, 0, length < limit ? length : limit),
		      QUOTE_USUAL);
	strace_text(writer, length > limit || length == value->text.size ? "..." : "");
}

const struct type nla_c_string = DECODED_BY(decode_string, .idiom = IDIOM(.write = write_c_string));

static void decode_hardware_address(struct decoder *decoder, UNUSED const struct type *type,
				    const struct place *place)
{
	if (place->bytes.size > HARDWARE_ADDRESS_MAX)
		decode_type(decoder, &nla_bytes, place);
	else
		emit_hardware_address(decoder, place->bytes);
}

const struct type nla_hardware_address = DECODED_BY(decode_hardware_address);

const struct type nla_in_addr = { .kind = TYPE_BY_SYNTAX, .target = &in_addr_type };
const struct type nla_in6_addr = { .kind = TYPE_BY_SYNTAX, .target = &in6_addr_type };

static void decode_ip_address(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	const struct type *address = place->bytes.size == 4 ? &nla_in_addr : &nla_in6_addr;

	decode_netlink_value(decoder, place->bytes.size > 16 ? NULL : address, place);
}

const struct type nla_ip_address = DECODED_BY(decode_ip_address);

void decode_each(struct decoder *decoder, const struct type *type, const struct place *place)
{
	size_t stride = type_layout(type->target, decoder_abi(decoder)).size;

	if (place->bytes.size && place->bytes.size < stride) {
		decode_type(decoder, &nla_bytes, place);
		return;
	}
	emit_open(decoder, VALUE_ARRAY);
	for (size_t at = 0; at + stride <= place->bytes.size; at += stride) {
		struct place element = place_slice(place, at, stride);

		decode_type(decoder, type->target, &element);
	}
	if (place->cut || (place->bytes.size % stride && decoder_syntax(decoder) != SYNTAX_STRACE))
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

void decode_or_bytes(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_netlink_value(decoder, type->target, place);
}

static bool is_attributes(const struct type *type, enum abi abi)
{
	type = type ? type_on(type, abi) : &nla_bytes;
	return type->decode == decode_attributes || type->kind == TYPE_SWITCH;
}

void decode_body(struct decoder *decoder, const struct type *type, const struct place *place)
{
	size_t size = type_layout(type->target, decoder_abi(decoder)).size;
	struct place header = place_slice(place, 0, size);
	struct place rest = netlink_slice(place, NETLINK_ALIGNED(size), SIZE_MAX);

	if (header.bytes.size < size) {
		decode_type(decoder, &nla_bytes, place);
		return;
	}
	emit_open_as(decoder, VALUE_STRUCT, &netlink_spliced);
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		decode_type(decoder, type->target, &header);
	else
		decode_members(decoder, type->target, &header);
	if (rest.bytes.size && !emit_is_dropped(decoder)) {
		emit_label(decoder, is_attributes(type->other, decoder_abi(decoder)) ?
					    "attributes" :
					    "data");
		decode_after_header(decoder, type->target, &header, OR_BYTES(type->other), &rest);
	} else if (rest.cut) {
		emit_mark(decoder, MARK_CUT);
	}
	emit_close(decoder);
}

void decode_family_body(struct decoder *decoder, const struct type *type, const struct place *place)
{
	struct place start = *place;

	if (place->bytes.size >= type_layout(type->target, decoder_abi(decoder)).size) {
		decode_body(decoder, type, place);
		return;
	}
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		start = place_slice(place, 0, 1);
	start.cut = true;
	decode_type(decoder, type->target, &start);
}
