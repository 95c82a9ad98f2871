/* What the files of NETLINK_ROUTE know of each other. */
#ifndef AUGTRACE_BEAUTIFIERS_RTNETLINK_H
#define AUGTRACE_BEAUTIFIERS_RTNETLINK_H

#include "net/interface.h"
#include "net/sockaddr.h"
#include "netlink/attributes.h"

/* The bodies of messages. */
extern const struct type link_body, link_statistics_body, statistics_request_body, address_body,
	address_label_body, prefix_body, router_option_body, netconf_body, route_body, rule_body,
	next_hop_body, cache_report_body, neighbour_body, neighbour_request_body,
	neighbour_table_body, multicast_database_body, vlan_body, tunnel_body, queue_body,
	filter_body, action_body;

extern const struct names link_info_attributes, link_families, ipv6_link_attributes,
	virtual_function_list, virtual_port_list, virtual_port_attributes, bridge_attributes,
	bridge_port_attributes, bridge_family_attributes, bridge_vlan_flags, action_attributes,
	police_attributes, traffic_statistics, queue_kinds, queue_counters, filter_kinds;
extern const struct type rtnl_link_stats, rtnl_link_stats64, tc_ratespec, traffic_handle;

/* With those of multicast routing. */
extern const struct names routing_families;
extern const struct names route_scopes, route_types, route_protocols, addresses_by_family;

#define FAMILY IN_STRACE(ENUM_OF_WIDTH(1, routing_families), ENUM_OF_WIDTH(1, address_families))
/* An address of the family that this member of the message's header gives. */
#define ADDRESS_OF(member) SWITCH(member, addresses_by_family, &nla_bytes)
#define ACTIONS NUMBERED(ATTRIBUTES(action_attributes))
/* The first kernels that had it ended it at tx_compressed. */
#define LINK_STATISTICS_64 GROWING_FROM(184, &rtnl_link_stats64)

/* For a struct with a member that may be an IPv6 address, which strace writes without its name. */
extern const struct idiom struct_with_ip_address;

/* For strace's text: an address of `type` in the first `size` bytes, while -X shows all of them. */
void emit_address_in_bytes(struct decoder *decoder, const struct type *type,
			   const struct place *place, size_t size);

/* A body that strace knows only the first byte of. */
extern const struct type family_and_bytes;

/* clang-format off */
#define MESSAGE_BODY(header, rest) \
	{ .kind = TYPE_CUSTOM, .decode = decode_family_body, .target = header, .other = rest }
#define BODY_BEYOND_STRACE(header, rest) \
	{ .kind = TYPE_BY_SYNTAX, .target = FAMILY_BODY(header, rest), .other = &family_and_bytes }
/* clang-format on */

#endif
