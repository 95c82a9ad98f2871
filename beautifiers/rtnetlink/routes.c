/* Routes, next hops, and the rules that choose a table of routes. */
#include "common/reserved.h"
#include "nesting.h"
#include "net/socket.h"
#include "rtnetlink/rtnetlink.h"

/*
 * Constants from: linux/rtnetlink.h linux/ip.h linux/lwtunnel.h linux/mpls.h linux/mpls_iptunnel.h
 * linux/nexthop.h linux/fib_rules.h linux/icmpv6.h libc:sys/socket.h
 */
#include "constants/routes.h"

#define HOP_SIZE 8

const struct names route_scopes = { NAME_ENTRIES(NAME(RT_SCOPE_, UNIVERSE), NAME(RT_SCOPE_, SITE),
						 NAME(RT_SCOPE_, LINK), NAME(RT_SCOPE_, HOST),
						 NAME(RT_SCOPE_, NOWHERE)),
				    .unknown = "" };
const struct names route_types = NAMES(
	NAME(RTN_, UNSPEC), NAME(RTN_, UNICAST), NAME(RTN_, LOCAL), NAME(RTN_, BROADCAST),
	NAME(RTN_, ANYCAST), NAME(RTN_, MULTICAST), NAME(RTN_, BLACKHOLE), NAME(RTN_, UNREACHABLE),
	NAME(RTN_, PROHIBIT), NAME(RTN_, THROW), NAME(RTN_, NAT), NAME(RTN_, XRESOLVE));
const struct names route_protocols = NAMES(
	NAME(RTPROT_, UNSPEC), NAME(RTPROT_, REDIRECT), NAME(RTPROT_, KERNEL), NAME(RTPROT_, BOOT),
	NAME(RTPROT_, STATIC), NAME(RTPROT_, GATED), NAME(RTPROT_, RA), NAME(RTPROT_, MRT),
	NAME(RTPROT_, ZEBRA), NAME(RTPROT_, BIRD), NAME(RTPROT_, DNROUTED), NAME(RTPROT_, XORP),
	NAME(RTPROT_, NTK), NAME(RTPROT_, DHCP), NAME(RTPROT_, MROUTED), NAME(RTPROT_, KEEPALIVED),
	NAME(RTPROT_, BABEL), NAME(RTPROT_, OVN), NAME(RTPROT_, OPENR), NAME(RTPROT_, BGP),
	NAME(RTPROT_, ISIS), NAME(RTPROT_, OSPF), NAME(RTPROT_, RIP), NAME(RTPROT_, EIGRP));
static const struct names rule_tables =
	NAMES(NAME(RT_TABLE_, UNSPEC), NAME(RT_TABLE_, COMPAT), NAME(RT_TABLE_, DEFAULT),
	      NAME(RT_TABLE_, MAIN), NAME(RT_TABLE_, LOCAL));
static const struct names tables = { .more = &rule_tables, .unknown = "" };
static const struct names service_types = NAMES(NAME(IPTOS_, LOWDELAY), NAME(IPTOS_, THROUGHPUT),
						NAME(IPTOS_, RELIABILITY), NAME(IPTOS_, MINCOST));
static const struct names hop_flags =
	NAMES(NAME(RTNH_F_, DEAD), NAME(RTNH_F_, PERVASIVE), NAME(RTNH_F_, ONLINK),
	      NAME(RTNH_F_, OFFLOAD), NAME(RTNH_F_, LINKDOWN), NAME(RTNH_F_, UNRESOLVED),
	      NAME(RTNH_F_, TRAP));

/* People number their own tables, and in decimal. */
#define TABLE(bytes, names_in_strace) \
	IN_STRACE(INTEGER(bytes, show_enum_or_decimal, .names = &tables), \
		  ENUM_OF_WIDTH(bytes, names_in_strace))

static void show_label(struct decoder *decoder, UNUSED const struct type *type, u64 entry)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "label");
	emit_number(decoder, VALUE_UNSIGNED,
		    (entry & K_MPLS_LS_LABEL_MASK) >> K_MPLS_LS_LABEL_SHIFT);
	emit_label(decoder, "tc");
	emit_number(decoder, VALUE_UNSIGNED, (entry & K_MPLS_LS_TC_MASK) >> K_MPLS_LS_TC_SHIFT);
	emit_label(decoder, "bottom");
	emit_number(decoder, VALUE_UNSIGNED, (entry & K_MPLS_LS_S_MASK) >> K_MPLS_LS_S_SHIFT);
	emit_label(decoder, "ttl");
	emit_number(decoder, VALUE_UNSIGNED, entry & K_MPLS_LS_TTL_MASK);
	emit_close(decoder);
}

#define LABELS EACH(INTEGER(4, show_label, .traits = TRAIT_BIG_ENDIAN))

const struct names addresses_by_family = NAMES(
	CASE(K_AF_INET, &nla_in_addr), CASE(K_AF_INET6, &nla_in6_addr),
	CASE(K_AF_BRIDGE, BEYOND_STRACE(&nla_ip_address)), CASE(K_AF_MPLS, BEYOND_STRACE(LABELS)),
	CASE(K_RTNL_FAMILY_IPMR, BEYOND_STRACE(&nla_in_addr)),
	CASE(K_RTNL_FAMILY_IP6MR, BEYOND_STRACE(&nla_in6_addr)));

static const struct names mpls_tunnel =
	NAMES(NAME_WITH(MPLS_IPTUNNEL_, DST, LABELS), NAME_WITH(MPLS_IPTUNNEL_, TTL, &nla_u8));
static const struct names ip_tunnel = NAMES(
	NAME_WITH(LWTUNNEL_IP_, ID, &nla_be64), NAME_WITH(LWTUNNEL_IP_, DST, &nla_in_addr),
	NAME_WITH(LWTUNNEL_IP_, SRC, &nla_in_addr), NAME_WITH(LWTUNNEL_IP_, TTL, &nla_u8),
	NAME_WITH(LWTUNNEL_IP_, TOS, &nla_x8), NAME_WITH(LWTUNNEL_IP_, FLAGS, BIG_ENDIAN_HEX(2)),
	NAME(LWTUNNEL_IP_, PAD), NAME(LWTUNNEL_IP_, OPTS));
static const struct names ip6_tunnel = NAMES(
	NAME_WITH(LWTUNNEL_IP6_, ID, &nla_be64), NAME_WITH(LWTUNNEL_IP6_, DST, &nla_in6_addr),
	NAME_WITH(LWTUNNEL_IP6_, SRC, &nla_in6_addr), NAME_WITH(LWTUNNEL_IP6_, HOPLIMIT, &nla_u8),
	NAME_WITH(LWTUNNEL_IP6_, TC, &nla_x8), NAME_WITH(LWTUNNEL_IP6_, FLAGS, BIG_ENDIAN_HEX(2)),
	NAME(LWTUNNEL_IP6_, PAD), NAME(LWTUNNEL_IP6_, OPTS));
static const struct names bpf_program =
	NAMES(NAME_WITH(LWT_BPF_PROG_, FD, &nla_s32), NAME_WITH(LWT_BPF_PROG_, NAME, &nla_string));
static const struct names bpf_tunnel = NAMES(NAME_WITH(LWT_BPF_, IN, ATTRIBUTES(bpf_program)),
					     NAME_WITH(LWT_BPF_, OUT, ATTRIBUTES(bpf_program)),
					     NAME_WITH(LWT_BPF_, XMIT, ATTRIBUTES(bpf_program)),
					     NAME_WITH(LWT_BPF_, XMIT_HEADROOM, &nla_u32));
static const struct names xfrm_tunnel =
	NAMES(NAME_WITH(LWT_XFRM_, IF_ID, &nla_u32), NAME_WITH(LWT_XFRM_, LINK, &nla_u32));
static const struct names encapsulations = NAMES(
	NAME(LWTUNNEL_ENCAP_, NONE), NAME_WITH(LWTUNNEL_ENCAP_, MPLS, ATTRIBUTES(mpls_tunnel)),
	NAME_WITH(LWTUNNEL_ENCAP_, IP, ATTRIBUTES(ip_tunnel)), NAME(LWTUNNEL_ENCAP_, ILA),
	NAME_WITH(LWTUNNEL_ENCAP_, IP6, ATTRIBUTES(ip6_tunnel)), NAME(LWTUNNEL_ENCAP_, SEG6),
	NAME_WITH(LWTUNNEL_ENCAP_, BPF, ATTRIBUTES(bpf_tunnel)), NAME(LWTUNNEL_ENCAP_, SEG6_LOCAL),
	NAME(LWTUNNEL_ENCAP_, RPL), NAME(LWTUNNEL_ENCAP_, IOAM6),
	NAME_WITH(LWTUNNEL_ENCAP_, XFRM, ATTRIBUTES(xfrm_tunnel)));

static const struct names features =
	NAMES(NAME(RTAX_FEATURE_, ECN), NAME(RTAX_FEATURE_, SACK), NAME(RTAX_FEATURE_, TIMESTAMP),
	      NAME(RTAX_FEATURE_, ALLFRAG), NAME(RTAX_FEATURE_, TCP_USEC_TS));
static const struct names metrics =
	NAMES(NAME(RTAX_, UNSPEC), NAME_WITH(RTAX_, LOCK, IN_STRACE(&nla_x32, &nla_u32)),
	      NAME_WITH(RTAX_, MTU, &nla_u32), NAME_WITH(RTAX_, WINDOW, &nla_u32),
	      NAME_WITH(RTAX_, RTT, &nla_u32), NAME_WITH(RTAX_, RTTVAR, &nla_u32),
	      NAME_WITH(RTAX_, SSTHRESH, &nla_u32), NAME_WITH(RTAX_, CWND, &nla_u32),
	      NAME_WITH(RTAX_, ADVMSS, &nla_u32), NAME_WITH(RTAX_, REORDERING, &nla_u32),
	      NAME_WITH(RTAX_, HOPLIMIT, &nla_u32), NAME_WITH(RTAX_, INITCWND, &nla_u32),
	      NAME_WITH(RTAX_, FEATURES, IN_STRACE(FLAGS(features), &nla_u32)),
	      NAME_WITH(RTAX_, RTO_MIN, &nla_u32), NAME_WITH(RTAX_, INITRWND, &nla_u32),
	      NAME_WITH(RTAX_, QUICKACK, &nla_u32), NAME_WITH(RTAX_, CC_ALGO, &nla_string),
	      NAME_WITH(RTAX_, FASTOPEN_NO_COOKIE, BEYOND_STRACE(&nla_u32)));
static const struct type rta_cacheinfo =
	KERNEL_STRUCT("rta_cacheinfo", { "rta_clntref", &nla_u32 }, { "rta_lastuse", &nla_u32 },
		      { "rta_expires", IN_STRACE(&nla_s32, &nla_u32) },
		      { "rta_error", IN_STRACE(&nla_s32, &nla_u32) }, { "rta_used", &nla_u32 },
		      { "rta_id", &nla_x32 }, { "rta_ts", &nla_u32 }, { "rta_tsage", &nla_u32 });
static const struct type rta_mfc_stats =
	KERNEL_STRUCT("rta_mfc_stats", { "mfcs_packets", &nla_u64 }, { "mfcs_bytes", &nla_u64 },
		      { "mfcs_wrong_if", &nla_u64 });
static const struct type rtnexthop = KERNEL_STRUCT(
	"rtnexthop", { "rtnh_len", &nla_u16 }, { "rtnh_flags", FLAGS_OF_WIDTH(1, hop_flags) },
	{ "rtnh_hops", &nla_u8 }, { "rtnh_ifindex", INTERFACE_INDEX });

static void decode_via(struct decoder *decoder, const struct type *type, const struct place *place)
{
	struct place address = place_slice(place, sizeof(u16), SIZE_MAX);

	emit_open_as(decoder, VALUE_STRUCT, &struct_with_ip_address);
	decode_members(decoder, type->target, place);
	if (address.bytes.size) {
		emit_label(decoder, "rtvia_addr");
		decode_after_header(decoder, type->target, place, type->other, &address);
	}
	emit_close(decoder);
}

static const struct type via = { .kind = TYPE_CUSTOM,
				 .decode = decode_via,
				 .length.max = sizeof(u16),
				 .target = STRUCT(
					 { "rtvia_family", ENUM_OF_WIDTH(2, address_families) }),
				 .other = OR_BYTES(ADDRESS_OF("rtvia_family")) };

/* strace goes on after a length that is too short for a hop, and does not remark on a bad one. */
static void decode_hops(struct decoder *decoder, const struct type *type, const struct place *place)
{
	bool is_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	struct place rest = *place;

	emit_open_as(decoder, VALUE_ARRAY, &netlink_list);
	while (rest.bytes.size >= HOP_SIZE && !emit_is_dropped(decoder)) {
		size_t length = view_number(rest.bytes, 0, sizeof(u16));
		size_t position = emit_position(decoder);
		struct place hop = place_slice(&rest, 0, length > HOP_SIZE ? length : HOP_SIZE);

		if (!is_strace && length != hop.bytes.size)
			break;
		decode_type(decoder, type->target, &hop);
		emit_idiom(decoder, position, &netlink_parts);
		rest = place_slice(&rest, length ? NETLINK_ALIGNED(length) : rest.bytes.size,
				   SIZE_MAX);
	}
	if (rest.bytes.size && is_strace) {
		decode_type(decoder, &nla_bytes, &rest);
	} else if (rest.bytes.size) {
		emit_open(decoder, VALUE_STRUCT);
		emit_label(decoder, "bad_length");
		decode_type(decoder, &nla_bytes, &rest);
		emit_close(decoder);
	}
	emit_close(decoder);
}

static const struct names route_attributes, all_route_attributes;

#define ROUTE_ATTRIBUTES IN_STRACE(ATTRIBUTES(all_route_attributes), ATTRIBUTES(route_attributes))
#define ROUTE_ADDRESS ADDRESS_OF("rtm_family")

static const struct type hops = { .kind = TYPE_CUSTOM,
				  .decode = decode_hops,
				  .target = BODY(&rtnexthop, ROUTE_ATTRIBUTES) };
static const struct names preferences =
	NAMES(NAME(ICMPV6_ROUTER_PREF_, MEDIUM), NAME(ICMPV6_ROUTER_PREF_, HIGH),
	      NAME(ICMPV6_ROUTER_PREF_, INVALID), NAME(ICMPV6_ROUTER_PREF_, LOW));
static const struct names deletion_reasons =
	NAMES(NAME(RT_DEL_REASON_, UNSPEC), NAME(RT_DEL_REASON_, EXPIRED),
	      NAME(RT_DEL_REASON_, RA_WITHDRAWN));
static const struct names route_attributes =
	NAMES(NAME(RTA_, UNSPEC), NAME_WITH(RTA_, DST, ROUTE_ADDRESS),
	      NAME_WITH(RTA_, SRC, ROUTE_ADDRESS), NAME_WITH(RTA_, IIF, INTERFACE_INDEX),
	      NAME_WITH(RTA_, OIF, INTERFACE_INDEX), NAME_WITH(RTA_, GATEWAY, ROUTE_ADDRESS),
	      NAME_WITH(RTA_, PRIORITY, &nla_u32), NAME_WITH(RTA_, PREFSRC, ROUTE_ADDRESS),
	      NAME_WITH(RTA_, METRICS, ATTRIBUTES(metrics)), NAME_WITH(RTA_, MULTIPATH, &hops),
	      NAME_WITH(RTA_, PROTOINFO, &nla_u32), NAME_WITH(RTA_, FLOW, &nla_u32),
	      NAME_WITH(RTA_, CACHEINFO, &rta_cacheinfo), NAME(RTA_, SESSION),
	      NAME_WITH(RTA_, MP_ALGO, &nla_u32), NAME_WITH(RTA_, TABLE, TABLE(4, tables)),
	      NAME_WITH(RTA_, MARK, &nla_u32), NAME_WITH(RTA_, MFC_STATS, &rta_mfc_stats),
	      NAME_WITH(RTA_, VIA, &via), NAME_WITH(RTA_, NEWDST, ROUTE_ADDRESS),
	      NAME_WITH(RTA_, PREF, IN_STRACE(ENUM_OF_WIDTH(1, preferences), &nla_u8)),
	      NAME_WITH(RTA_, ENCAP_TYPE, ENUM_OF_WIDTH(2, encapsulations)),
	      NAME_WITH(RTA_, ENCAP, BEYOND_STRACE(BY_SIBLING(K_RTA_ENCAP_TYPE, encapsulations))),
	      NAME_WITH(RTA_, EXPIRES, IN_STRACE(&nla_uint, &nla_u64)), NAME(RTA_, PAD),
	      NAME_WITH(RTA_, UID, &nla_u32), NAME_WITH(RTA_, TTL_PROPAGATE, &nla_u8),
	      NAME_WITH(RTA_, IP_PROTO, IN_STRACE(ENUM_OF_WIDTH(1, ip_protocols), &nla_u8)),
	      NAME_WITH(RTA_, SPORT, IN_STRACE(&nla_be16, &nla_u16)),
	      NAME_WITH(RTA_, DPORT, IN_STRACE(&nla_be16, &nla_u16)),
	      NAME_WITH(RTA_, NH_ID, &nla_u32), NAME_WITH(RTA_, FLOWLABEL, &nla_be32));
static const struct names all_route_attributes = NAMES_THEN(
	&route_attributes, NAME_WITH(RTA_, DEL_REASON, ANY_WIDTH(ENUM(deletion_reasons))));

static const struct names route_flags =
	NAMES(NAME(RTM_F_, NOTIFY), NAME(RTM_F_, CLONED), NAME(RTM_F_, EQUALIZE),
	      NAME(RTM_F_, PREFIX), NAME(RTM_F_, LOOKUP_TABLE), NAME(RTM_F_, FIB_MATCH),
	      NAME(RTM_F_, OFFLOAD), NAME(RTM_F_, TRAP), NAME(RTM_F_, OFFLOAD_FAILED));
/* A route with one hop has that hop's flags in its lowest byte. */
static const struct names route_and_hop_flags = NAMES_THEN(
	&route_flags, NAME(RTNH_F_, DEAD), NAME(RTNH_F_, PERVASIVE), NAME(RTNH_F_, ONLINK),
	NAME_AS("HOP_OFFLOAD", K_RTNH_F_OFFLOAD), NAME(RTNH_F_, LINKDOWN),
	NAME(RTNH_F_, UNRESOLVED), NAME_AS("HOP_TRAP", K_RTNH_F_TRAP));
static const struct type rtmsg = KERNEL_STRUCT(
	"rtmsg", { "rtm_family", FAMILY }, { "rtm_dst_len", &nla_u8 }, { "rtm_src_len", &nla_u8 },
	{ "rtm_tos", IN_STRACE(&nla_x8, FLAGS_OF_WIDTH(1, service_types)) },
	{ "rtm_table", TABLE(1, tables) }, { "rtm_protocol", ENUM_OF_WIDTH(1, route_protocols) },
	{ "rtm_scope", ENUM_OF_WIDTH(1, route_scopes) },
	{ "rtm_type", ENUM_OF_WIDTH(1, route_types) },
	{ "rtm_flags", IN_STRACE(FLAGS(route_and_hop_flags), FLAGS(route_flags)) });
const struct type route_body = MESSAGE_BODY(&rtmsg, ROUTE_ATTRIBUTES);

static const struct type nexthop_grp =
	KERNEL_STRUCT("nexthop_grp", { "id", &nla_u32 }, { "weight", &nla_u8 },
		      { "weight_high", &nla_u8 }, RESERVED("resvd2", 2));
static const struct names group_types =
	NAMES(NAME(NEXTHOP_GRP_TYPE_, MPATH), NAME(NEXTHOP_GRP_TYPE_, RES));
static const struct names resilient_group =
	NAMES(NAME(NHA_RES_GROUP_, PAD), NAME_WITH(NHA_RES_GROUP_, BUCKETS, &nla_u16),
	      NAME_WITH(NHA_RES_GROUP_, IDLE_TIMER, &nla_ticks),
	      NAME_WITH(NHA_RES_GROUP_, UNBALANCED_TIMER, &nla_ticks),
	      NAME_WITH(NHA_RES_GROUP_, UNBALANCED_TIME, &nla_ticks));
static const struct names bucket =
	NAMES(NAME(NHA_RES_BUCKET_, PAD), NAME_WITH(NHA_RES_BUCKET_, INDEX, &nla_u16),
	      NAME_WITH(NHA_RES_BUCKET_, IDLE_TIME, &nla_ticks),
	      NAME_WITH(NHA_RES_BUCKET_, NH_ID, &nla_u32));
static const struct names next_hop_attributes = NAMES(
	NAME(NHA_, UNSPEC), NAME_WITH(NHA_, ID, &nla_u32),
	NAME_WITH(NHA_, GROUP, EACH(&nexthop_grp)),
	NAME_WITH(NHA_, GROUP_TYPE, AT_MOST_BYTES(8, ENUM_OF_WIDTH(2, group_types))),
	NAME_WITH(NHA_, BLACKHOLE, IN_STRACE(&nla_flag, &nla_u32)),
	NAME_WITH(NHA_, OIF, INTERFACE_INDEX), NAME_WITH(NHA_, GATEWAY, ADDRESS_OF("nh_family")),
	NAME_WITH(NHA_, ENCAP_TYPE, ENUM_OF_WIDTH(2, encapsulations)),
	NAME_WITH(NHA_, ENCAP, BEYOND_STRACE(BY_SIBLING(K_NHA_ENCAP_TYPE, encapsulations))),
	NAME_WITH(NHA_, GROUPS, IN_STRACE(&nla_flag, &nla_u32)),
	NAME_WITH(NHA_, MASTER, INTERFACE_INDEX),
	NAME_WITH(NHA_, FDB, IN_STRACE(&nla_flag, &nla_u32)),
	NAME_WITH(NHA_, RES_GROUP, ATTRIBUTES(resilient_group)),
	NAME_WITH(NHA_, RES_BUCKET, ATTRIBUTES(bucket)));
/* The header defines these by a macro that only the kernel has. */
static const struct names operation_flags = NAMES(
	UNLISTED(NHA_OP_FLAG_, DUMP_STATS, 1U << 0), UNLISTED(NHA_OP_FLAG_, DUMP_HW_STATS, 1U << 1),
	UNLISTED(NHA_OP_FLAG_, RESP_GRP_RESVD_0, 1U << 31));
static const struct names member_counters =
	NAMES(NAME_WITH(NHA_GROUP_STATS_ENTRY_, ID, &nla_u32),
	      NAME_WITH(NHA_GROUP_STATS_ENTRY_, PACKETS, &nla_uint),
	      NAME_WITH(NHA_GROUP_STATS_ENTRY_, PACKETS_HW, &nla_uint));
static const struct names group_counters =
	NAMES(NAME_WITH(NHA_GROUP_STATS_, ENTRY, ATTRIBUTES(member_counters)));
static const struct names all_next_hop_attributes =
	NAMES_THEN(&next_hop_attributes, NAME_WITH(NHA_, OP_FLAGS, FLAGS(operation_flags)),
		   NAME_WITH(NHA_, GROUP_STATS, ATTRIBUTES(group_counters)),
		   NAME_WITH(NHA_, HW_STATS_ENABLE, &nla_u32),
		   NAME_WITH(NHA_, HW_STATS_USED, &nla_u32), NAME_WITH(NHA_, DST_PORT, &nla_be16));
static const struct type nhmsg = KERNEL_STRUCT(
	"nhmsg", { "nh_family", FAMILY }, { "nh_scope", ENUM_OF_WIDTH(1, route_scopes) },
	{ "nh_protocol", ENUM_OF_WIDTH(1, route_protocols) }, RESERVED("resvd", 1),
	{ "nh_flags", FLAGS(hop_flags) });
const struct type next_hop_body = MESSAGE_BODY(
	&nhmsg, IN_STRACE(ATTRIBUTES(all_next_hop_attributes), ATTRIBUTES(next_hop_attributes)));

static const struct type fib_rule_uid_range =
	KERNEL_STRUCT("fib_rule_uid_range", { "start", &nla_u32 }, { "end", &nla_u32 });
static const struct type fib_rule_port_range =
	KERNEL_STRUCT("fib_rule_port_range", { "start", &nla_u16 }, { "end", &nla_u16 });
static const struct names rule_attributes =
	NAMES(NAME(FRA_, UNSPEC), NAME_WITH(FRA_, DST, ADDRESS_OF("family")),
	      NAME_WITH(FRA_, SRC, ADDRESS_OF("family")), NAME_WITH(FRA_, IIFNAME, &nla_string),
	      NAME_WITH(FRA_, GOTO, &nla_u32), NAME(FRA_, UNUSED2),
	      NAME_WITH(FRA_, PRIORITY, &nla_u32), NAME(FRA_, UNUSED3), NAME(FRA_, UNUSED4),
	      NAME(FRA_, UNUSED5), NAME_WITH(FRA_, FWMARK, IN_STRACE(&nla_x32, &nla_u32)),
	      NAME_WITH(FRA_, FLOW, &nla_u32), NAME_WITH(FRA_, TUN_ID, &nla_be64),
	      NAME_WITH(FRA_, SUPPRESS_IFGROUP, IN_STRACE(&nla_s32, &nla_u32)),
	      NAME_WITH(FRA_, SUPPRESS_PREFIXLEN, IN_STRACE(&nla_s32, &nla_u32)),
	      NAME_WITH(FRA_, TABLE, TABLE(4, tables)),
	      NAME_WITH(FRA_, FWMASK, IN_STRACE(&nla_x32, &nla_u32)),
	      NAME_WITH(FRA_, OIFNAME, &nla_string), NAME(FRA_, PAD),
	      NAME_WITH(FRA_, L3MDEV, &nla_u8), NAME_WITH(FRA_, UID_RANGE, &fib_rule_uid_range),
	      NAME_WITH(FRA_, PROTOCOL, ENUM_OF_WIDTH(1, route_protocols)),
	      NAME_WITH(FRA_, IP_PROTO, ANY_WIDTH(ENUM(ip_protocols))),
	      NAME_WITH(FRA_, SPORT_RANGE, &fib_rule_port_range),
	      NAME_WITH(FRA_, DPORT_RANGE, &fib_rule_port_range), NAME_WITH(FRA_, DSCP, &nla_u8),
	      NAME_WITH(FRA_, FLOWLABEL, &nla_be32), NAME_WITH(FRA_, FLOWLABEL_MASK, &nla_be32),
	      NAME_WITH(FRA_, SPORT_MASK, &nla_x16), NAME_WITH(FRA_, DPORT_MASK, &nla_x16),
	      NAME_WITH(FRA_, DSCP_MASK, &nla_x8));
static const struct names rule_actions =
	NAMES(NAME(FR_ACT_, UNSPEC), NAME(FR_ACT_, TO_TBL), NAME(FR_ACT_, GOTO), NAME(FR_ACT_, NOP),
	      NAME(FR_ACT_, RES3), NAME(FR_ACT_, RES4), NAME(FR_ACT_, BLACKHOLE),
	      NAME(FR_ACT_, UNREACHABLE), NAME(FR_ACT_, PROHIBIT));
static const struct names rule_flags = NAMES(
	NAME(FIB_RULE_, PERMANENT), NAME(FIB_RULE_, INVERT), NAME(FIB_RULE_, UNRESOLVED),
	NAME(FIB_RULE_, IIF_DETACHED), NAME(FIB_RULE_, OIF_DETACHED), NAME(FIB_RULE_, FIND_SADDR));
static const struct type fib_rule_hdr = KERNEL_STRUCT(
	"fib_rule_hdr", { "family", FAMILY }, { "dst_len", &nla_u8 }, { "src_len", &nla_u8 },
	{ "tos", IN_STRACE(&nla_x8, FLAGS_OF_WIDTH(1, service_types)) },
	{ "table", TABLE(1, rule_tables) }, PADDING(2),
	{ "action", ENUM_OF_WIDTH(1, rule_actions) }, { "flags", FLAGS(rule_flags) });
const struct type rule_body = MESSAGE_BODY(&fib_rule_hdr, ATTRIBUTES(rule_attributes));
