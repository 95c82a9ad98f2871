/* The options of IPv4 and IPv6. */
#include "net/interface.h"
#include "net/network_address.h"
#include "net/sockaddr.h"
#include "net/socket.h"
#include "net/socket_values.h"
#include "net/sockopt.h"

/*
 * Constants from: linux/in.h linux/in6.h linux/netfilter_ipv4/ip_tables.h
 * linux/netfilter_ipv6/ip6_tables.h linux/netfilter_arp/arp_tables.h
 * linux/netfilter_bridge/ebtables.h
 */
#include "constants/sockopt_ip.h"

#define MULTICAST(name, type) NAME_AS_WITH("MCAST_" #name, K_MCAST_##name, type)

static const struct type group_req = KERNEL_STRUCT("group_req", { "gr_interface", INTERFACE_INDEX },
						   { "gr_group", &sockaddr_type });
static const struct type group_source_req =
	KERNEL_STRUCT("group_source_req", { "gsr_interface", INTERFACE_INDEX },
		      { "gsr_group", &sockaddr_type }, { "gsr_source", &sockaddr_type });

static const struct names multicast_options = NAMES(
	MULTICAST(JOIN_GROUP, SPELLED_IF_GIVEN(&group_req)),
	MULTICAST(LEAVE_GROUP, SPELLED_IF_GIVEN(&group_req)),
	MULTICAST(BLOCK_SOURCE, &group_source_req), MULTICAST(UNBLOCK_SOURCE, &group_source_req),
	MULTICAST(JOIN_SOURCE_GROUP, &group_source_req),
	MULTICAST(LEAVE_SOURCE_GROUP, &group_source_req), MULTICAST(MSFILTER, NULL));

/* Both versions number these alike. */
static const struct names mtu_discovery =
	NAMES(NAME(IP_PMTUDISC_, DONT), NAME(IP_PMTUDISC_, WANT), NAME(IP_PMTUDISC_, DO),
	      NAME(IP_PMTUDISC_, PROBE), NAME(IP_PMTUDISC_, INTERFACE), NAME(IP_PMTUDISC_, OMIT));

/* An ip_mreq is the same without its last member. */
static const struct type ip_mreqn = KERNEL_STRUCT_AS(
	"ip_mreqn", "imr_multiaddr, imr_interface=$imr_address", { "imr_multiaddr", &in_addr_type },
	{ "imr_address", &in_addr_type }, { "imr_ifindex", SIGNED_INTERFACE_INDEX });
static const struct type ip_mreq_source =
	KERNEL_STRUCT("ip_mreq_source", { "imr_multiaddr", &in_addr_type },
		      { "imr_interface", &in_addr_type }, { "imr_sourceaddr", &in_addr_type });

static void decode_interface(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	const struct type *form = place->bytes.size < 2 * sizeof(u32) ? &in_addr_type : &ip_mreqn;

	if (!decode_socket_value(decoder, form, place))
		emit_buffer(decoder, place->bytes, place->bytes.size);
}

static void write_port_range(struct strace_writer *writer, const struct value *range)
{
	u16 low = range->number, high = range->number >> 16;

	strace_plain(writer, range);
	if (range->number && (!high || low <= high) && strace_constants(writer) != CONSTANTS_RAW)
		strace_printf(writer, " /* %.0u..%.0u */", low, high);
}

#define IP_MEMBERSHIP SPELLED(&ip_mreqn, NULL, .given = FITS_IF_WHOLE, .size = 8)

const struct names ip_options = NAMES_THEN(
	&multicast_options, NAME_WITH(IP_, TOS, HEX(4)), NAME_WITH(IP_, TTL, INT),
	NAME_WITH(IP_, HDRINCL, INT), NAME(IP_, OPTIONS), NAME_WITH(IP_, ROUTER_ALERT, INT),
	NAME_WITH(IP_, RECVOPTS, INT), NAME_WITH(IP_, RETOPTS, INT), NAME_WITH(IP_, PKTINFO, INT),
	NAME(IP_, PKTOPTIONS), NAME_WITH(IP_, MTU_DISCOVER, ENUM(mtu_discovery)),
	NAME_WITH(IP_, RECVERR, INT), NAME_WITH(IP_, RECVTTL, INT), NAME_WITH(IP_, RECVTOS, INT),
	NAME_WITH(IP_, MTU, INT), NAME_WITH(IP_, FREEBIND, INT), NAME(IP_, IPSEC_POLICY),
	NAME(IP_, XFRM_POLICY), NAME_WITH(IP_, PASSSEC, INT), NAME_WITH(IP_, TRANSPARENT, INT),
	NAME_SPELLED_WITH("IP_ORIGDSTADDR", "RECVORIGDSTADDR", K_IP_RECVORIGDSTADDR, INT),
	NAME_WITH(IP_, MINTTL, INT), NAME_WITH(IP_, NODEFRAG, INT), NAME_WITH(IP_, CHECKSUM, INT),
	NAME_WITH(IP_, BIND_ADDRESS_NO_PORT, INT), NAME_WITH(IP_, RECVFRAGSIZE, INT),
	NAME_WITH(IP_, RECVERR_RFC4884, INT),
	NAME_WITH(IP_, MULTICAST_IF, CUSTOM(decode_interface, .max = 12)),
	NAME_WITH(IP_, MULTICAST_TTL, INT), NAME_WITH(IP_, MULTICAST_LOOP, INT),
	NAME_WITH(IP_, ADD_MEMBERSHIP, IP_MEMBERSHIP),
	NAME_WITH(IP_, DROP_MEMBERSHIP, IP_MEMBERSHIP),
	NAME_WITH(IP_, UNBLOCK_SOURCE, &ip_mreq_source),
	NAME_WITH(IP_, BLOCK_SOURCE, &ip_mreq_source),
	NAME_WITH(IP_, ADD_SOURCE_MEMBERSHIP, &ip_mreq_source),
	NAME_WITH(IP_, DROP_SOURCE_MEMBERSHIP, &ip_mreq_source), NAME(IP_, MSFILTER),
	NAME_WITH(IP_, MULTICAST_ALL, INT), NAME_WITH(IP_, UNICAST_IF, BIG_ENDIAN_UNSIGNED(4)),
	NAME_WITH(IP_, LOCAL_PORT_RANGE,
		  SPELLED(HEX(4), WRITTEN_BY(write_port_range, HEX(4)), FITS_EXACTLY_OR_BYTES,
			  FITS_EXACTLY_OR_BYTES, 0)),
	NAME_WITH(IP_, PROTOCOL,
		  SPELLED(ENUM(ip_protocols), NULL, .returned = FITS_EXACTLY_OR_BYTES)),
	NAME(, IPT_SO_SET_REPLACE), NAME(, IPT_SO_SET_ADD_COUNTERS), NAME(, ARPT_SO_SET_REPLACE),
	NAME(, ARPT_SO_SET_ADD_COUNTERS), NAME(, EBT_SO_SET_ENTRIES), NAME(, EBT_SO_SET_COUNTERS));

const struct names readable_ip_options = {
	NAME_ENTRIES(NAME(, IPT_SO_GET_INFO), NAME(, IPT_SO_GET_ENTRIES),
		     NAME(, IPT_SO_GET_REVISION_MATCH), NAME(, IPT_SO_GET_REVISION_TARGET),
		     NAME(, ARPT_SO_GET_INFO), NAME(, ARPT_SO_GET_ENTRIES),
		     NAME(, ARPT_SO_GET_REVISION_TARGET), NAME(, EBT_SO_GET_INFO),
		     NAME(, EBT_SO_GET_ENTRIES), NAME(, EBT_SO_GET_INIT_INFO),
		     NAME(, EBT_SO_GET_INIT_ENTRIES)),
	.more = &ip_options, .unknown = "IP_???"
};

static const struct type ipv6_mreq =
	KERNEL_STRUCT_AS("ipv6_mreq", "$ipv6mr_multiaddr, ipv6mr_interface=$ipv6mr_ifindex",
			 { "ipv6mr_multiaddr", IN6_MEMBER("ipv6mr_multiaddr") },
			 { "ipv6mr_ifindex", SIGNED_INTERFACE_INDEX });

static const struct names source_preferences = NAMES(
	NAME(IPV6_PREFER_SRC_, TMP), NAME(IPV6_PREFER_SRC_, PUBLIC),
	NAME(IPV6_PREFER_SRC_, PUBTMP_DEFAULT), NAME(IPV6_PREFER_SRC_, COA),
	NAME(IPV6_PREFER_SRC_, HOME), NAME(IPV6_PREFER_SRC_, CGA), NAME(IPV6_PREFER_SRC_, NONCGA));

const struct names ipv6_options = NAMES_THEN(
	&multicast_options, NAME_WITH(IPV6_, ADDRFORM, ENUM(address_families)),
	NAME_WITH(IPV6_, 2292PKTINFO, INT), NAME_WITH(IPV6_, 2292HOPOPTS, INT),
	NAME_WITH(IPV6_, 2292DSTOPTS, INT), NAME_WITH(IPV6_, 2292RTHDR, INT),
	NAME(IPV6_, 2292PKTOPTIONS), NAME_WITH(IPV6_, CHECKSUM, INT),
	NAME_WITH(IPV6_, 2292HOPLIMIT, INT), NAME(IPV6_, NEXTHOP), NAME_WITH(IPV6_, AUTHHDR, INT),
	NAME_WITH(IPV6_, FLOWINFO, INT), NAME_WITH(IPV6_, UNICAST_HOPS, INT),
	NAME_WITH(IPV6_, MULTICAST_IF, SIGNED_INTERFACE_INDEX),
	NAME_WITH(IPV6_, MULTICAST_HOPS, INT), NAME_WITH(IPV6_, MULTICAST_LOOP, INT),
	NAME_WITH(IPV6_, ADD_MEMBERSHIP, SPELLED_IF_GIVEN(&ipv6_mreq)),
	NAME_WITH(IPV6_, DROP_MEMBERSHIP, SPELLED_IF_GIVEN(&ipv6_mreq)),
	NAME_WITH(IPV6_, ROUTER_ALERT, INT), NAME_WITH(IPV6_, MTU_DISCOVER, ENUM(mtu_discovery)),
	NAME_WITH(IPV6_, MTU, INT), NAME_WITH(IPV6_, RECVERR, INT), NAME_WITH(IPV6_, V6ONLY, INT),
	NAME_WITH(IPV6_, JOIN_ANYCAST, SPELLED_IF_GIVEN(&ipv6_mreq)),
	NAME_WITH(IPV6_, LEAVE_ANYCAST, SPELLED_IF_GIVEN(&ipv6_mreq)),
	NAME_WITH(IPV6_, MULTICAST_ALL, INT), NAME_WITH(IPV6_, ROUTER_ALERT_ISOLATE, INT),
	NAME_WITH(IPV6_, RECVERR_RFC4884, INT), NAME(IPV6_, FLOWLABEL_MGR),
	NAME_WITH(IPV6_, FLOWINFO_SEND, INT), NAME(IPV6_, IPSEC_POLICY), NAME(IPV6_, XFRM_POLICY),
	NAME_WITH(IPV6_, HDRINCL, INT), NAME_WITH(IPV6_, RECVPKTINFO, INT),
	NAME_WITH(IPV6_, PKTINFO, &in6_pktinfo_type), NAME_WITH(IPV6_, RECVHOPLIMIT, INT),
	NAME_WITH(IPV6_, HOPLIMIT, INT), NAME_WITH(IPV6_, RECVHOPOPTS, INT), NAME(IPV6_, HOPOPTS),
	NAME(IPV6_, RTHDRDSTOPTS), NAME_WITH(IPV6_, RECVRTHDR, INT), NAME(IPV6_, RTHDR),
	NAME_WITH(IPV6_, RECVDSTOPTS, INT), NAME(IPV6_, DSTOPTS),
	NAME_WITH(IPV6_, RECVPATHMTU, INT), NAME_WITH(IPV6_, PATHMTU, &ip6_mtuinfo_type),
	NAME_WITH(IPV6_, DONTFRAG, INT), NAME_WITH(IPV6_, RECVTCLASS, INT),
	NAME_WITH(IPV6_, TCLASS, INT), NAME_WITH(IPV6_, AUTOFLOWLABEL, INT),
	NAME_WITH(IPV6_, ADDR_PREFERENCES, FLAGS(source_preferences)),
	NAME_WITH(IPV6_, MINHOPCOUNT, INT),
	NAME_SPELLED_WITH("IPV6_ORIGDSTADDR", "RECVORIGDSTADDR", K_IPV6_RECVORIGDSTADDR, INT),
	NAME_WITH(IPV6_, TRANSPARENT, INT), NAME_WITH(IPV6_, UNICAST_IF, BIG_ENDIAN_UNSIGNED(4)),
	NAME_WITH(IPV6_, RECVFRAGSIZE, INT), NAME_WITH(IPV6_, FREEBIND, INT),
	NAME_PREFIXED("IPV6_", "USE_MIN_MTU", 0, &opaque_option, 63), NAME(, IP6T_SO_SET_REPLACE),
	NAME(, IP6T_SO_SET_ADD_COUNTERS));

const struct names readable_ipv6_options = {
	NAME_ENTRIES(NAME(, IP6T_SO_GET_INFO), NAME(, IP6T_SO_GET_ENTRIES),
		     NAME(, IP6T_SO_GET_REVISION_MATCH), NAME(, IP6T_SO_GET_REVISION_TARGET)),
	.more = &ipv6_options, .unknown = "IPV6_???"
};
