/* Links: the interfaces that `ip link` shows. */
#include "net/ethernet.h"
#include "net/network_address.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/rtnetlink.h linux/if_link.h linux/if.h linux/devlink.h linux/dpll.h
 * libc:sys/socket.h */
#include "constants/links.h"

static const struct names link_flags = { NAME_ENTRIES(NAME(IFF_, LOWER_UP), NAME(IFF_, DORMANT),
						      NAME(IFF_, ECHO)),
					 .more = &interface_flags, .order = ASCENDING };
static const struct type ifinfomsg =
	KERNEL_STRUCT("ifinfomsg", { "ifi_family", FAMILY }, PADDING(1),
		      { "ifi_type", ENUM_OF_WIDTH(2, hardware_types) },
		      { "ifi_index", INTERFACE_INDEX }, { "ifi_flags", FLAGS(link_flags) },
		      { "ifi_change", IN_STRACE(FLAGS(link_flags), &nla_x32) });

static const struct type rtnl_link_ifmap = KERNEL_STRUCT(
	"rtnl_link_ifmap", { "mem_start", &nla_x64 }, { "mem_end", &nla_x64 },
	{ "base_addr", &nla_x64 }, { "irq", &nla_u16 }, { "dma", &nla_u8 }, { "port", &nla_u8 });
static const struct names operational_states =
	NAMES(NAME(IF_OPER_, UNKNOWN), NAME(IF_OPER_, NOTPRESENT), NAME(IF_OPER_, DOWN),
	      NAME(IF_OPER_, LOWERLAYERDOWN), NAME(IF_OPER_, TESTING), NAME(IF_OPER_, DORMANT),
	      NAME(IF_OPER_, UP));
static const struct names link_modes = NAMES(
	NAME(IF_LINK_MODE_, DEFAULT), NAME(IF_LINK_MODE_, DORMANT), NAME(IF_LINK_MODE_, TESTING));
static const struct names dump_filters = NAMES(
	NAME(RTEXT_FILTER_, VF), NAME(RTEXT_FILTER_, BRVLAN),
	NAME(RTEXT_FILTER_, BRVLAN_COMPRESSED), NAME(RTEXT_FILTER_, SKIP_STATS),
	NAME(RTEXT_FILTER_, MRP), NAME(RTEXT_FILTER_, CFM_CONFIG), NAME(RTEXT_FILTER_, CFM_STATUS),
	NAME(RTEXT_FILTER_, MST), NAME(RTEXT_FILTER_, NAME_ONLY));
static const struct names events =
	NAMES(NAME(IFLA_EVENT_, NONE), NAME(IFLA_EVENT_, REBOOT), NAME(IFLA_EVENT_, FEATURES),
	      NAME(IFLA_EVENT_, BONDING_FAILOVER), NAME(IFLA_EVENT_, NOTIFY_PEERS),
	      NAME(IFLA_EVENT_, IGMP_RESEND), NAME(IFLA_EVENT_, BONDING_OPTIONS));
static const struct names down_reason_attributes = NAMES(
	NAME(IFLA_PROTO_DOWN_REASON_, UNSPEC), NAME_WITH(IFLA_PROTO_DOWN_REASON_, MASK, &nla_x32),
	NAME_WITH(IFLA_PROTO_DOWN_REASON_, VALUE, &nla_x32));
static const struct names devlink_attributes =
	NAMES(NAME_WITH(DEVLINK_ATTR_, BUS_NAME, &nla_string),
	      NAME_WITH(DEVLINK_ATTR_, DEV_NAME, &nla_string),
	      NAME_WITH(DEVLINK_ATTR_, PORT_INDEX, &nla_u32));
static const struct names clock_pin_attributes = NAMES(NAME_WITH(DPLL_A_PIN_, ID, &nla_u32));

static const struct names xdp_modes =
	NAMES(NAME(XDP_ATTACHED_, NONE), NAME(XDP_ATTACHED_, DRV), NAME(XDP_ATTACHED_, SKB),
	      NAME(XDP_ATTACHED_, HW), NAME(XDP_ATTACHED_, MULTI));
static const struct names xdp_flags = NAMES(
	NAME(XDP_FLAGS_, MODES), NAME(XDP_FLAGS_, UPDATE_IF_NOEXIST), NAME(XDP_FLAGS_, SKB_MODE),
	NAME(XDP_FLAGS_, DRV_MODE), NAME(XDP_FLAGS_, HW_MODE), NAME(XDP_FLAGS_, REPLACE));
static const struct names xdp_attributes = NAMES(
	NAME(IFLA_XDP_, UNSPEC), NAME_WITH(IFLA_XDP_, FD, &nla_s32),
	NAME_WITH(IFLA_XDP_, ATTACHED, AT_MOST_BYTES(8, ENUM_OF_WIDTH(1, xdp_modes))),
	NAME_WITH(IFLA_XDP_, FLAGS, FLAGS(xdp_flags)), NAME_WITH(IFLA_XDP_, PROG_ID, &nla_u32),
	NAME_WITH(IFLA_XDP_, DRV_PROG_ID, &nla_u32), NAME_WITH(IFLA_XDP_, SKB_PROG_ID, &nla_u32),
	NAME_WITH(IFLA_XDP_, HW_PROG_ID, &nla_u32), NAME_WITH(IFLA_XDP_, EXPECTED_FD, &nla_s32));

/* strace cuts an address to the size that a link would have whose type is the message's family. */
static void decode_shortened_address(struct decoder *decoder, UNUSED const struct type *type,
				     const struct place *place)
{
	static const u8 sizes[] = { [0] = 7,  [1] = 6,	 [3] = 7,  [6] = 6,  [7] = 1,
				    [15] = 2, [24] = 16, [27] = 8, [32] = 20 };
	u64 family = 0;

	decoder_lookup(decoder, "ifi_family", &family);
	if (place->bytes.size <= HARDWARE_ADDRESS_MAX && family < ARRAY_SIZE(sizes) &&
	    sizes[family])
		emit_address_in_bytes(decoder, &nla_hardware_address, place, sizes[family]);
	else
		decode_type(decoder, &nla_hardware_address, place);
}

static const struct type link_address = { .kind = TYPE_BY_SYNTAX,
					  .target = &nla_hardware_address,
					  .other = CUSTOM(decode_shortened_address, .max = 0) };

static const struct names link_attributes;
static const struct names properties = NAMES(CASE(K_IFLA_ALT_IFNAME, &nla_string));

static const struct names protocol_infos =
	NAMES(CASE(K_AF_BRIDGE, ATTRIBUTES(bridge_port_attributes)),
	      CASE(K_AF_INET6, ATTRIBUTES(ipv6_link_attributes)));

static const struct names link_attributes = NAMES(
	NAME(IFLA_, UNSPEC), NAME_WITH(IFLA_, ADDRESS, &link_address),
	NAME_WITH(IFLA_, BROADCAST, &link_address), NAME_WITH(IFLA_, IFNAME, &nla_string),
	NAME_WITH(IFLA_, MTU, &nla_u32), NAME_WITH(IFLA_, LINK, &nla_u32),
	NAME_WITH(IFLA_, QDISC, &nla_string),
	NAME_WITH(IFLA_, STATS, GROWING_FROM(92, &rtnl_link_stats)), NAME(IFLA_, COST),
	NAME(IFLA_, PRIORITY), NAME_WITH(IFLA_, MASTER, IN_STRACE(INTERFACE_INDEX, &nla_u32)),
	NAME(IFLA_, WIRELESS),
	NAME_WITH(IFLA_, PROTINFO, SWITCH("ifi_family", protocol_infos, &nla_bytes)),
	NAME_WITH(IFLA_, TXQLEN, &nla_u32),
	NAME_WITH(IFLA_, MAP, GROWING_FROM(28, &rtnl_link_ifmap)),
	NAME_WITH(IFLA_, WEIGHT, &nla_u32),
	NAME_WITH(IFLA_, OPERSTATE, IN_STRACE(ENUM_OF_WIDTH(1, operational_states), &nla_u8)),
	NAME_WITH(IFLA_, LINKMODE, IN_STRACE(ENUM_OF_WIDTH(1, link_modes), &nla_u8)),
	NAME_WITH(IFLA_, LINKINFO, ATTRIBUTES(link_info_attributes)),
	NAME_WITH(IFLA_, NET_NS_PID, &nla_u32), NAME_WITH(IFLA_, IFALIAS, &nla_string),
	NAME_WITH(IFLA_, NUM_VF, &nla_u32),
	NAME_WITH(IFLA_, VFINFO_LIST, ATTRIBUTES(virtual_function_list)),
	NAME_WITH(IFLA_, STATS64, LINK_STATISTICS_64),
	NAME_WITH(IFLA_, VF_PORTS, ATTRIBUTES(virtual_port_list)),
	NAME_WITH(IFLA_, PORT_SELF, ATTRIBUTES(virtual_port_attributes)),
	NAME_WITH(IFLA_, AF_SPEC,
		  IF_EQUAL("ifi_family", K_AF_BRIDGE, ATTRIBUTES(bridge_family_attributes),
			   ATTRIBUTES_NAMED_BY(address_families, link_families))),
	NAME_WITH(IFLA_, GROUP, &nla_u32), NAME_WITH(IFLA_, NET_NS_FD, &nla_s32),
	NAME_WITH(IFLA_, EXT_MASK, AT_MOST_BYTES(8, FLAGS(dump_filters))),
	NAME_WITH(IFLA_, PROMISCUITY, &nla_u32), NAME_WITH(IFLA_, NUM_TX_QUEUES, &nla_u32),
	NAME_WITH(IFLA_, NUM_RX_QUEUES, &nla_u32), NAME_WITH(IFLA_, CARRIER, &nla_u8),
	NAME(IFLA_, PHYS_PORT_ID), NAME_WITH(IFLA_, CARRIER_CHANGES, &nla_u32),
	NAME(IFLA_, PHYS_SWITCH_ID), NAME_WITH(IFLA_, LINK_NETNSID, &nla_s32),
	NAME_WITH(IFLA_, PHYS_PORT_NAME, &nla_string), NAME_WITH(IFLA_, PROTO_DOWN, &nla_u8),
	NAME_WITH(IFLA_, GSO_MAX_SEGS, &nla_u32), NAME_WITH(IFLA_, GSO_MAX_SIZE, &nla_u32),
	NAME(IFLA_, PAD), NAME_WITH(IFLA_, XDP, ATTRIBUTES(xdp_attributes)),
	NAME_WITH(IFLA_, EVENT, ENUM(events)), NAME_WITH(IFLA_, NEW_NETNSID, &nla_s32),
	NAME_WITH(IFLA_, IF_NETNSID, &nla_s32), NAME_WITH(IFLA_, CARRIER_UP_COUNT, &nla_u32),
	NAME_WITH(IFLA_, CARRIER_DOWN_COUNT, &nla_u32),
	NAME_WITH(IFLA_, NEW_IFINDEX, IN_STRACE(&nla_u32, INTERFACE_INDEX)),
	NAME_WITH(IFLA_, MIN_MTU, &nla_u32), NAME_WITH(IFLA_, MAX_MTU, &nla_u32),
	NAME_WITH(IFLA_, PROP_LIST, ATTRIBUTES_NAMED_BY(link_attributes, properties)),
	NAME_WITH(IFLA_, ALT_IFNAME, &nla_string), NAME_WITH(IFLA_, PERM_ADDRESS, &link_address),
	NAME_WITH(IFLA_, PROTO_DOWN_REASON, ATTRIBUTES(down_reason_attributes)),
	NAME_WITH(IFLA_, PARENT_DEV_NAME, &nla_string),
	NAME_WITH(IFLA_, PARENT_DEV_BUS_NAME, &nla_string),
	NAME_WITH(IFLA_, GRO_MAX_SIZE, &nla_u32), NAME_WITH(IFLA_, TSO_MAX_SIZE, &nla_u32),
	NAME_WITH(IFLA_, TSO_MAX_SEGS, &nla_u32), NAME_WITH(IFLA_, ALLMULTI, &nla_u32),
	NAME_WITH(IFLA_, DEVLINK_PORT, IN_STRACE(ATTRIBUTES(devlink_attributes), &nla_u32)),
	NAME_WITH(IFLA_, GSO_IPV4_MAX_SIZE, &nla_u32),
	NAME_WITH(IFLA_, GRO_IPV4_MAX_SIZE, &nla_u32),
	NAME_WITH(IFLA_, DPLL_PIN, BEYOND_STRACE(ATTRIBUTES(clock_pin_attributes))),
	NAME_WITH(IFLA_, MAX_PACING_OFFLOAD_HORIZON, IN_STRACE(&nla_uint, &nla_u64)),
	NAME_WITH(IFLA_, NETNS_IMMUTABLE, &nla_u8), NAME_WITH(IFLA_, HEADROOM, &nla_u16),
	NAME_WITH(IFLA_, TAILROOM, &nla_u16));

const struct type link_body = MESSAGE_BODY(&ifinfomsg, ATTRIBUTES(link_attributes));
