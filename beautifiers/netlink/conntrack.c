/* The connections that netfilter tracks, and those that it expects. */
#include "netlink/netfilter.h"

/*
 * Constants from: linux/netfilter/nfnetlink_conntrack.h linux/netfilter/nf_conntrack_common.h
 * linux/netfilter/nf_conntrack_tcp.h
 */
#include "constants/conntrack.h"

static const struct names addresses =
	NAMES(NAME_WITH(CTA_IP_, V4_SRC, &nla_in_addr), NAME_WITH(CTA_IP_, V4_DST, &nla_in_addr),
	      NAME_WITH(CTA_IP_, V6_SRC, &nla_in6_addr), NAME_WITH(CTA_IP_, V6_DST, &nla_in6_addr));
static const struct names transport = NAMES(
	NAME_WITH(CTA_PROTO_, NUM, &netfilter_ip_protocol),
	NAME_WITH(CTA_PROTO_, SRC_PORT, &nla_be16), NAME_WITH(CTA_PROTO_, DST_PORT, &nla_be16),
	NAME_WITH(CTA_PROTO_, ICMP_ID, &nla_be16), NAME_WITH(CTA_PROTO_, ICMP_TYPE, &nla_u8),
	NAME_WITH(CTA_PROTO_, ICMP_CODE, &nla_u8), NAME_WITH(CTA_PROTO_, ICMPV6_ID, &nla_be16),
	NAME_WITH(CTA_PROTO_, ICMPV6_TYPE, &nla_u8), NAME_WITH(CTA_PROTO_, ICMPV6_CODE, &nla_u8));
static const struct names tuple = NAMES(NAME_WITH(CTA_TUPLE_, IP, ATTRIBUTES(addresses)),
					NAME_WITH(CTA_TUPLE_, PROTO, ATTRIBUTES(transport)),
					NAME_WITH(CTA_TUPLE_, ZONE, &nla_be16));

const struct names conntrack_statuses = NAMES(
	NAME(IPS_, EXPECTED), NAME(IPS_, SEEN_REPLY), NAME(IPS_, ASSURED), NAME(IPS_, CONFIRMED),
	NAME(IPS_, SRC_NAT), NAME(IPS_, DST_NAT), NAME(IPS_, SEQ_ADJUST), NAME(IPS_, SRC_NAT_DONE),
	NAME(IPS_, DST_NAT_DONE), NAME(IPS_, DYING), NAME(IPS_, FIXED_TIMEOUT),
	NAME(IPS_, TEMPLATE), NAME(IPS_, UNTRACKED), NAME(IPS_, HELPER), NAME(IPS_, OFFLOAD),
	NAME(IPS_, HW_OFFLOAD));

static const struct names tcp_phases =
	NAMES(NAME(TCP_CONNTRACK_, NONE), NAME(TCP_CONNTRACK_, SYN_SENT),
	      NAME(TCP_CONNTRACK_, SYN_RECV), NAME(TCP_CONNTRACK_, ESTABLISHED),
	      NAME(TCP_CONNTRACK_, FIN_WAIT), NAME(TCP_CONNTRACK_, CLOSE_WAIT),
	      NAME(TCP_CONNTRACK_, LAST_ACK), NAME(TCP_CONNTRACK_, TIME_WAIT),
	      NAME(TCP_CONNTRACK_, CLOSE), NAME(TCP_CONNTRACK_, SYN_SENT2));
static const struct type tcp_flags =
	KERNEL_STRUCT("nf_ct_tcp_flags", { "flags", &nla_x8 }, { "mask", &nla_x8 });
static const struct names tcp =
	NAMES(NAME_WITH(CTA_PROTOINFO_TCP_, STATE, ENUM_OF_WIDTH(1, tcp_phases)),
	      NAME_WITH(CTA_PROTOINFO_TCP_, WSCALE_ORIGINAL, &nla_u8),
	      NAME_WITH(CTA_PROTOINFO_TCP_, WSCALE_REPLY, &nla_u8),
	      NAME_WITH(CTA_PROTOINFO_TCP_, FLAGS_ORIGINAL, &tcp_flags),
	      NAME_WITH(CTA_PROTOINFO_TCP_, FLAGS_REPLY, &tcp_flags));
static const struct names sctp =
	NAMES(NAME_WITH(CTA_PROTOINFO_SCTP_, STATE, &nla_u8),
	      NAME_WITH(CTA_PROTOINFO_SCTP_, VTAG_ORIGINAL, &netfilter_bits),
	      NAME_WITH(CTA_PROTOINFO_SCTP_, VTAG_REPLY, &netfilter_bits));
static const struct names protocol_states =
	NAMES(NAME_WITH(CTA_PROTOINFO_, TCP, ATTRIBUTES(tcp)), NAME(CTA_PROTOINFO_, DCCP),
	      NAME_WITH(CTA_PROTOINFO_, SCTP, ATTRIBUTES(sctp)));

static const struct names ports = NAMES(NAME_WITH(CTA_PROTONAT_, PORT_MIN, &nla_be16),
					NAME_WITH(CTA_PROTONAT_, PORT_MAX, &nla_be16));
static const struct names nat = NAMES(
	NAME_WITH(CTA_NAT_, V4_MINIP, &nla_in_addr), NAME_WITH(CTA_NAT_, V4_MAXIP, &nla_in_addr),
	NAME_WITH(CTA_NAT_, PROTO, ATTRIBUTES(ports)), NAME_WITH(CTA_NAT_, V6_MINIP, &nla_in6_addr),
	NAME_WITH(CTA_NAT_, V6_MAXIP, &nla_in6_addr));
static const struct names counters =
	NAMES(NAME_WITH(CTA_COUNTERS_, PACKETS, &nla_be64),
	      NAME_WITH(CTA_COUNTERS_, BYTES, &nla_be64), NAME(CTA_COUNTERS_, PAD));
static const struct names times =
	NAMES(NAME_WITH(CTA_TIMESTAMP_, START, &nla_be64),
	      NAME_WITH(CTA_TIMESTAMP_, STOP, &nla_be64), NAME(CTA_TIMESTAMP_, PAD));
static const struct names adjustment = NAMES(NAME_WITH(CTA_SEQADJ_, CORRECTION_POS, &nla_be32),
					     NAME_WITH(CTA_SEQADJ_, OFFSET_BEFORE, &nla_be32),
					     NAME_WITH(CTA_SEQADJ_, OFFSET_AFTER, &nla_be32));
static const struct names syn_proxy =
	NAMES(NAME_WITH(CTA_SYNPROXY_, ISN, &nla_be32), NAME_WITH(CTA_SYNPROXY_, ITS, &nla_be32),
	      NAME_WITH(CTA_SYNPROXY_, TSOFF, &nla_be32));
static const struct names helper =
	NAMES(NAME_WITH(CTA_HELP_, NAME, &nla_string), NAME(CTA_HELP_, INFO));
static const struct names context = NAMES(NAME_WITH(CTA_SECCTX_, NAME, &nla_string));
static const struct names filter = NAMES(NAME_WITH(CTA_FILTER_, ORIG_FLAGS, &nla_x32),
					 NAME_WITH(CTA_FILTER_, REPLY_FLAGS, &nla_x32));

const struct names conntrack_attributes = NAMES(
	NAME_WITH(CTA_, TUPLE_ORIG, ATTRIBUTES(tuple)),
	NAME_WITH(CTA_, TUPLE_REPLY, ATTRIBUTES(tuple)),
	NAME_WITH(CTA_, STATUS, NETFILTER_FLAGS(conntrack_statuses)),
	NAME_WITH(CTA_, PROTOINFO, ATTRIBUTES(protocol_states)),
	NAME_WITH(CTA_, HELP, ATTRIBUTES(helper)), NAME_WITH(CTA_, NAT_SRC, ATTRIBUTES(nat)),
	NAME_WITH(CTA_, TIMEOUT, &nla_be32), NAME_WITH(CTA_, MARK, &netfilter_bits),
	NAME_WITH(CTA_, COUNTERS_ORIG, ATTRIBUTES(counters)),
	NAME_WITH(CTA_, COUNTERS_REPLY, ATTRIBUTES(counters)), NAME_WITH(CTA_, USE, &nla_be32),
	NAME_WITH(CTA_, ID, &nla_be32), NAME_WITH(CTA_, NAT_DST, ATTRIBUTES(nat)),
	NAME_WITH(CTA_, TUPLE_MASTER, ATTRIBUTES(tuple)),
	NAME_WITH(CTA_, SEQ_ADJ_ORIG, ATTRIBUTES(adjustment)),
	NAME_WITH(CTA_, SEQ_ADJ_REPLY, ATTRIBUTES(adjustment)), NAME_WITH(CTA_, SECMARK, &nla_be32),
	NAME_WITH(CTA_, ZONE, &nla_be16), NAME_WITH(CTA_, SECCTX, ATTRIBUTES(context)),
	NAME_WITH(CTA_, TIMESTAMP, ATTRIBUTES(times)), NAME_WITH(CTA_, MARK_MASK, &netfilter_bits),
	NAME(CTA_, LABELS), NAME(CTA_, LABELS_MASK),
	NAME_WITH(CTA_, SYNPROXY, ATTRIBUTES(syn_proxy)),
	NAME_WITH(CTA_, FILTER, ATTRIBUTES(filter)),
	NAME_WITH(CTA_, STATUS_MASK, NETFILTER_FLAGS(conntrack_statuses)),
	NAME_WITH(CTA_, TIMESTAMP_EVENT, &nla_be64));

static const struct names cpu_counts =
	NAMES(NAME(CTA_STATS_, SEARCHED), NAME(CTA_STATS_, FOUND), NAME(CTA_STATS_, NEW),
	      NAME(CTA_STATS_, INVALID), NAME(CTA_STATS_, IGNORE), NAME(CTA_STATS_, DELETE),
	      NAME(CTA_STATS_, DELETE_LIST), NAME(CTA_STATS_, INSERT),
	      NAME(CTA_STATS_, INSERT_FAILED), NAME(CTA_STATS_, DROP), NAME(CTA_STATS_, EARLY_DROP),
	      NAME(CTA_STATS_, ERROR), NAME(CTA_STATS_, SEARCH_RESTART),
	      NAME(CTA_STATS_, CLASH_RESOLVE), NAME(CTA_STATS_, CHAIN_TOOLONG));
static const struct names global_counts =
	NAMES(NAME_WITH(CTA_STATS_GLOBAL_, ENTRIES, &nla_be32),
	      NAME_WITH(CTA_STATS_GLOBAL_, MAX_ENTRIES, &nla_be32));

const struct names conntrack_commands =
	NAMES(NAME_WITH(IPCTNL_MSG_CT_, NEW, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, DELETE, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET_CTRZERO, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET_DYING, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET_UNCONFIRMED, ATTRIBUTES(conntrack_attributes)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET_STATS_CPU, ATTRIBUTES_OR(cpu_counts, &nla_be32)),
	      NAME_WITH(IPCTNL_MSG_CT_, GET_STATS, ATTRIBUTES(global_counts)));

static const struct names expected_nat =
	NAMES(NAME_WITH(CTA_EXPECT_NAT_, DIR, &nla_be32),
	      NAME_WITH(CTA_EXPECT_NAT_, TUPLE, ATTRIBUTES(tuple)));
static const struct names expectation = NAMES(
	NAME_WITH(CTA_EXPECT_, MASTER, ATTRIBUTES(tuple)),
	NAME_WITH(CTA_EXPECT_, TUPLE, ATTRIBUTES(tuple)),
	NAME_WITH(CTA_EXPECT_, MASK, ATTRIBUTES(tuple)), NAME_WITH(CTA_EXPECT_, TIMEOUT, &nla_be32),
	NAME_WITH(CTA_EXPECT_, ID, &nla_be32), NAME_WITH(CTA_EXPECT_, HELP_NAME, &nla_string),
	NAME_WITH(CTA_EXPECT_, ZONE, &nla_be16), NAME_WITH(CTA_EXPECT_, FLAGS, &netfilter_bits),
	NAME_WITH(CTA_EXPECT_, CLASS, &nla_be32),
	NAME_WITH(CTA_EXPECT_, NAT, ATTRIBUTES(expected_nat)),
	NAME_WITH(CTA_EXPECT_, FN, &nla_string));
static const struct names expectation_counts = NAMES(NAME_WITH(CTA_STATS_EXP_, NEW, &nla_be32),
						     NAME_WITH(CTA_STATS_EXP_, CREATE, &nla_be32),
						     NAME_WITH(CTA_STATS_EXP_, DELETE, &nla_be32));

const struct names expectation_commands =
	NAMES(NAME_WITH(IPCTNL_MSG_EXP_, NEW, ATTRIBUTES(expectation)),
	      NAME_WITH(IPCTNL_MSG_EXP_, GET, ATTRIBUTES(expectation)),
	      NAME_WITH(IPCTNL_MSG_EXP_, DELETE, ATTRIBUTES(expectation)),
	      NAME_WITH(IPCTNL_MSG_EXP_, GET_STATS_CPU, ATTRIBUTES(expectation_counts)));
