/* The data that goes through a socket, whose form depends on the socket. */
#ifndef AUGTRACE_BEAUTIFIERS_PAYLOAD_H
#define AUGTRACE_BEAUTIFIERS_PAYLOAD_H

#include "decoder.h"
#include "planner.h"

enum payload_form { PAYLOAD_BYTES, PAYLOAD_NETLINK, PAYLOAD_DISCARDED };

/* What the call's "fd" is, or NULL. */
const struct fd_socket *socket_of_call(struct decoder *decoder);
bool carries_netlink_messages(const struct fd_socket *socket);

void decode_payload(struct decoder *decoder, const struct type *type, const struct place *place);
void plan_payload(struct planner *planner, const struct type *type, struct location location);

/* One type for each form, in their order. The call must have "fd" and "flags". */
#define PAYLOAD(direction, bytes, netlink, discarded) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "data", .traits = (direction), .target = (bytes), \
	     .decode = decode_payload, .plan = plan_payload, \
	     .fields = FIELDS({ NULL, bytes }, { NULL, netlink }, { NULL, discarded }))
#define SENT(bytes, netlink) PAYLOAD(TRAIT_IN, bytes, netlink, ADDRESS)
#define RECEIVED(bytes, netlink, discarded) PAYLOAD(TRAIT_OUT, bytes, netlink, discarded)

#endif
