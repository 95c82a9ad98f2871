/* Netlink's protocols and messages. */
#ifndef AUGTRACE_BEAUTIFIERS_NETLINK_H
#define AUGTRACE_BEAUTIFIERS_NETLINK_H

#include "decoder.h"
#include "net/interface.h"

/* The integer type that names the nlmsg_type of a protocol. */
const struct type *netlink_message_types(enum abi abi, u32 protocol);

/* The protocol is that of the call's "fd". */
void decode_netlink(struct decoder *decoder, const struct type *type, const struct place *place);

/* For the `length` bytes of a read() or write(). Returns false if they begin with no message. */
bool recognize_netlink(struct decoder *decoder, const struct place *place, u64 length);

#define NETLINK_MESSAGES(sharing, ...) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_netlink, .plan = plan_every_interface, \
	     .traits = TRAIT_PAYLOAD | (sharing), \
	     .length = { __VA_ARGS__, .max = RECORDS_SIZE_MAX })

#endif
