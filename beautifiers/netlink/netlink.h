/* Netlink's protocols and messages. */
#ifndef AUGTRACE_BEAUTIFIERS_NETLINK_H
#define AUGTRACE_BEAUTIFIERS_NETLINK_H

#include "decoder.h"

/* The most that the kernel puts into one datagram of a dump. */
#define NETLINK_BUFFER_MAX 32768

/* The integer type that names the nlmsg_type of a protocol. */
const struct type *netlink_message_types(enum abi abi, u32 protocol);

/* The protocol is that of the call's "fd". */
void decode_netlink(struct decoder *decoder, const struct type *type, const struct place *place);

/*
 * For read() and write(), whose capture must stay short: they show the messages that begin within
 * --string-limit.
 */
bool recognize_netlink(struct decoder *decoder, const struct place *place, u64 length);

#define NETLINK_MESSAGES(sharing, ...) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_netlink, .traits = TRAIT_PAYLOAD | (sharing), \
	     .length = { __VA_ARGS__, .max = NETLINK_BUFFER_MAX })

#endif
