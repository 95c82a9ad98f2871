/* The addresses of links, and the other settings of IPv4 and IPv6 that have messages of their own.
 */
#include "rtnetlink/rtnetlink.h"

/* Constants from: linux/rtnetlink.h linux/if_addr.h linux/if_addrlabel.h linux/netconf.h */
#include "constants/addresses.h"

static const struct names address_flags =
	NAMES(NAME(IFA_F_, SECONDARY), NAME(IFA_F_, NODAD), NAME(IFA_F_, OPTIMISTIC),
	      NAME(IFA_F_, DADFAILED), NAME(IFA_F_, HOMEADDRESS), NAME(IFA_F_, DEPRECATED),
	      NAME(IFA_F_, TENTATIVE), NAME(IFA_F_, PERMANENT), NAME(IFA_F_, MANAGETEMPADDR),
	      NAME(IFA_F_, NOPREFIXROUTE), NAME(IFA_F_, MCAUTOJOIN), NAME(IFA_F_, STABLE_PRIVACY));
static const struct names origins = NAMES(NAME(IFAPROT_, UNSPEC), NAME(IFAPROT_, KERNEL_LO),
					  NAME(IFAPROT_, KERNEL_RA), NAME(IFAPROT_, KERNEL_LL));
static const struct type ifa_cacheinfo =
	KERNEL_STRUCT("ifa_cacheinfo", { "ifa_prefered", &nla_u32 }, { "ifa_valid", &nla_u32 },
		      { "cstamp", &nla_u32 }, { "tstamp", &nla_u32 });
static const struct names address_attributes =
	NAMES(NAME(IFA_, UNSPEC), NAME_WITH(IFA_, ADDRESS, ADDRESS_OF("ifa_family")),
	      NAME_WITH(IFA_, LOCAL, ADDRESS_OF("ifa_family")), NAME_WITH(IFA_, LABEL, &nla_string),
	      NAME_WITH(IFA_, BROADCAST, ADDRESS_OF("ifa_family")),
	      NAME_WITH(IFA_, ANYCAST, ADDRESS_OF("ifa_family")),
	      NAME_WITH(IFA_, CACHEINFO, &ifa_cacheinfo),
	      NAME_WITH(IFA_, MULTICAST, ADDRESS_OF("ifa_family")),
	      NAME_WITH(IFA_, FLAGS, FLAGS(address_flags)), NAME_WITH(IFA_, RT_PRIORITY, &nla_u32),
	      NAME_WITH(IFA_, TARGET_NETNSID, &nla_s32),
	      NAME_WITH(IFA_, PROTO, BEYOND_STRACE(ENUM_OF_WIDTH(1, origins))));
static const struct names all_address_attributes =
	NAMES_THEN(&address_attributes, NAME_WITH(IFA_, MC_USERS, &nla_u32));
static const struct type ifaddrmsg = KERNEL_STRUCT(
	"ifaddrmsg", { "ifa_family", FAMILY }, { "ifa_prefixlen", &nla_u8 },
	{ "ifa_flags", FLAGS_OF_WIDTH(1, address_flags) },
	{ "ifa_scope", ENUM_OF_WIDTH(1, route_scopes) }, { "ifa_index", INTERFACE_INDEX });
const struct type address_body = MESSAGE_BODY(
	&ifaddrmsg, IN_STRACE(ATTRIBUTES(all_address_attributes), ATTRIBUTES(address_attributes)));

static const struct names label_attributes = NAMES(
	NAME_WITH(IFAL_, ADDRESS, ADDRESS_OF("ifal_family")), NAME_WITH(IFAL_, LABEL, &nla_u32));
static const struct type ifaddrlblmsg = KERNEL_STRUCT(
	"ifaddrlblmsg", { "ifal_family", FAMILY }, PADDING(1), { "ifal_prefixlen", &nla_u8 },
	{ "ifal_flags", &nla_u8 }, { "ifal_index", INTERFACE_INDEX }, { "ifal_seq", &nla_u32 });
const struct type address_label_body = MESSAGE_BODY(&ifaddrlblmsg, ATTRIBUTES(label_attributes));

static const struct names netconf_attributes = NAMES(
	NAME(NETCONFA_, UNSPEC),
	NAME_WITH(NETCONFA_, IFINDEX, IN_STRACE(SIGNED_INTERFACE_INDEX, INTERFACE_INDEX)),
	NAME_WITH(NETCONFA_, FORWARDING, &nla_s32), NAME_WITH(NETCONFA_, RP_FILTER, &nla_s32),
	NAME_WITH(NETCONFA_, MC_FORWARDING, &nla_s32), NAME_WITH(NETCONFA_, PROXY_NEIGH, &nla_s32),
	NAME_WITH(NETCONFA_, IGNORE_ROUTES_WITH_LINKDOWN, &nla_s32),
	NAME_WITH(NETCONFA_, INPUT, &nla_s32), NAME_WITH(NETCONFA_, BC_FORWARDING, &nla_s32),
	NAME_WITH(NETCONFA_, FORCE_FORWARDING, &nla_s32));
static const struct type netconfmsg = KERNEL_STRUCT("netconfmsg", { "ncm_family", FAMILY });
const struct type netconf_body = MESSAGE_BODY(&netconfmsg, ATTRIBUTES(netconf_attributes));

static const struct type prefix_cacheinfo = KERNEL_STRUCT(
	"prefix_cacheinfo", { "preferred_time", &nla_u32 }, { "valid_time", &nla_u32 });
static const struct names prefix_attributes =
	NAMES(NAME_WITH(PREFIX_, ADDRESS, &nla_in6_addr),
	      NAME_WITH(PREFIX_, CACHEINFO, &prefix_cacheinfo));
static const struct type prefixmsg =
	KERNEL_STRUCT("prefixmsg", { "prefix_family", FAMILY },
		      { "prefix_ifindex", INTERFACE_INDEX }, { "prefix_type", &nla_u8 },
		      { "prefix_len", &nla_u8 }, { "prefix_flags", &nla_x8 }, PADDING(1));
const struct type prefix_body = BODY_BEYOND_STRACE(&prefixmsg, ATTRIBUTES(prefix_attributes));

static const struct type nduseroptmsg = KERNEL_STRUCT(
	"nduseroptmsg", { "nduseropt_family", FAMILY }, { "nduseropt_opts_len", &nla_u16 },
	{ "nduseropt_ifindex", INTERFACE_INDEX }, { "nduseropt_icmp_type", &nla_u8 },
	{ "nduseropt_icmp_code", &nla_u8 }, PADDING(6));
const struct type router_option_body = BODY_BEYOND_STRACE(&nduseroptmsg, NULL);
