/* For the files that describe the addresses of each family. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKADDR_FORMS_H
#define AUGTRACE_BEAUTIFIERS_SOCKADDR_FORMS_H

#include "net/sockaddr.h"

#define SOCKADDR_STORAGE_SIZE 128
#define FAMILY_SIZE 2

/* clang-format off */

#define FAMILY { ".family", ENUM_OF_WIDTH(FAMILY_SIZE, address_families) }

/* In strace's text, an address that is shorter than `size` is only a family and bytes. */
#define ADDRESS_AS(size, list, ...) \
	{ .kind = TYPE_STRUCT, .length.least = (size), \
	  .idiom = IDIOM(.members = "sa_family=$family, " list), \
	  .fields = FIELDS(FAMILY, __VA_ARGS__) }
/* For a family whose function chooses among several forms. */
#define ADDRESS_BY(size, function) { .kind = TYPE_CUSTOM, .length.least = (size), .decode = function }

/* Bytes that end where the address does, if that is before `size`. */
#define REST(size) CUSTOM(decode_rest, .max = (size))

/* clang-format on */

void decode_rest(struct decoder *decoder, const struct type *type, const struct place *place);

/* For REST(): as an array of hexadecimal numbers; as a string of hexadecimal escapes. */
extern const struct idiom as_octets, as_escapes;

extern const struct type other_address, inet_address, inet6_address, packet_address, vsock_address,
	alg_address, xdp_address, can_address, qrtr_address, mctp_address, tipc_address,
	rxrpc_address, ipx_address, x25_address, bluetooth_address, ieee802154_address, nfc_address;

#endif
