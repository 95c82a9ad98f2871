/* The options of each kind of filter. strace shows them as bytes. */
#include "net/filter.h"
#include "net/socket.h"
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/pkt_cls.h */
#include "constants/filters.h"

#define POLICE ATTRIBUTES(police_attributes)

static const struct names offload_flags = NAMES(
	NAME(TCA_CLS_FLAGS_, SKIP_HW), NAME(TCA_CLS_FLAGS_, SKIP_SW), NAME(TCA_CLS_FLAGS_, IN_HW),
	NAME(TCA_CLS_FLAGS_, NOT_IN_HW), NAME(TCA_CLS_FLAGS_, VERBOSE));

static const struct names selector_flags = NAMES(NAME(TC_U32_, TERMINAL), NAME(TC_U32_, OFFSET),
						 NAME(TC_U32_, VAROFFSET), NAME(TC_U32_, EAT));
static const struct type tc_u32_key =
	KERNEL_STRUCT("tc_u32_key", { "mask", BIG_ENDIAN_HEX(4) }, { "val", BIG_ENDIAN_HEX(4) },
		      { "off", &nla_s32 }, { "offmask", &nla_s32 });
static const struct type tc_u32_sel = KERNEL_STRUCT(
	"tc_u32_sel", { "flags", FLAGS_OF_WIDTH(1, selector_flags) }, { "offshift", &nla_u8 },
	{ "nkeys", &nla_u8 }, { "offmask", BIG_ENDIAN_HEX(2) }, { "off", &nla_u16 },
	{ "offoff", &nla_s16 }, { "hoff", &nla_s16 }, { "hmask", BIG_ENDIAN_HEX(4) });
static const struct type tc_u32_mark = KERNEL_STRUCT("tc_u32_mark", { "val", &nla_x32 },
						     { "mask", &nla_x32 }, { "success", &nla_u32 });
static const struct names u32_filter =
	NAMES(NAME_WITH(TCA_U32_, CLASSID, &traffic_handle), NAME_WITH(TCA_U32_, HASH, &nla_x32),
	      NAME_WITH(TCA_U32_, LINK, &nla_x32), NAME_WITH(TCA_U32_, DIVISOR, &nla_u32),
	      NAME_WITH(TCA_U32_, SEL, BODY(&tc_u32_sel, EACH(&tc_u32_key))),
	      NAME_WITH(TCA_U32_, POLICE, POLICE), NAME_WITH(TCA_U32_, ACT, ACTIONS),
	      NAME_WITH(TCA_U32_, INDEV, &nla_string), NAME_WITH(TCA_U32_, PCNT, EACH(&nla_u64)),
	      NAME_WITH(TCA_U32_, MARK, &tc_u32_mark),
	      NAME_WITH(TCA_U32_, FLAGS, FLAGS(offload_flags)), NAME(TCA_U32_, PAD));

static const struct names bpf_flags = NAMES(NAME(TCA_BPF_FLAG_, ACT_DIRECT));
static const struct names bpf = NAMES(
	NAME_WITH(TCA_BPF_, ACT, ACTIONS), NAME_WITH(TCA_BPF_, POLICE, POLICE),
	NAME_WITH(TCA_BPF_, CLASSID, &traffic_handle), NAME_WITH(TCA_BPF_, OPS_LEN, &nla_u16),
	NAME_WITH(TCA_BPF_, OPS, EACH(&socket_instruction)), NAME_WITH(TCA_BPF_, FD, &nla_s32),
	NAME_WITH(TCA_BPF_, NAME, &nla_string), NAME_WITH(TCA_BPF_, FLAGS, FLAGS(bpf_flags)),
	NAME_WITH(TCA_BPF_, FLAGS_GEN, FLAGS(offload_flags)), NAME(TCA_BPF_, TAG),
	NAME_WITH(TCA_BPF_, ID, &nla_u32));
static const struct names matchall = NAMES(
	NAME_WITH(TCA_MATCHALL_, CLASSID, &traffic_handle), NAME_WITH(TCA_MATCHALL_, ACT, ACTIONS),
	NAME_WITH(TCA_MATCHALL_, FLAGS, FLAGS(offload_flags)),
	NAME_WITH(TCA_MATCHALL_, PCNT, &nla_u64), NAME(TCA_MATCHALL_, PAD));
static const struct names fw =
	NAMES(NAME_WITH(TCA_FW_, CLASSID, &traffic_handle), NAME_WITH(TCA_FW_, POLICE, POLICE),
	      NAME_WITH(TCA_FW_, INDEV, &nla_string), NAME_WITH(TCA_FW_, ACT, ACTIONS),
	      NAME_WITH(TCA_FW_, MASK, &nla_x32));
static const struct names basic =
	NAMES(NAME_WITH(TCA_BASIC_, CLASSID, &traffic_handle), NAME(TCA_BASIC_, EMATCHES),
	      NAME_WITH(TCA_BASIC_, ACT, ACTIONS), NAME_WITH(TCA_BASIC_, POLICE, POLICE),
	      NAME_WITH(TCA_BASIC_, PCNT, EACH(&nla_u64)), NAME(TCA_BASIC_, PAD));
static const struct names route = NAMES(
	NAME_WITH(TCA_ROUTE4_, CLASSID, &traffic_handle), NAME_WITH(TCA_ROUTE4_, TO, &nla_u32),
	NAME_WITH(TCA_ROUTE4_, FROM, &nla_u32), NAME_WITH(TCA_ROUTE4_, IIF, INTERFACE_INDEX),
	NAME_WITH(TCA_ROUTE4_, POLICE, POLICE), NAME_WITH(TCA_ROUTE4_, ACT, ACTIONS));
static const struct names cgroup =
	NAMES(NAME_WITH(TCA_CGROUP_, ACT, ACTIONS), NAME_WITH(TCA_CGROUP_, POLICE, POLICE),
	      NAME(TCA_CGROUP_, EMATCHES));

#define KEY(name, type) NAME_WITH(TCA_FLOWER_, KEY_##name, type)
#define MASKED(name, type) KEY(name, type), KEY(name##_MASK, type)

static const struct names flower = NAMES(
	NAME_WITH(TCA_FLOWER_, CLASSID, &traffic_handle),
	NAME_WITH(TCA_FLOWER_, INDEV, &nla_string), NAME_WITH(TCA_FLOWER_, ACT, ACTIONS),
	NAME_WITH(TCA_FLOWER_, FLAGS, FLAGS(offload_flags)),
	NAME_WITH(TCA_FLOWER_, IN_HW_COUNT, &nla_u32), NAME_WITH(TCA_FLOWER_, L2_MISS, &nla_u8),
	MASKED(ETH_DST, &nla_hardware_address), MASKED(ETH_SRC, &nla_hardware_address),
	MASKED(ARP_SHA, &nla_hardware_address), MASKED(ARP_THA, &nla_hardware_address),
	KEY(ETH_TYPE, &nla_ethernet_protocol), KEY(VLAN_ETH_TYPE, &nla_ethernet_protocol),
	KEY(CVLAN_ETH_TYPE, &nla_ethernet_protocol), KEY(IP_PROTO, ENUM_OF_WIDTH(1, ip_protocols)),
	MASKED(IPV4_SRC, &nla_in_addr), MASKED(IPV4_DST, &nla_in_addr),
	MASKED(ENC_IPV4_SRC, &nla_in_addr), MASKED(ENC_IPV4_DST, &nla_in_addr),
	MASKED(ARP_SIP, &nla_in_addr), MASKED(ARP_TIP, &nla_in_addr),
	MASKED(IPV6_SRC, &nla_in6_addr), MASKED(IPV6_DST, &nla_in6_addr),
	MASKED(ENC_IPV6_SRC, &nla_in6_addr), MASKED(ENC_IPV6_DST, &nla_in6_addr),
	MASKED(TCP_SRC, &nla_be16), MASKED(TCP_DST, &nla_be16), MASKED(UDP_SRC, &nla_be16),
	MASKED(UDP_DST, &nla_be16), MASKED(SCTP_SRC, &nla_be16), MASKED(SCTP_DST, &nla_be16),
	MASKED(ENC_UDP_SRC_PORT, &nla_be16), MASKED(ENC_UDP_DST_PORT, &nla_be16),
	KEY(PORT_SRC_MIN, &nla_be16), KEY(PORT_SRC_MAX, &nla_be16), KEY(PORT_DST_MIN, &nla_be16),
	KEY(PORT_DST_MAX, &nla_be16), KEY(PPPOE_SID, &nla_be16), KEY(PPP_PROTO, &nla_be16),
	KEY(VLAN_ID, &nla_u16), KEY(CVLAN_ID, &nla_u16), KEY(VLAN_PRIO, &nla_u8),
	KEY(CVLAN_PRIO, &nla_u8), KEY(NUM_OF_VLANS, &nla_u8), KEY(MPLS_TTL, &nla_u8),
	KEY(MPLS_BOS, &nla_u8), KEY(MPLS_TC, &nla_u8), KEY(MPLS_LABEL, &nla_u32),
	KEY(ENC_KEY_ID, &nla_be32), KEY(L2TPV3_SID, &nla_be32), MASKED(FLAGS, BIG_ENDIAN_HEX(4)),
	MASKED(ENC_FLAGS, BIG_ENDIAN_HEX(4)), MASKED(SPI, BIG_ENDIAN_HEX(4)),
	MASKED(TCP_FLAGS, BIG_ENDIAN_HEX(2)), MASKED(ICMPV4_CODE, &nla_u8),
	MASKED(ICMPV4_TYPE, &nla_u8), MASKED(ICMPV6_CODE, &nla_u8), MASKED(ICMPV6_TYPE, &nla_u8),
	MASKED(ARP_OP, &nla_u8), MASKED(IP_TTL, &nla_u8), MASKED(ENC_IP_TTL, &nla_u8),
	MASKED(IP_TOS, &nla_x8), MASKED(ENC_IP_TOS, &nla_x8), MASKED(CT_STATE, &nla_x16),
	MASKED(CT_ZONE, &nla_u16), MASKED(CT_MARK, &nla_x32), MASKED(HASH, &nla_x32),
	MASKED(CT_LABELS, NULL), MASKED(ENC_OPTS, NULL), KEY(MPLS_OPTS, NULL), KEY(CFM, NULL));

const struct names filter_kinds =
	NAMES(LISTED("u32", u32_filter), LISTED("bpf", bpf), LISTED("matchall", matchall),
	      LISTED("fw", fw), LISTED("basic", basic), LISTED("route", route),
	      LISTED("cgroup", cgroup), LISTED("flower", flower));
