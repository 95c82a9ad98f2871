#include "net/network_address.h"

#include <arpa/inet.h>
#include <stdlib.h>

#include "digits.h"

/* What -X calls the raw form of an address is its bytes. */
static void write_bytes_or(struct strace_writer *writer, const struct value *value,
			   struct view bytes,
			   void (*spell)(struct strace_writer *writer, const struct value *value))
{
	if (strace_constants(writer) != CONSTANTS_NAMED)
		strace_quoted(writer, bytes, QUOTE_IN_HEX);
	strace_constant(writer, value, "", spell);
}

static void spell_in_network_order(struct strace_writer *writer, const struct value *number)
{
	strace_text(writer, number->width == sizeof(u16) ? "htons(" : "htonl(");
	strace_template(writer, number, number->marks & MARK_CONSTANT ? "$)" : "$:u)");
}

static void write_in_network_order(struct strace_writer *writer, const struct value *number)
{
	u32 bytes = htonl(number->number);

	write_bytes_or(writer, number,
		       view_slice((struct view){ (const u8 *)&bytes, sizeof(bytes) },
				  sizeof(bytes) - number->width, SIZE_MAX),
		       spell_in_network_order);
}

const struct idiom network_order = { .write = write_in_network_order };

static void spell_in_addr(struct strace_writer *writer, const struct value *address)
{
	strace_text(writer, "inet_addr(");
	strace_quoted(writer, address->text, QUOTE_USUAL);
	strace_text(writer, ")");
}

static void write_in_addr(struct strace_writer *writer, const struct value *address)
{
	if (address->kind == VALUE_WORD)
		write_bytes_or(writer, address,
			       (struct view){ (const u8 *)&address->number, sizeof(u32) },
			       spell_in_addr);
	else
		strace_plain(writer, address);
}

static void spell_in6_addr(struct strace_writer *writer, const struct value *address)
{
	strace_text(writer, "inet_pton(AF_INET6, ");
	strace_quoted(writer, address->text, QUOTE_USUAL);
	strace_text(writer, ")");
}

void write_in6_addr(struct strace_writer *writer, const struct value *address)
{
	const char *member = address->idiom->text;
	bool is_whole = address->kind == VALUE_WORD;
	u8 bytes[sizeof(struct in6_addr)];

	if (member && is_whole && strace_constants(writer) == CONSTANTS_NAMED) {
		strace_text(writer, "inet_pton(AF_INET6, ");
		strace_quoted(writer, address->text, QUOTE_USUAL);
		strace_printf(writer, ", &%s)", member);
		return;
	}
	if (member)
		strace_printf(writer, "%s=", member);
	if (is_whole && inet_pton(AF_INET6, (const char *)address->text.data, bytes) == 1)
		write_bytes_or(writer, address, (struct view){ bytes, sizeof(bytes) },
			       spell_in6_addr);
	else
		strace_plain(writer, address);
}

static void write_hardware_address(struct strace_writer *writer, const struct value *address)
{
	u8 bytes[HARDWARE_ADDRESS_MAX];
	size_t size = (address->text.size + 1) / 3;

	for (size_t i = 0; i < size; i++)
		bytes[i] = strtoul((const char *)address->text.data + 3 * i, NULL, 16);
	write_bytes_or(writer, address, (struct view){ bytes, size }, strace_plain);
}

/* inet_ntop() would go through sprintf(), for each datagram. */
static void show_in_addr(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	char *text = decoder_scratch(decoder, INET_ADDRSTRLEN), *at = text;

	for (int i = 0; i < 4; i++) {
		at = put_unsigned(at, number >> 8 * i & 0xff);
		*at++ = i < 3 ? '.' : '\0';
	}
	emit_word(decoder, text);
}

static void decode_in6_addr(struct decoder *decoder, UNUSED const struct type *type,
			    const struct place *place)
{
	if (place->bytes.size < sizeof(struct in6_addr))
		emit_buffer(decoder, place->bytes, sizeof(struct in6_addr));
	else
		emit_word(decoder,
			  inet_ntop(AF_INET6, place->bytes.data,
				    decoder_scratch(decoder, INET6_ADDRSTRLEN), INET6_ADDRSTRLEN));
}

const struct type in_addr_type = { .kind = TYPE_INTEGER,
				   .width = 4,
				   .show = show_in_addr,
				   .idiom = IDIOM(.write = write_in_addr) };
const struct type in6_addr_type = { .kind = TYPE_CUSTOM,
				    .width = 4,
				    .length.max = sizeof(struct in6_addr),
				    .decode = decode_in6_addr,
				    .idiom = IDIOM(.write = write_in6_addr) };

void emit_hardware_address(struct decoder *decoder, struct view address)
{
	static const char digits[] = "0123456789abcdef";
	static const struct idiom idiom = { .write = write_hardware_address };
	size_t position = emit_position(decoder);
	char *text;

	if (!address.size || address.size > HARDWARE_ADDRESS_MAX) {
		emit_buffer(decoder, address, address.size);
		return;
	}
	text = decoder_scratch(decoder, 3 * address.size);
	for (size_t i = 0; i < address.size; i++) {
		text[3 * i] = digits[address.data[i] >> 4];
		text[3 * i + 1] = digits[address.data[i] & 0xf];
		text[3 * i + 2] = i + 1 < address.size ? ':' : '\0';
	}
	emit_word(decoder, text);
	emit_idiom(decoder, position, &idiom);
}

void decode_link_layer_address(struct decoder *decoder, const struct type *type,
			       const struct place *place)
{
	u64 length = type->length.max;

	if (type->context)
		decoder_lookup(decoder, type->context, &length);
	if (length > place->bytes.size)
		emit_buffer(decoder, place->bytes, length);
	else
		emit_hardware_address(decoder, view_slice(place->bytes, 0, length));
}
