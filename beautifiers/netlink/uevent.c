/* The events of devices, from the kernel and from udev. They have no netlink header. */
#include "netlink/attributes.h"
#include "netlink/protocols.h"

#define UDEV_PREFIX "libudev"
#define SWAPPED WRITTEN_AS("htonl($:x)", BIG_ENDIAN_HEX(4))

static const struct type udev_header =
	STRUCT_OF({ "prefix", CHARS(.max = sizeof(UDEV_PREFIX)) }, { "magic", SWAPPED },
		  { "header_size", UINT }, { "properties_off", UINT }, { "properties_len", UINT },
		  { "filter_subsystem_hash", SWAPPED }, { "filter_devtype_hash", SWAPPED },
		  { "filter_tag_bloom_hi", SWAPPED }, { "filter_tag_bloom_lo", SWAPPED });

/* Strings that each end in a NUL. */
static void emit_properties(struct decoder *decoder, struct view text, bool is_cut)
{
	emit_open(decoder, VALUE_ARRAY);
	while (text.size) {
		struct view property = text_view_within((const char *)text.data, text.size);

		emit_string(decoder, property, is_cut && property.size == text.size ? MARK_CUT : 0);
		text = view_slice(text, property.size + 1, SIZE_MAX);
	}
	if (is_cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static void emit_from_udev(struct decoder *decoder, const struct place *place, struct view rest)
{
	if (decoder_syntax(decoder) == SYNTAX_STRACE) {
		emit_open_as(decoder, VALUE_ARRAY, &netlink_parts);
		decode_type(decoder, &udev_header, place);
		if (rest.size)
			emit_buffer(decoder, rest, rest.size);
	} else {
		emit_open(decoder, VALUE_STRUCT);
		decode_members(decoder, &udev_header, place);
		emit_label(decoder, "properties");
		emit_properties(decoder, rest, place->cut);
	}
	emit_close(decoder);
}

/* The kernel's begin with the action, an @, and the device. */
static bool is_from_kernel(struct view bytes)
{
	size_t at = 0;

	while (at < bytes.size && bytes.data[at] >= 'a' && bytes.data[at] <= 'z')
		at++;
	return at && at < bytes.size && bytes.data[at] == '@';
}

static void decode_uevent(struct decoder *decoder, UNUSED const struct type *type,
			  const struct place *place)
{
	size_t header_size = type_layout(&udev_header, decoder_abi(decoder)).size;
	enum syntax syntax = decoder_syntax(decoder);

	if (place->bytes.size >= header_size &&
	    !memcmp(place->bytes.data, UDEV_PREFIX, sizeof(UDEV_PREFIX)))
		emit_from_udev(decoder, place, view_slice(place->bytes, header_size, SIZE_MAX));
	else if (syntax != SYNTAX_STRACE && is_from_kernel(place->bytes))
		emit_properties(decoder, place->bytes, place->cut);
	/* JSON has the bytes already. */
	else if (syntax != SYNTAX_JSON)
		emit_buffer(decoder, place->bytes, place->bytes.size + place->cut);
}

const struct type uevent_datagram = { .kind = TYPE_CUSTOM, .decode = decode_uevent };
