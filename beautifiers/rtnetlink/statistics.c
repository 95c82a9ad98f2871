/* The counters of links. */
#include "common/reserved.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/if_link.h linux/if_bridge.h linux/if_bonding.h linux/mpls.h
 * libc:sys/socket.h */
#include "constants/statistics.h"

/* clang-format off */
#define TRAFFIC(type) \
	{ "rx_packets", type }, { "tx_packets", type }, { "rx_bytes", type }, { "tx_bytes", type }, \
	{ "rx_errors", type }, { "tx_errors", type }, { "rx_dropped", type }, { "tx_dropped", type }
#define MISHAPS(type) \
	{ "multicast", type }, { "collisions", type }, { "rx_length_errors", type }, \
	{ "rx_over_errors", type }, { "rx_crc_errors", type }, { "rx_frame_errors", type }, \
	{ "rx_fifo_errors", type }, { "rx_missed_errors", type }, { "tx_aborted_errors", type }, \
	{ "tx_carrier_errors", type }, { "tx_fifo_errors", type }, { "tx_heartbeat_errors", type }, \
	{ "tx_window_errors", type }, { "rx_compressed", type }, { "tx_compressed", type }, \
	{ "rx_nohandler", type }
/* clang-format on */

const struct type rtnl_link_stats =
	KERNEL_STRUCT("rtnl_link_stats", TRAFFIC(&nla_u32), MISHAPS(&nla_u32));
const struct type rtnl_link_stats64 =
	KERNEL_STRUCT("rtnl_link_stats64", TRAFFIC(&nla_u64), MISHAPS(&nla_u64),
		      { "rx_otherhost_dropped", &nla_u64 });
static const struct type rtnl_hw_stats64 =
	KERNEL_STRUCT("rtnl_hw_stats64", TRAFFIC(&nla_u64), { "multicast", &nla_u64 });
static const struct type mpls_link_stats =
	KERNEL_STRUCT("mpls_link_stats", TRAFFIC(&nla_u64), { "rx_noroute", &nla_u64 });

static const struct names directions = NAMES(NAME(BR_MCAST_DIR_, RX), NAME(BR_MCAST_DIR_, TX));
static const struct type both_ways = { .kind = TYPE_CUSTOM,
				       .decode = decode_indexed,
				       .names = &directions,
				       .target = &nla_u64,
				       .length.max = 2 * sizeof(u64) };
static const struct type br_mcast_stats = KERNEL_STRUCT(
	"br_mcast_stats", { "igmp_v1queries", &both_ways }, { "igmp_v2queries", &both_ways },
	{ "igmp_v3queries", &both_ways }, { "igmp_leaves", &both_ways },
	{ "igmp_v1reports", &both_ways }, { "igmp_v2reports", &both_ways },
	{ "igmp_v3reports", &both_ways }, { "igmp_parse_errors", &nla_u64 },
	{ "mld_v1queries", &both_ways }, { "mld_v2queries", &both_ways },
	{ "mld_leaves", &both_ways }, { "mld_v1reports", &both_ways },
	{ "mld_v2reports", &both_ways }, { "mld_parse_errors", &nla_u64 },
	{ "mcast_bytes", &both_ways }, { "mcast_packets", &both_ways });
static const struct type bridge_vlan_xstats = KERNEL_STRUCT_AS(
	"bridge_vlan_xstats", "*, ?pad2", { "rx_bytes", &nla_u64 }, { "rx_packets", &nla_u64 },
	{ "tx_bytes", &nla_u64 }, { "tx_packets", &nla_u64 }, { "vid", &nla_u16 },
	{ "flags", FLAGS_OF_WIDTH(2, bridge_vlan_flags) }, { "pad2", ONLY_IN_STRACE(&nla_x32) });
static const struct type bridge_stp_xstats =
	KERNEL_STRUCT("bridge_stp_xstats", { "transition_blk", &nla_u64 },
		      { "transition_fwd", &nla_u64 }, { "rx_bpdu", &nla_u64 },
		      { "tx_bpdu", &nla_u64 }, { "rx_tcn", &nla_u64 }, { "tx_tcn", &nla_u64 });
static const struct names bridge_counters = NAMES(
	NAME(BRIDGE_XSTATS_, UNSPEC),
	NAME_WITH(BRIDGE_XSTATS_, VLAN, BODY(&bridge_vlan_xstats, NULL)),
	NAME_WITH(BRIDGE_XSTATS_, MCAST, BODY(&br_mcast_stats, NULL)), NAME(BRIDGE_XSTATS_, PAD),
	NAME_WITH(BRIDGE_XSTATS_, STP, BODY(&bridge_stp_xstats, NULL)));
static const struct names aggregation_counters =
	NAMES(NAME_WITH(BOND_3AD_STAT_, LACPDU_RX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, LACPDU_TX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, LACPDU_UNKNOWN_RX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, LACPDU_ILLEGAL_RX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, MARKER_RX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, MARKER_TX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, MARKER_RESP_RX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, MARKER_RESP_TX, &nla_u64),
	      NAME_WITH(BOND_3AD_STAT_, MARKER_UNKNOWN_RX, &nla_u64), NAME(BOND_3AD_STAT_, PAD));
static const struct names bond_counters = NAMES(
	NAME(BOND_XSTATS_, UNSPEC), NAME_WITH(BOND_XSTATS_, 3AD, ATTRIBUTES(aggregation_counters)));
static const struct names counters_by_kind =
	NAMES(NAME(LINK_XSTATS_TYPE_, UNSPEC),
	      NAME_WITH(LINK_XSTATS_TYPE_, BRIDGE, ATTRIBUTES(bridge_counters)),
	      NAME_WITH(LINK_XSTATS_TYPE_, BOND, ATTRIBUTES(bond_counters)));

static const struct names offload_state =
	NAMES(NAME_WITH(IFLA_OFFLOAD_XSTATS_HW_S_INFO_, REQUEST, &nla_u8),
	      NAME_WITH(IFLA_OFFLOAD_XSTATS_HW_S_INFO_, USED, &nla_u8));
static const struct names offload_states =
	NAMES(NAME_WITH(IFLA_OFFLOAD_XSTATS_, L3_STATS, ATTRIBUTES(offload_state)));
static const struct names offload_counters =
	NAMES(NAME(IFLA_OFFLOAD_XSTATS_, UNSPEC),
	      NAME_WITH(IFLA_OFFLOAD_XSTATS_, CPU_HIT, LINK_STATISTICS_64));
static const struct names all_offload_counters = NAMES_THEN(
	&offload_counters, NAME_WITH(IFLA_OFFLOAD_XSTATS_, HW_S_INFO, ATTRIBUTES(offload_states)),
	NAME_WITH(IFLA_OFFLOAD_XSTATS_, L3_STATS, &rtnl_hw_stats64));

static const struct names mpls_counters = NAMES(
	NAME(MPLS_STATS_, UNSPEC), NAME_WITH(MPLS_STATS_, LINK, BODY(&mpls_link_stats, NULL)));
static const struct names counters_by_family = NAMES(CASE(K_AF_MPLS, ATTRIBUTES(mpls_counters)));

static const struct names groups = NAMES(
	NAME(IFLA_STATS_, UNSPEC), NAME_WITH(IFLA_STATS_, LINK_64, LINK_STATISTICS_64),
	NAME_WITH(IFLA_STATS_, LINK_XSTATS, ATTRIBUTES(counters_by_kind)),
	NAME_WITH(IFLA_STATS_, LINK_XSTATS_SLAVE, ATTRIBUTES(counters_by_kind)),
	NAME_WITH(IFLA_STATS_, LINK_OFFLOAD_XSTATS,
		  IN_STRACE(ATTRIBUTES(all_offload_counters), ATTRIBUTES(offload_counters))),
	NAME_WITH(IFLA_STATS_, AF_SPEC, ATTRIBUTES_NAMED_BY(address_families, counters_by_family)));
static const struct names group_bits =
	NAMES(BIT_NAME(IFLA_STATS_, UNSPEC), BIT_NAME(IFLA_STATS_, LINK_64),
	      BIT_NAME(IFLA_STATS_, LINK_XSTATS), BIT_NAME(IFLA_STATS_, LINK_XSTATS_SLAVE),
	      BIT_NAME(IFLA_STATS_, LINK_OFFLOAD_XSTATS), BIT_NAME(IFLA_STATS_, AF_SPEC));
static const struct type if_stats_msg = KERNEL_STRUCT(
	"if_stats_msg", { "family", FAMILY }, RESERVED("pad1", 1), RESERVED("pad2", 2),
	{ "ifindex", INTERFACE_INDEX }, { "filter_mask", FLAGS(group_bits) });
const struct type link_statistics_body = MESSAGE_BODY(&if_stats_msg, ATTRIBUTES(groups));

static const struct names group_filters =
	NAMES(NAME_WITH(IFLA_STATS_, LINK_OFFLOAD_XSTATS, &nla_x32));
static const struct names request_attributes =
	NAMES(NAME_WITH(IFLA_STATS_, GET_FILTERS, ATTRIBUTES(group_filters)),
	      NAME_WITH(IFLA_STATS_, SET_OFFLOAD_XSTATS_L3_STATS, &nla_u8));
const struct type statistics_request_body =
	MESSAGE_BODY(&if_stats_msg, IN_STRACE(ATTRIBUTES(request_attributes), ATTRIBUTES(groups)));
