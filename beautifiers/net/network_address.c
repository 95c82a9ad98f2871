#include "net/network_address.h"

#include <arpa/inet.h>

#include "digits.h"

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

const struct type in_addr_type = { .kind = TYPE_INTEGER, .width = 4, .show = show_in_addr };
const struct type in6_addr_type = { .kind = TYPE_CUSTOM,
				    .width = 4,
				    .length.max = sizeof(struct in6_addr),
				    .decode = decode_in6_addr };

void emit_hardware_address(struct decoder *decoder, struct view address)
{
	static const char digits[] = "0123456789abcdef";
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
}
