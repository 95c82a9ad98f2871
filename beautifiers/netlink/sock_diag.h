/* What the families of sock_diag share. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCK_DIAG_H
#define AUGTRACE_BEAUTIFIERS_SOCK_DIAG_H

#include "net/sockaddr.h"
#include "netlink/attributes.h"

extern const struct names socket_states, socket_state_bits, shutdown_bits;
extern const struct type diag_family, diag_memory, diag_cookie;
/* Its addresses are of the family that the body around it begins with. */
extern const struct type inet_socket_id;

/* Whole bodies, but for the last, which is a struct. */
extern const struct type inet_diag_request, inet_diag_answer, smc_diag_answer, smc_diag_request;

/* The address family that the message's body begins with. */
#define DIAG_FAMILY "family"

/* clang-format off */
#define DIAG_BODY(header, rest) \
	{ .kind = TYPE_CUSTOM, .decode = decode_family_body, .target = header, .other = rest }
/* A request without attributes. strace ignores whatever follows it. */
#define REQUEST(header) TYPE(.kind = TYPE_CUSTOM, .decode = decode_plain_request, .target = header)
/* A member of `size` bytes, of which as many are in use as the member `used` says. */
#define FILLED_TO(used, size, type) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_filled, .context = (used), .target = type, \
	     .length.max = (size))
/* clang-format on */

void decode_plain_request(struct decoder *decoder, const struct type *type,
			  const struct place *place);
/* Emits the bytes as a string that is not cut, for an idiom to write. */
void decode_whole(struct decoder *decoder, const struct type *type, const struct place *place);
void decode_filled(struct decoder *decoder, const struct type *type, const struct place *place);

/* In a request, the bit that asks for an attribute of the answer. */
#define EXTENSION(prefix, name) \
	NAME_SPELLED("1<<(" #prefix #name "-1)", #name, 1 << (K_##prefix##name - 1))

#endif
