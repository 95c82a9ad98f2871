/* What the protocols of netlink and the code for all their messages know of each other. */
#ifndef AUGTRACE_BEAUTIFIERS_PROTOCOLS_H
#define AUGTRACE_BEAUTIFIERS_PROTOCOLS_H

#include "decoder.h"

/*
 * In netlink_protocols, a protocol has the integer type of its nlmsg_type. A message's body has the
 * type that `table` gives, else `body`, which may SWITCH() on the header's members; else it is
 * bytes. A protocol whose datagrams have no header has their type instead.
 */
/* clang-format off */
#define MESSAGE_TYPES_OF(table, body) \
	{ .kind = TYPE_INTEGER, .width = 2, .show = show_enum, .names = &(table), .other = body }
/* clang-format on */

/* For the end of each protocol's table. */
extern const struct names netlink_control_types;
extern const struct type route_messages, sock_diag_messages, generic_messages, netfilter_messages,
	audit_messages, crypto_messages, uevent_datagram;
extern const struct names netlink_ack_attributes;
/* What the kernel accepts in one attribute. */
extern const struct names netlink_policy_attributes;

/* Of the call's "fd"; UINT32_MAX if that is not known. */
u32 protocol_of_call(struct decoder *decoder);
/* NULL if that protocol has no name for the type. */
const struct name *message_type_name(struct decoder *decoder, u64 type);
/* The same for netfilter's, which hold a subsystem too. */
const struct name *netfilter_command(struct decoder *decoder, u64 type);

void show_message_flags(struct decoder *decoder, const struct type *type, u64 number);

#endif
