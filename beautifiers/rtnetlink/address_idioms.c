/* strace's irregular ways to write an address. */
#include "rtnetlink/rtnetlink.h"

static void write_address_in_bytes(struct strace_writer *writer, const struct value *pair)
{
	const struct value *bytes = value_first(pair), *address = value_next(bytes);
	bool is_known = address && address->kind == VALUE_WORD;

	if (bytes && (!is_known || strace_constants(writer) != CONSTANTS_NAMED))
		strace_quoted(writer, bytes->text, QUOTE_IN_HEX);
	if (is_known)
		strace_constant(writer, address, "", strace_value);
}

static const struct idiom address_in_bytes = { .write = write_address_in_bytes };

void emit_address_in_bytes(struct decoder *decoder, const struct type *type,
			   const struct place *place, size_t size)
{
	struct place address = place_slice(place, 0, size);

	emit_open_as(decoder, VALUE_ARRAY, &address_in_bytes);
	emit_string(decoder, place->bytes, 0);
	decode_netlink_value(decoder, type, &address);
	emit_close(decoder);
}

static void write_with_ip_address(struct strace_writer *writer, const struct value *group)
{
	strace_text(writer, "{");
	for (const struct value *member = value_first(group); member; member = value_next(member)) {
		const struct value *address = value_at(member, 1) ?: member;

		strace_text(writer, member == value_first(group) ? "" : ", ");
		if (address->kind == VALUE_WORD && strace_constants(writer) == CONSTANTS_NAMED &&
		    memchr(address->text.data, ':', address->text.size)) {
			strace_text(writer, "inet_pton(AF_INET6, ");
			strace_quoted(writer, address->text, QUOTE_USUAL);
			strace_printf(writer, ", &%s)", member->label);
		} else {
			strace_printf(writer, "%s=", member->label);
			strace_value(writer, member);
		}
	}
	strace_text(writer, "}");
}

const struct idiom struct_with_ip_address = { .write = write_with_ip_address };
