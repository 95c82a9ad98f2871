/* The multicast groups that a bridge knows of. */
#include "net/ethernet.h"
#include "net/network_address.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/if_bridge.h linux/if_ether.h linux/netlink.h libc:sys/socket.h */
#include "constants/multicast_database.h"

#define GROUP_SIZE 16

static const struct names states = NAMES(NAME(MDB_, TEMPORARY), NAME(MDB_, PERMANENT));
static const struct names entry_flags =
	NAMES(NAME(MDB_FLAGS_, OFFLOAD), NAME(MDB_FLAGS_, FAST_LEAVE), NAME(MDB_FLAGS_, STAR_EXCL),
	      NAME(MDB_FLAGS_, BLOCKED), NAME(MDB_FLAGS_, OFFLOAD_FAILED));

static void decode_group(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_address_in_bytes(decoder, type->target, place, GROUP_SIZE);
	else
		decode_netlink_value(decoder, type->target, place);
}

#define GROUP(table) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_group, .target = SWITCH("proto", table, NULL), \
	     .length.max = GROUP_SIZE, .width = 4)

/* A selector is compared as it lies in memory. */
#define PROTOCOL(number, type) CASE(__builtin_bswap16(number), type)

static const struct names groups =
	NAMES(PROTOCOL(K_ETH_P_IP, &nla_in_addr), PROTOCOL(K_ETH_P_IPV6, &nla_in6_addr),
	      PROTOCOL(0, HARDWARE_ADDRESS_OF(6, NULL)));
static const struct type group =
	STRUCT_OF({ "u", GROUP(groups) }, { "proto", &nla_ethernet_protocol });

/* strace takes the protocol for an address family. */
#define FAMILY_AS_PROTOCOL \
	INTEGER(2, show_enum, .names = &address_families, .traits = TRAIT_BIG_ENDIAN, \
		.idiom = IDIOM(.text = "htons($)"))

static const struct names groups_in_strace =
	NAMES(PROTOCOL(K_AF_INET, &nla_in_addr), PROTOCOL(K_AF_INET6, &nla_in6_addr));
static const struct type group_in_strace = { .kind = TYPE_STRUCT,
					     .idiom = &struct_with_ip_address,
					     .fields = FIELDS({ "u", GROUP(groups_in_strace) },
							      { "proto", FAMILY_AS_PROTOCOL }) };
static const struct type br_mdb_entry = KERNEL_STRUCT(
	"br_mdb_entry", { "ifindex", INTERFACE_INDEX }, { "state", ENUM_OF_WIDTH(1, states) },
	{ "flags", FLAGS_OF_WIDTH(1, entry_flags) }, { "vid", &nla_u16 },
	{ "addr", IN_STRACE(&group, &group_in_strace) });

static const struct names source_attributes =
	NAMES(NAME_WITH(MDBA_MDB_SRCATTR_, ADDRESS, &nla_ip_address),
	      NAME_WITH(MDBA_MDB_SRCATTR_, TIMER, &nla_u32));
static const struct names sources =
	NAMES(NAME_WITH(MDBA_MDB_SRCLIST_, ENTRY, ATTRIBUTES(source_attributes)));
static const struct names entry_attributes =
	NAMES(NAME(MDBA_MDB_EATTR_, UNSPEC), NAME_WITH(MDBA_MDB_EATTR_, TIMER, &nla_ticks),
	      NAME_WITH(MDBA_MDB_EATTR_, SRC_LIST, BEYOND_STRACE(ATTRIBUTES(sources))),
	      NAME_WITH(MDBA_MDB_EATTR_, GROUP_MODE, BEYOND_STRACE(&nla_u8)),
	      NAME_WITH(MDBA_MDB_EATTR_, SOURCE, BEYOND_STRACE(&nla_ip_address)),
	      NAME_WITH(MDBA_MDB_EATTR_, RTPROT, BEYOND_STRACE(ENUM_OF_WIDTH(1, route_protocols))),
	      NAME_WITH(MDBA_MDB_EATTR_, DST, BEYOND_STRACE(&nla_ip_address)),
	      NAME_WITH(MDBA_MDB_EATTR_, DST_PORT, BEYOND_STRACE(&nla_u16)),
	      NAME_WITH(MDBA_MDB_EATTR_, VNI, BEYOND_STRACE(&nla_u32)),
	      NAME_WITH(MDBA_MDB_EATTR_, IFINDEX, BEYOND_STRACE(&nla_u32)),
	      NAME_WITH(MDBA_MDB_EATTR_, SRC_VNI, BEYOND_STRACE(&nla_u32)));
static const struct names entry =
	NAMES(NAME(MDBA_MDB_ENTRY_, UNSPEC),
	      NAME_WITH(MDBA_MDB_ENTRY_, INFO, BODY(&br_mdb_entry, ATTRIBUTES(entry_attributes))));
static const struct names entries =
	NAMES(NAME(MDBA_MDB_, UNSPEC), NAME_WITH(MDBA_MDB_, ENTRY, ATTRIBUTES(entry)));

static const struct names router_types =
	NAMES(NAME(MDB_RTR_TYPE_, DISABLED), NAME(MDB_RTR_TYPE_, TEMP_QUERY),
	      NAME(MDB_RTR_TYPE_, PERM), NAME(MDB_RTR_TYPE_, TEMP));
static const struct names router_attributes =
	NAMES(NAME(MDBA_ROUTER_PATTR_, UNSPEC), NAME_WITH(MDBA_ROUTER_PATTR_, TIMER, &nla_ticks),
	      NAME_WITH(MDBA_ROUTER_PATTR_, TYPE, ENUM_OF_WIDTH(1, router_types)),
	      NAME_WITH(MDBA_ROUTER_PATTR_, INET_TIMER, &nla_ticks),
	      NAME_WITH(MDBA_ROUTER_PATTR_, INET6_TIMER, &nla_ticks));
static const struct names all_router_attributes =
	NAMES_THEN(&router_attributes, NAME_WITH(MDBA_ROUTER_PATTR_, VID, &nla_u16));
static const struct type router_port = { .kind = TYPE_STRUCT,
					 .idiom = IDIOM(.text = "$ifindex"),
					 .fields = FIELDS({ "ifindex", INTERFACE_INDEX }) };
static const struct names routers =
	NAMES(NAME(MDBA_ROUTER_, UNSPEC),
	      NAME_WITH(MDBA_ROUTER_, PORT,
			BODY(&router_port, IN_STRACE(ATTRIBUTES(all_router_attributes),
						     ATTRIBUTES(router_attributes)))));
static const struct names answer_attributes =
	NAMES(NAME(MDBA_, UNSPEC), NAME_WITH(MDBA_, MDB, ATTRIBUTES(entries)),
	      NAME_WITH(MDBA_, ROUTER, ATTRIBUTES(routers)));

static const struct names new_source_attributes =
	NAMES(NAME_WITH(MDBE_SRCATTR_, ADDRESS, &nla_ip_address));
static const struct names new_sources =
	NAMES(NAME_WITH(MDBE_SRC_LIST_, ENTRY, ATTRIBUTES(new_source_attributes)));
static const struct names new_entry_attributes = NAMES(
	NAME_WITH(MDBE_ATTR_, SOURCE, &nla_ip_address),
	NAME_WITH(MDBE_ATTR_, SRC_LIST, ATTRIBUTES(new_sources)),
	NAME_WITH(MDBE_ATTR_, GROUP_MODE, &nla_u8),
	NAME_WITH(MDBE_ATTR_, RTPROT, ENUM_OF_WIDTH(1, route_protocols)),
	NAME_WITH(MDBE_ATTR_, DST, &nla_ip_address), NAME_WITH(MDBE_ATTR_, DST_PORT, &nla_u16),
	NAME_WITH(MDBE_ATTR_, VNI, &nla_u32), NAME_WITH(MDBE_ATTR_, IFINDEX, &nla_s32),
	NAME_WITH(MDBE_ATTR_, SRC_VNI, &nla_u32), NAME_WITH(MDBE_ATTR_, STATE_MASK, &nla_x8));
static const struct names request_attributes =
	NAMES(NAME_WITH(MDBA_SET_, ENTRY, &br_mdb_entry),
	      NAME_WITH(MDBA_SET_, ENTRY_ATTRS, ATTRIBUTES(new_entry_attributes)));

static const struct type br_port_msg =
	KERNEL_STRUCT("br_port_msg", { "family", FAMILY }, { "ifindex", INTERFACE_INDEX });

/* The same numbers mean other attributes in a request, which strace does not know. */
const struct type multicast_database_body =
	MESSAGE_BODY(&br_port_msg, IN_STRACE(IF_ANY("nlmsg_flags", K_NLM_F_REQUEST,
						    ATTRIBUTES(request_attributes),
						    ATTRIBUTES(answer_attributes)),
					     ATTRIBUTES(answer_attributes)));
