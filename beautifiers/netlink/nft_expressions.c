/* The expressions of nftables' rules, and its stateful objects. */
#include "netlink/netfilter.h"

/*
 * Constants from: linux/netfilter/nf_tables.h linux/netfilter/nf_tables_compat.h
 * linux/netfilter/nf_nat.h
 */
#include "constants/nft_expressions.h"

static const struct names registers = NAMES(
	NAME(NFT_, REG_VERDICT), NAME(NFT_, REG_1), NAME(NFT_, REG_2), NAME(NFT_, REG_3),
	NAME(NFT_, REG_4), NAME(NFT_, REG32_00), NAME(NFT_, REG32_01), NAME(NFT_, REG32_02),
	NAME(NFT_, REG32_03), NAME(NFT_, REG32_04), NAME(NFT_, REG32_05), NAME(NFT_, REG32_06),
	NAME(NFT_, REG32_07), NAME(NFT_, REG32_08), NAME(NFT_, REG32_09), NAME(NFT_, REG32_10),
	NAME(NFT_, REG32_11), NAME(NFT_, REG32_12), NAME(NFT_, REG32_13), NAME(NFT_, REG32_14),
	NAME(NFT_, REG32_15));
static const struct type reg = { .kind = TYPE_INTEGER,
				 .width = 4,
				 .show = show_enum,
				 .names = &registers,
				 .traits = TRAIT_BIG_ENDIAN };

const struct names nft_verdict_attributes =
	NAMES(NAME_WITH(NFTA_VERDICT_, CODE, NETFILTER_ENUM(netfilter_verdicts)),
	      NAME_WITH(NFTA_VERDICT_, CHAIN, &nla_string),
	      NAME_WITH(NFTA_VERDICT_, CHAIN_ID, &nla_be32));
const struct names nft_data_attributes =
	NAMES(NAME(NFTA_DATA_, VALUE),
	      NAME_WITH(NFTA_DATA_, VERDICT, ATTRIBUTES(nft_verdict_attributes)));
static const struct type data = { .kind = TYPE_CUSTOM,
				  .decode = decode_attributes,
				  .names = &nft_data_attributes };

static const struct names immediate =
	NAMES(NAME_WITH(NFTA_IMMEDIATE_, DREG, &reg), NAME_WITH(NFTA_IMMEDIATE_, DATA, &data));

static const struct names bitwise_operations =
	NAMES(NAME(NFT_BITWISE_, MASK_XOR), NAME(NFT_BITWISE_, LSHIFT), NAME(NFT_BITWISE_, RSHIFT),
	      NAME(NFT_BITWISE_, AND), NAME(NFT_BITWISE_, OR), NAME(NFT_BITWISE_, XOR));
static const struct names bitwise =
	NAMES(NAME_WITH(NFTA_BITWISE_, SREG, &reg), NAME_WITH(NFTA_BITWISE_, DREG, &reg),
	      NAME_WITH(NFTA_BITWISE_, LEN, &nla_be32), NAME_WITH(NFTA_BITWISE_, MASK, &data),
	      NAME_WITH(NFTA_BITWISE_, XOR, &data),
	      NAME_WITH(NFTA_BITWISE_, OP, NETFILTER_ENUM(bitwise_operations)),
	      NAME_WITH(NFTA_BITWISE_, DATA, &data), NAME_WITH(NFTA_BITWISE_, SREG2, &reg));

static const struct names conversions =
	NAMES(NAME(NFT_BYTEORDER_, NTOH), NAME(NFT_BYTEORDER_, HTON));
static const struct names byte_order = NAMES(
	NAME_WITH(NFTA_BYTEORDER_, SREG, &reg), NAME_WITH(NFTA_BYTEORDER_, DREG, &reg),
	NAME_WITH(NFTA_BYTEORDER_, OP, NETFILTER_ENUM(conversions)),
	NAME_WITH(NFTA_BYTEORDER_, LEN, &nla_be32), NAME_WITH(NFTA_BYTEORDER_, SIZE, &nla_be32));

static const struct names comparisons =
	NAMES(NAME(NFT_CMP_, EQ), NAME(NFT_CMP_, NEQ), NAME(NFT_CMP_, LT), NAME(NFT_CMP_, LTE),
	      NAME(NFT_CMP_, GT), NAME(NFT_CMP_, GTE));
static const struct names comparison = NAMES(NAME_WITH(NFTA_CMP_, SREG, &reg),
					     NAME_WITH(NFTA_CMP_, OP, NETFILTER_ENUM(comparisons)),
					     NAME_WITH(NFTA_CMP_, DATA, &data));
static const struct names range_tests = NAMES(NAME(NFT_RANGE_, EQ), NAME(NFT_RANGE_, NEQ));
static const struct names range = NAMES(
	NAME_WITH(NFTA_RANGE_, SREG, &reg), NAME_WITH(NFTA_RANGE_, OP, NETFILTER_ENUM(range_tests)),
	NAME_WITH(NFTA_RANGE_, FROM_DATA, &data), NAME_WITH(NFTA_RANGE_, TO_DATA, &data));

static const struct names lookup_flags = NAMES(NAME(NFT_LOOKUP_F_, INV));
static const struct names lookup =
	NAMES(NAME_WITH(NFTA_LOOKUP_, SET, &nla_string), NAME_WITH(NFTA_LOOKUP_, SREG, &reg),
	      NAME_WITH(NFTA_LOOKUP_, DREG, &reg), NAME_WITH(NFTA_LOOKUP_, SET_ID, &nla_be32),
	      NAME_WITH(NFTA_LOOKUP_, FLAGS, NETFILTER_FLAGS(lookup_flags)));

static const struct names set_operations = NAMES(
	NAME(NFT_DYNSET_OP_, ADD), NAME(NFT_DYNSET_OP_, UPDATE), NAME(NFT_DYNSET_OP_, DELETE));
static const struct names dynamic_set_flags =
	NAMES(NAME(NFT_DYNSET_F_, INV), NAME(NFT_DYNSET_F_, EXPR));
static const struct names dynamic_set = NAMES(
	NAME_WITH(NFTA_DYNSET_, SET_NAME, &nla_string), NAME_WITH(NFTA_DYNSET_, SET_ID, &nla_be32),
	NAME_WITH(NFTA_DYNSET_, OP, NETFILTER_ENUM(set_operations)),
	NAME_WITH(NFTA_DYNSET_, SREG_KEY, &reg), NAME_WITH(NFTA_DYNSET_, SREG_DATA, &reg),
	NAME_WITH(NFTA_DYNSET_, TIMEOUT, &nla_be64),
	NAME_WITH(NFTA_DYNSET_, EXPR, ATTRIBUTES(nft_expression_attributes)),
	NAME(NFTA_DYNSET_, PAD), NAME_WITH(NFTA_DYNSET_, FLAGS, NETFILTER_FLAGS(dynamic_set_flags)),
	NAME_WITH(NFTA_DYNSET_, EXPRESSIONS, NUMBERED(ATTRIBUTES(nft_expression_attributes))));

static const struct names payload_bases =
	NAMES(NAME(NFT_PAYLOAD_, LL_HEADER), NAME(NFT_PAYLOAD_, NETWORK_HEADER),
	      NAME(NFT_PAYLOAD_, TRANSPORT_HEADER), NAME(NFT_PAYLOAD_, INNER_HEADER),
	      NAME(NFT_PAYLOAD_, TUN_HEADER));
static const struct names checksums =
	NAMES(NAME(NFT_PAYLOAD_CSUM_, NONE), NAME(NFT_PAYLOAD_CSUM_, INET),
	      NAME(NFT_PAYLOAD_CSUM_, SCTP));
static const struct names payload =
	NAMES(NAME_WITH(NFTA_PAYLOAD_, DREG, &reg),
	      NAME_WITH(NFTA_PAYLOAD_, BASE, NETFILTER_ENUM(payload_bases)),
	      NAME_WITH(NFTA_PAYLOAD_, OFFSET, &nla_be32), NAME_WITH(NFTA_PAYLOAD_, LEN, &nla_be32),
	      NAME_WITH(NFTA_PAYLOAD_, SREG, &reg),
	      NAME_WITH(NFTA_PAYLOAD_, CSUM_TYPE, NETFILTER_ENUM(checksums)),
	      NAME_WITH(NFTA_PAYLOAD_, CSUM_OFFSET, &nla_be32),
	      NAME_WITH(NFTA_PAYLOAD_, CSUM_FLAGS, &netfilter_bits));
static const struct names inner = NAMES(
	NAME_WITH(NFTA_INNER_, NUM, &nla_be32), NAME_WITH(NFTA_INNER_, TYPE, &nla_be32),
	NAME_WITH(NFTA_INNER_, FLAGS, &netfilter_bits), NAME_WITH(NFTA_INNER_, HDRSIZE, &nla_be32),
	NAME_WITH(NFTA_INNER_, EXPR, ATTRIBUTES(nft_expression_attributes)));

static const struct names header_kinds =
	NAMES(NAME(NFT_EXTHDR_OP_, IPV6), NAME(NFT_EXTHDR_OP_, TCPOPT), NAME(NFT_EXTHDR_OP_, IPV4),
	      NAME(NFT_EXTHDR_OP_, SCTP), NAME(NFT_EXTHDR_OP_, DCCP));
static const struct names extension_header =
	NAMES(NAME_WITH(NFTA_EXTHDR_, DREG, &reg), NAME_WITH(NFTA_EXTHDR_, TYPE, &nla_u8),
	      NAME_WITH(NFTA_EXTHDR_, OFFSET, &nla_be32), NAME_WITH(NFTA_EXTHDR_, LEN, &nla_be32),
	      NAME_WITH(NFTA_EXTHDR_, FLAGS, &netfilter_bits),
	      NAME_WITH(NFTA_EXTHDR_, OP, NETFILTER_ENUM(header_kinds)),
	      NAME_WITH(NFTA_EXTHDR_, SREG, &reg));

static const struct names meta_keys = NAMES(
	NAME(NFT_META_, LEN), NAME(NFT_META_, PROTOCOL), NAME(NFT_META_, PRIORITY),
	NAME(NFT_META_, MARK), NAME(NFT_META_, IIF), NAME(NFT_META_, OIF), NAME(NFT_META_, IIFNAME),
	NAME(NFT_META_, OIFNAME), NAME(NFT_META_, IFTYPE), NAME(NFT_META_, OIFTYPE),
	NAME(NFT_META_, SKUID), NAME(NFT_META_, SKGID), NAME(NFT_META_, NFTRACE),
	NAME(NFT_META_, RTCLASSID), NAME(NFT_META_, SECMARK), NAME(NFT_META_, NFPROTO),
	NAME(NFT_META_, L4PROTO), NAME(NFT_META_, BRI_IIFNAME), NAME(NFT_META_, BRI_OIFNAME),
	NAME(NFT_META_, PKTTYPE), NAME(NFT_META_, CPU), NAME(NFT_META_, IIFGROUP),
	NAME(NFT_META_, OIFGROUP), NAME(NFT_META_, CGROUP), NAME(NFT_META_, PRANDOM),
	NAME(NFT_META_, SECPATH), NAME(NFT_META_, IIFKIND), NAME(NFT_META_, OIFKIND),
	NAME(NFT_META_, BRI_IIFPVID), NAME(NFT_META_, BRI_IIFVPROTO), NAME(NFT_META_, TIME_NS),
	NAME(NFT_META_, TIME_DAY), NAME(NFT_META_, TIME_HOUR), NAME(NFT_META_, SDIF),
	NAME(NFT_META_, SDIFNAME), NAME(NFT_META_, BRI_BROUTE), NAME(NFT_META_, BRI_IIFHWADDR));
static const struct names meta = NAMES(NAME_WITH(NFTA_META_, DREG, &reg),
				       NAME_WITH(NFTA_META_, KEY, NETFILTER_ENUM(meta_keys)),
				       NAME_WITH(NFTA_META_, SREG, &reg));
static const struct names route_keys =
	NAMES(NAME(NFT_RT_, CLASSID), NAME(NFT_RT_, NEXTHOP4), NAME(NFT_RT_, NEXTHOP6),
	      NAME(NFT_RT_, TCPMSS), NAME(NFT_RT_, XFRM));
static const struct names route = NAMES(NAME_WITH(NFTA_RT_, DREG, &reg),
					NAME_WITH(NFTA_RT_, KEY, NETFILTER_ENUM(route_keys)));
static const struct names socket_keys =
	NAMES(NAME(NFT_SOCKET_, TRANSPARENT), NAME(NFT_SOCKET_, MARK), NAME(NFT_SOCKET_, WILDCARD),
	      NAME(NFT_SOCKET_, CGROUPV2));
static const struct names owning_socket =
	NAMES(NAME_WITH(NFTA_SOCKET_, KEY, NETFILTER_ENUM(socket_keys)),
	      NAME_WITH(NFTA_SOCKET_, DREG, &reg), NAME_WITH(NFTA_SOCKET_, LEVEL, &nla_be32));
static const struct names connection_keys = NAMES(
	NAME(NFT_CT_, STATE), NAME(NFT_CT_, DIRECTION), NAME(NFT_CT_, STATUS), NAME(NFT_CT_, MARK),
	NAME(NFT_CT_, SECMARK), NAME(NFT_CT_, EXPIRATION), NAME(NFT_CT_, HELPER),
	NAME(NFT_CT_, L3PROTOCOL), NAME(NFT_CT_, SRC), NAME(NFT_CT_, DST), NAME(NFT_CT_, PROTOCOL),
	NAME(NFT_CT_, PROTO_SRC), NAME(NFT_CT_, PROTO_DST), NAME(NFT_CT_, LABELS),
	NAME(NFT_CT_, PKTS), NAME(NFT_CT_, BYTES), NAME(NFT_CT_, AVGPKT), NAME(NFT_CT_, ZONE),
	NAME(NFT_CT_, EVENTMASK), NAME(NFT_CT_, SRC_IP), NAME(NFT_CT_, DST_IP),
	NAME(NFT_CT_, SRC_IP6), NAME(NFT_CT_, DST_IP6), NAME(NFT_CT_, ID));
static const struct names connection = NAMES(
	NAME_WITH(NFTA_CT_, DREG, &reg), NAME_WITH(NFTA_CT_, KEY, NETFILTER_ENUM(connection_keys)),
	NAME_WITH(NFTA_CT_, DIRECTION, &nla_u8), NAME_WITH(NFTA_CT_, SREG, &reg));
static const struct names fib_results =
	NAMES(NAME(NFT_FIB_RESULT_, UNSPEC), NAME(NFT_FIB_RESULT_, OIF),
	      NAME(NFT_FIB_RESULT_, OIFNAME), NAME(NFT_FIB_RESULT_, ADDRTYPE));
static const struct names fib_flags =
	NAMES(NAME(NFTA_FIB_F_, SADDR), NAME(NFTA_FIB_F_, DADDR), NAME(NFTA_FIB_F_, MARK),
	      NAME(NFTA_FIB_F_, IIF), NAME(NFTA_FIB_F_, OIF), NAME(NFTA_FIB_F_, PRESENT));
static const struct names fib = NAMES(NAME_WITH(NFTA_FIB_, DREG, &reg),
				      NAME_WITH(NFTA_FIB_, RESULT, NETFILTER_ENUM(fib_results)),
				      NAME_WITH(NFTA_FIB_, FLAGS, NETFILTER_FLAGS(fib_flags)));
static const struct names transform =
	NAMES(NAME_WITH(NFTA_XFRM_, DREG, &reg), NAME_WITH(NFTA_XFRM_, KEY, &nla_be32),
	      NAME_WITH(NFTA_XFRM_, DIR, &nla_u8), NAME_WITH(NFTA_XFRM_, SPNUM, &nla_be32));
static const struct names fingerprint =
	NAMES(NAME_WITH(NFTA_OSF_, DREG, &reg), NAME_WITH(NFTA_OSF_, TTL, &nla_u8),
	      NAME_WITH(NFTA_OSF_, FLAGS, &netfilter_bits));
static const struct names tunnel =
	NAMES(NAME_WITH(NFTA_TUNNEL_, KEY, &nla_be32), NAME_WITH(NFTA_TUNNEL_, DREG, &reg),
	      NAME_WITH(NFTA_TUNNEL_, MODE, &nla_be32));

static const struct names hash_types = NAMES(NAME(NFT_HASH_, JENKINS), NAME(NFT_HASH_, SYM));
static const struct names hash = NAMES(
	NAME_WITH(NFTA_HASH_, SREG, &reg), NAME_WITH(NFTA_HASH_, DREG, &reg),
	NAME_WITH(NFTA_HASH_, LEN, &nla_be32), NAME_WITH(NFTA_HASH_, MODULUS, &nla_be32),
	NAME_WITH(NFTA_HASH_, SEED, &netfilter_bits), NAME_WITH(NFTA_HASH_, OFFSET, &nla_be32),
	NAME_WITH(NFTA_HASH_, TYPE, NETFILTER_ENUM(hash_types)));
static const struct names generator_types =
	NAMES(NAME(NFT_NG_, INCREMENTAL), NAME(NFT_NG_, RANDOM));
static const struct names generator =
	NAMES(NAME_WITH(NFTA_NG_, DREG, &reg), NAME_WITH(NFTA_NG_, MODULUS, &nla_be32),
	      NAME_WITH(NFTA_NG_, TYPE, NETFILTER_ENUM(generator_types)),
	      NAME_WITH(NFTA_NG_, OFFSET, &nla_be32));

const struct names nft_counter_attributes =
	NAMES(NAME_WITH(NFTA_COUNTER_, BYTES, &nla_be64),
	      NAME_WITH(NFTA_COUNTER_, PACKETS, &nla_be64), NAME(NFTA_COUNTER_, PAD));
static const struct names limit_types = NAMES(NAME(NFT_LIMIT_, PKTS), NAME(NFT_LIMIT_, PKT_BYTES));
static const struct names limit =
	NAMES(NAME_WITH(NFTA_LIMIT_, RATE, &nla_be64), NAME_WITH(NFTA_LIMIT_, UNIT, &nla_be64),
	      NAME_WITH(NFTA_LIMIT_, BURST, &nla_be32),
	      NAME_WITH(NFTA_LIMIT_, TYPE, NETFILTER_ENUM(limit_types)),
	      NAME_WITH(NFTA_LIMIT_, FLAGS, &netfilter_bits), NAME(NFTA_LIMIT_, PAD));
static const struct names connection_limit =
	NAMES(NAME_WITH(NFTA_CONNLIMIT_, COUNT, &nla_be32),
	      NAME_WITH(NFTA_CONNLIMIT_, FLAGS, &netfilter_bits));
static const struct names quota_flags =
	NAMES(NAME(NFT_QUOTA_F_, INV), NAME(NFT_QUOTA_F_, DEPLETED));
static const struct names quota =
	NAMES(NAME_WITH(NFTA_QUOTA_, BYTES, &nla_be64),
	      NAME_WITH(NFTA_QUOTA_, FLAGS, NETFILTER_FLAGS(quota_flags)), NAME(NFTA_QUOTA_, PAD),
	      NAME_WITH(NFTA_QUOTA_, CONSUMED, &nla_be64));
static const struct names last_use =
	NAMES(NAME_WITH(NFTA_LAST_, SET, &nla_be32), NAME_WITH(NFTA_LAST_, MSECS, &nla_be64),
	      NAME(NFTA_LAST_, PAD));

static const struct names log_levels =
	NAMES(NAME(NFT_LOGLEVEL_, EMERG), NAME(NFT_LOGLEVEL_, ALERT), NAME(NFT_LOGLEVEL_, CRIT),
	      NAME(NFT_LOGLEVEL_, ERR), NAME(NFT_LOGLEVEL_, WARNING), NAME(NFT_LOGLEVEL_, NOTICE),
	      NAME(NFT_LOGLEVEL_, INFO), NAME(NFT_LOGLEVEL_, DEBUG), NAME(NFT_LOGLEVEL_, AUDIT));
static const struct names logging =
	NAMES(NAME_WITH(NFTA_LOG_, GROUP, &nla_be16), NAME_WITH(NFTA_LOG_, PREFIX, &nla_string),
	      NAME_WITH(NFTA_LOG_, SNAPLEN, &nla_be32), NAME_WITH(NFTA_LOG_, QTHRESHOLD, &nla_be16),
	      NAME_WITH(NFTA_LOG_, LEVEL, NETFILTER_ENUM(log_levels)),
	      NAME_WITH(NFTA_LOG_, FLAGS, &netfilter_bits));
static const struct names queue =
	NAMES(NAME_WITH(NFTA_QUEUE_, NUM, &nla_be16), NAME_WITH(NFTA_QUEUE_, TOTAL, &nla_be16),
	      NAME_WITH(NFTA_QUEUE_, FLAGS, &nla_be16), NAME_WITH(NFTA_QUEUE_, SREG_QNUM, &reg));
static const struct names rejections =
	NAMES(NAME(NFT_REJECT_, ICMP_UNREACH), NAME(NFT_REJECT_, TCP_RST),
	      NAME(NFT_REJECT_, ICMPX_UNREACH));
static const struct names reject = NAMES(NAME_WITH(NFTA_REJECT_, TYPE, NETFILTER_ENUM(rejections)),
					 NAME_WITH(NFTA_REJECT_, ICMP_CODE, &nla_u8));

static const struct names nat_types = NAMES(NAME(NFT_NAT_, SNAT), NAME(NFT_NAT_, DNAT));
static const struct names nat_flags =
	NAMES(NAME(NF_NAT_RANGE_, MAP_IPS), NAME(NF_NAT_RANGE_, PROTO_SPECIFIED),
	      NAME(NF_NAT_RANGE_, PROTO_RANDOM), NAME(NF_NAT_RANGE_, PERSISTENT),
	      NAME(NF_NAT_RANGE_, PROTO_RANDOM_FULLY), NAME(NF_NAT_RANGE_, PROTO_OFFSET),
	      NAME(NF_NAT_RANGE_, NETMAP));
static const struct names nat =
	NAMES(NAME_WITH(NFTA_NAT_, TYPE, NETFILTER_ENUM(nat_types)),
	      NAME_WITH(NFTA_NAT_, FAMILY, &netfilter_family),
	      NAME_WITH(NFTA_NAT_, REG_ADDR_MIN, &reg), NAME_WITH(NFTA_NAT_, REG_ADDR_MAX, &reg),
	      NAME_WITH(NFTA_NAT_, REG_PROTO_MIN, &reg), NAME_WITH(NFTA_NAT_, REG_PROTO_MAX, &reg),
	      NAME_WITH(NFTA_NAT_, FLAGS, NETFILTER_FLAGS(nat_flags)));
static const struct names masquerade = NAMES(
	NAME_WITH(NFTA_MASQ_, FLAGS, NETFILTER_FLAGS(nat_flags)),
	NAME_WITH(NFTA_MASQ_, REG_PROTO_MIN, &reg), NAME_WITH(NFTA_MASQ_, REG_PROTO_MAX, &reg));
static const struct names redirect = NAMES(
	NAME_WITH(NFTA_REDIR_, REG_PROTO_MIN, &reg), NAME_WITH(NFTA_REDIR_, REG_PROTO_MAX, &reg),
	NAME_WITH(NFTA_REDIR_, FLAGS, NETFILTER_FLAGS(nat_flags)));
static const struct names proxy =
	NAMES(NAME_WITH(NFTA_TPROXY_, FAMILY, &netfilter_family),
	      NAME_WITH(NFTA_TPROXY_, REG_ADDR, &reg), NAME_WITH(NFTA_TPROXY_, REG_PORT, &reg));
static const struct names syn_proxy =
	NAMES(NAME_WITH(NFTA_SYNPROXY_, MSS, &nla_be16), NAME_WITH(NFTA_SYNPROXY_, WSCALE, &nla_u8),
	      NAME_WITH(NFTA_SYNPROXY_, FLAGS, &netfilter_bits));
static const struct names duplicate =
	NAMES(NAME_WITH(NFTA_DUP_, SREG_ADDR, &reg), NAME_WITH(NFTA_DUP_, SREG_DEV, &reg));
static const struct names forward =
	NAMES(NAME_WITH(NFTA_FWD_, SREG_DEV, &reg), NAME_WITH(NFTA_FWD_, SREG_ADDR, &reg),
	      NAME_WITH(NFTA_FWD_, NFPROTO, &netfilter_family));
static const struct names offload = NAMES(NAME_WITH(NFTA_FLOW_, TABLE_NAME, &nla_string));

static const struct names helper =
	NAMES(NAME_WITH(NFTA_CT_HELPER_, NAME, &nla_string),
	      NAME_WITH(NFTA_CT_HELPER_, L3PROTO, &nla_be16),
	      NAME_WITH(NFTA_CT_HELPER_, L4PROTO, &netfilter_ip_protocol));
static const struct names timeouts =
	NAMES(NAME_WITH(NFTA_CT_TIMEOUT_, L3PROTO, &nla_be16),
	      NAME_WITH(NFTA_CT_TIMEOUT_, L4PROTO, &netfilter_ip_protocol),
	      NAME_WITH(NFTA_CT_TIMEOUT_, DATA, NUMBERED(&nla_be32)));
static const struct names security_mark = NAMES(NAME_WITH(NFTA_SECMARK_, CTX, &nla_string));
const struct names nft_object_types =
	NAMES(NAME(NFT_OBJECT_, UNSPEC), NAME(NFT_OBJECT_, COUNTER), NAME(NFT_OBJECT_, QUOTA),
	      NAME(NFT_OBJECT_, CT_HELPER), NAME(NFT_OBJECT_, LIMIT), NAME(NFT_OBJECT_, CONNLIMIT),
	      NAME(NFT_OBJECT_, TUNNEL), NAME(NFT_OBJECT_, CT_TIMEOUT), NAME(NFT_OBJECT_, SECMARK),
	      NAME(NFT_OBJECT_, CT_EXPECT), NAME(NFT_OBJECT_, SYNPROXY));

/* BY_SIBLING() reads the big-endian type in little-endian order. */
#define OBJECT(type, table) CASE(K_NFT_OBJECT_##type << 24, ATTRIBUTES(table))

const struct names nft_object_contents = NAMES(
	OBJECT(COUNTER, nft_counter_attributes), OBJECT(QUOTA, quota), OBJECT(CT_HELPER, helper),
	OBJECT(LIMIT, limit), OBJECT(CONNLIMIT, connection_limit), OBJECT(CT_TIMEOUT, timeouts),
	OBJECT(SECMARK, security_mark), OBJECT(SYNPROXY, syn_proxy));
static const struct names object_reference = NAMES(
	NAME_WITH(NFTA_OBJREF_, IMM_TYPE, NETFILTER_ENUM(nft_object_types)),
	NAME_WITH(NFTA_OBJREF_, IMM_NAME, &nla_string), NAME_WITH(NFTA_OBJREF_, SET_SREG, &reg),
	NAME_WITH(NFTA_OBJREF_, SET_NAME, &nla_string), NAME_WITH(NFTA_OBJREF_, SET_ID, &nla_be32));

/* Those of iptables. */
static const struct names match =
	NAMES(NAME_WITH(NFTA_MATCH_, NAME, &nla_string), NAME_WITH(NFTA_MATCH_, REV, &nla_be32),
	      NAME(NFTA_MATCH_, INFO));
static const struct names target =
	NAMES(NAME_WITH(NFTA_TARGET_, NAME, &nla_string), NAME_WITH(NFTA_TARGET_, REV, &nla_be32),
	      NAME(NFTA_TARGET_, INFO));

static const struct names kinds =
	NAMES(LISTED("immediate", immediate), LISTED("bitwise", bitwise),
	      LISTED("byteorder", byte_order), LISTED("cmp", comparison), LISTED("range", range),
	      LISTED("lookup", lookup), LISTED("dynset", dynamic_set), LISTED("payload", payload),
	      LISTED("inner", inner), LISTED("exthdr", extension_header), LISTED("meta", meta),
	      LISTED("rt", route), LISTED("socket", owning_socket), LISTED("ct", connection),
	      LISTED("fib", fib), LISTED("xfrm", transform), LISTED("osf", fingerprint),
	      LISTED("tunnel", tunnel), LISTED("hash", hash), LISTED("numgen", generator),
	      LISTED("counter", nft_counter_attributes), LISTED("limit", limit),
	      LISTED("connlimit", connection_limit), LISTED("quota", quota),
	      LISTED("last", last_use), LISTED("log", logging), LISTED("queue", queue),
	      LISTED("reject", reject), LISTED("nat", nat), LISTED("masq", masquerade),
	      LISTED("redir", redirect), LISTED("tproxy", proxy), LISTED("synproxy", syn_proxy),
	      LISTED("dup", duplicate), LISTED("fwd", forward), LISTED("flow_offload", offload),
	      LISTED("objref", object_reference), LISTED("match", match), LISTED("target", target));

const struct names nft_expression_attributes =
	NAMES(NAME_WITH(NFTA_EXPR_, NAME, &nla_string),
	      NAME_WITH(NFTA_EXPR_, DATA, BY_SIBLING(K_NFTA_EXPR_NAME, kinds)));
