/* The ioctls of sockets and network interfaces. */
#include "clocks/times.h"
#include "common/ids.h"
#include "decoder.h"
#include "ioctl/ioctl.h"
#include "net/ethernet.h"
#include "net/interface.h"
#include "net/network_address.h"
#include "net/sockaddr.h"
#include "planner.h"

/* Constants from: linux/sockios.h linux/if.h linux/if_arp.h linux/if_tun.h
 * linux/ethtool.h libc:sys/socket.h */
#include "constants/network.h"

#define SOCKADDR_SIZE 16
#define ETHERNET_ADDRESS_SIZE 6
/* Of struct ifreq on the 64-bit ABIs. */
#define REQUEST_SIZE_MAX 40

const struct names interface_flags = NAMES(
	NAME(IFF_, UP), NAME(IFF_, BROADCAST), NAME(IFF_, DEBUG), NAME(IFF_, LOOPBACK),
	NAME(IFF_, POINTOPOINT), NAME(IFF_, NOTRAILERS), NAME(IFF_, RUNNING), NAME(IFF_, NOARP),
	NAME(IFF_, PROMISC), NAME(IFF_, ALLMULTI), NAME(IFF_, MASTER), NAME(IFF_, SLAVE),
	NAME(IFF_, MULTICAST), NAME(IFF_, PORTSEL), NAME(IFF_, AUTOMEDIA), NAME(IFF_, DYNAMIC));
static const struct names tunnel_flags = NAMES(
	NAME(IFF_, TUN), NAME(IFF_, TAP), NAME(IFF_, NAPI), NAME(IFF_, NAPI_FRAGS),
	NAME(IFF_, NO_CARRIER), NAME(IFF_, MULTI_QUEUE), NAME(IFF_, ATTACH_QUEUE),
	NAME(IFF_, DETACH_QUEUE), NAME(IFF_, PERSIST), NAME(IFF_, NO_PI), NAME(IFF_, ONE_QUEUE),
	NAME(IFF_, VNET_HDR), NAME(IFF_, TUN_EXCL), NAME(IFF_, BACKPRESSURE));
/* TUNGETIFF reports two things with one bit. */
static const struct names tunnel_states =
	NAMES_THEN(&tunnel_flags, NAME_AS("NO_PI_OR_NOFILTER", K_IFF_NOFILTER));
static const struct names offloads =
	NAMES(NAME(TUN_F_, CSUM), NAME(TUN_F_, TSO4), NAME(TUN_F_, TSO6), NAME(TUN_F_, TSO_ECN),
	      NAME(TUN_F_, UFO), NAME(TUN_F_, USO4), NAME(TUN_F_, USO6),
	      NAME(TUN_F_, UDP_TUNNEL_GSO), NAME(TUN_F_, UDP_TUNNEL_GSO_CSUM));
static const struct names arp_flags =
	NAMES(NAME(ATF_, COM), NAME(ATF_, PERM), NAME(ATF_, PUBL), NAME(ATF_, USETRAILERS),
	      NAME(ATF_, NETMASK), NAME(ATF_, DONTPUB));
static const struct names ethtool_commands = NAMES(
	NAME(ETHTOOL_, GSET), NAME(ETHTOOL_, SSET), NAME(ETHTOOL_, GDRVINFO), NAME(ETHTOOL_, GREGS),
	NAME(ETHTOOL_, GWOL), NAME(ETHTOOL_, SWOL), NAME(ETHTOOL_, GMSGLVL),
	NAME(ETHTOOL_, SMSGLVL), NAME(ETHTOOL_, NWAY_RST), NAME(ETHTOOL_, GLINK),
	NAME(ETHTOOL_, GEEPROM), NAME(ETHTOOL_, SEEPROM), NAME(ETHTOOL_, GCOALESCE),
	NAME(ETHTOOL_, SCOALESCE), NAME(ETHTOOL_, GRINGPARAM), NAME(ETHTOOL_, SRINGPARAM),
	NAME(ETHTOOL_, GPAUSEPARAM), NAME(ETHTOOL_, SPAUSEPARAM), NAME(ETHTOOL_, GRXCSUM),
	NAME(ETHTOOL_, SRXCSUM), NAME(ETHTOOL_, GTXCSUM), NAME(ETHTOOL_, STXCSUM),
	NAME(ETHTOOL_, GSG), NAME(ETHTOOL_, SSG), NAME(ETHTOOL_, TEST), NAME(ETHTOOL_, GSTRINGS),
	NAME(ETHTOOL_, PHYS_ID), NAME(ETHTOOL_, GSTATS), NAME(ETHTOOL_, GTSO), NAME(ETHTOOL_, STSO),
	NAME(ETHTOOL_, GPERMADDR), NAME(ETHTOOL_, GGSO), NAME(ETHTOOL_, SGSO),
	NAME(ETHTOOL_, GFLAGS), NAME(ETHTOOL_, SFLAGS), NAME(ETHTOOL_, GPFLAGS),
	NAME(ETHTOOL_, SPFLAGS), NAME(ETHTOOL_, GRXFH), NAME(ETHTOOL_, SRXFH), NAME(ETHTOOL_, GGRO),
	NAME(ETHTOOL_, SGRO), NAME(ETHTOOL_, GRXRINGS), NAME(ETHTOOL_, RESET),
	NAME(ETHTOOL_, GSSET_INFO), NAME(ETHTOOL_, GFEATURES), NAME(ETHTOOL_, SFEATURES),
	NAME(ETHTOOL_, GCHANNELS), NAME(ETHTOOL_, SCHANNELS), NAME(ETHTOOL_, GET_TS_INFO),
	NAME(ETHTOOL_, GMODULEINFO), NAME(ETHTOOL_, GMODULEEEPROM), NAME(ETHTOOL_, GEEE),
	NAME(ETHTOOL_, SEEE), NAME(ETHTOOL_, GRSSH), NAME(ETHTOOL_, SRSSH),
	NAME(ETHTOOL_, GLINKSETTINGS), NAME(ETHTOOL_, SLINKSETTINGS), NAME(ETHTOOL_, GUFO),
	NAME(ETHTOOL_, SUFO), NAME(ETHTOOL_, GRXCLSRLCNT), NAME(ETHTOOL_, GRXCLSRULE),
	NAME(ETHTOOL_, GRXCLSRLALL), NAME(ETHTOOL_, SRXCLSRLDEL), NAME(ETHTOOL_, SRXCLSRLINS),
	NAME(ETHTOOL_, FLASHDEV), NAME(ETHTOOL_, SRXNTUPLE), NAME(ETHTOOL_, GRXNTUPLE),
	NAME(ETHTOOL_, GRXFHINDIR), NAME(ETHTOOL_, SRXFHINDIR), NAME(ETHTOOL_, SET_DUMP),
	NAME(ETHTOOL_, GET_DUMP_FLAG), NAME(ETHTOOL_, GET_DUMP_DATA), NAME(ETHTOOL_, GTUNABLE),
	NAME(ETHTOOL_, STUNABLE), NAME(ETHTOOL_, GPHYSTATS), NAME(ETHTOOL_, PERQUEUE),
	NAME(ETHTOOL_, PHY_GTUNABLE), NAME(ETHTOOL_, PHY_STUNABLE), NAME(ETHTOOL_, GFECPARAM),
	NAME(ETHTOOL_, SFECPARAM));

static void decode_ethernet_address(struct decoder *decoder, UNUSED const struct type *type,
				    const struct place *place)
{
	u8 byte[ETHERNET_ADDRESS_SIZE];

	if (place->bytes.size < sizeof(byte)) {
		emit_buffer(decoder, place->bytes, sizeof(byte));
		return;
	}
	memcpy(byte, place->bytes.data, sizeof(byte));
	emit_formatted_word(decoder, "%02x:%02x:%02x:%02x:%02x:%02x", byte[0], byte[1], byte[2],
			    byte[3], byte[4], byte[5]);
}

static void decode_short_sockaddr(struct decoder *decoder, UNUSED const struct type *type,
				  const struct place *place)
{
	decode_type(decoder, &sockaddr_type, place);
}

#define INTERFACE_NAME CHARS(.max = K_IFNAMSIZ)
#define SHORT_SOCKADDR CUSTOM(decode_short_sockaddr, .max = SOCKADDR_SIZE)
#define ETHERNET_ADDRESS CUSTOM(decode_ethernet_address, .max = ETHERNET_ADDRESS_SIZE)

static const struct names hardware_addresses =
	NAMES(CASE(K_ARPHRD_ETHER, ETHERNET_ADDRESS), CASE(K_ARPHRD_LOOPBACK, ETHERNET_ADDRESS));
static const struct type hardware_address = STRUCT_OF(
	{ "family", ENUM_OF_WIDTH(2, hardware_types) },
	{ "addr", SWITCH("family", hardware_addresses, BYTES(.max = SOCKADDR_SIZE - 2)) });
static const struct type ifmap = KERNEL_STRUCT(
	"ifmap", { "mem_start", HEX(WORD) }, { "mem_end", HEX(WORD) }, { "base_addr", HEX(2) },
	{ "irq", UNSIGNED(1) }, { "dma", UNSIGNED(1) }, { "port", UNSIGNED(1) });
static const struct type interface_address =
	STRUCT_OF({ "ifr_name", INTERFACE_NAME }, { "ifr_addr", SHORT_SOCKADDR },
		  { NULL, HIDDEN(BY_WORD_SIZE(U64, BYTES(.max = 0))) });

static void decode_interfaces(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	size_t size = type_layout(&interface_address, decoder_abi(decoder)).size;

	emit_open(decoder, VALUE_ARRAY);
	for (size_t offset = 0; offset + size <= place->bytes.size; offset += size) {
		struct place entry = place_slice(place, offset, size);

		decode_type(decoder, &interface_address, &entry);
	}
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct type ifconf = STRUCT_OF(
	{ "ifc_len", CHANGED(INT) },
	{ "ifc_buf",
	  OUT(CUSTOM(decode_interfaces, .of = "ifc_len", .max = ARRAY_MAX * REQUEST_SIZE_MAX)) });

#define ARP_REQUEST(RESULT) \
	STRUCT({ "arp_pa", SHORT_SOCKADDR }, { "arp_ha", RESULT(&hardware_address) }, \
	       { "arp_flags", RESULT(FLAGS(arp_flags)) }, { "arp_netmask", SHORT_SOCKADDR }, \
	       { "arp_dev", INTERFACE_NAME })
#define BEFORE(type) type

/* A struct ifreq, with the one member of its union that the command uses. */
#define GET(member, type) INOUT(STRUCT({ "ifr_name", INTERFACE_NAME }, { member, AFTER(type) }))
#define SET(member, type) IN(STRUCT({ "ifr_name", INTERFACE_NAME }, { member, type }))
#define INTERFACE_FLAGS FLAGS_OF_WIDTH(2, interface_flags)
#define TUNNEL_FLAGS FLAGS_OF_WIDTH(2, tunnel_flags)

static const struct type ethtool_request = STRUCT_OF({ "cmd", ENUM(ethtool_commands) });
static const struct type name_query =
	STRUCT_OF({ "ifr_name", AFTER(INTERFACE_NAME) }, { "ifr_ifindex", INT });
static const struct type tunnel =
	STRUCT_OF({ "ifr_name", CHANGED(INTERFACE_NAME) }, { "ifr_flags", TUNNEL_FLAGS });
static const struct type tunnel_state = STRUCT_OF(
	{ "ifr_name", INTERFACE_NAME }, { "ifr_flags", FLAGS_OF_WIDTH(2, tunnel_states) });
static const struct type timeval64 = STRUCT_OF({ "tv_sec", S64 }, { "tv_usec", S64 });

static const struct type *const ipv4_address_request = SET("ifr_addr", SHORT_SOCKADDR);
static const struct type *const ipv6_address_request = IN(STRUCT(
	{ "ifr6_addr", &in6_addr_type }, { "ifr6_prefixlen", UINT }, { "ifr6_ifindex", INT }));

static void plan_address_request(struct planner *planner, UNUSED const struct type *type,
				 struct location location)
{
	plan_type(planner, ipv4_address_request, location);
	plan_type(planner, ipv6_address_request, location);
}

/* The same commands take another struct on an IPv6 socket. */
static void decode_address_request(struct decoder *decoder, UNUSED const struct type *type,
				   const struct place *place)
{
	const struct fd_socket *socket = NULL;
	u64 fd;

	if (decoder_lookup(decoder, "fd", &fd))
		socket = decoder_socket(decoder, (int)fd);
	decode_type(decoder,
		    socket && socket->family == K_AF_INET6 ? ipv6_address_request :
							     ipv4_address_request,
		    place);
}

static const struct type address_request = { .kind = TYPE_CUSTOM,
					     .decode = decode_address_request,
					     .plan = plan_address_request };

const struct names network_ioctls = NAMES_THEN(
	&block_ioctls, NAME_WITH(, SIOCGIFINDEX, GET("ifr_ifindex", INT)),
	NAME_WITH(, SIOCGIFNAME, INOUT(&name_query)),
	NAME_WITH(, SIOCSIFNAME, SET("ifr_newname", INTERFACE_NAME)),
	NAME_WITH(, SIOCGIFCONF, INOUT(&ifconf)),
	NAME_WITH(, SIOCGIFFLAGS, GET("ifr_flags", INTERFACE_FLAGS)),
	NAME_WITH(, SIOCSIFFLAGS, SET("ifr_flags", INTERFACE_FLAGS)),
	NAME_WITH(, SIOCGIFADDR, GET("ifr_addr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCSIFADDR, &address_request), NAME_WITH(, SIOCDIFADDR, &address_request),
	NAME_WITH(, SIOCGIFDSTADDR, GET("ifr_dstaddr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCSIFDSTADDR, SET("ifr_dstaddr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCGIFBRDADDR, GET("ifr_broadaddr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCSIFBRDADDR, SET("ifr_broadaddr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCGIFNETMASK, GET("ifr_netmask", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCSIFNETMASK, SET("ifr_netmask", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCGIFMETRIC, GET("ifr_metric", INT)),
	NAME_WITH(, SIOCSIFMETRIC, SET("ifr_metric", INT)),
	NAME_WITH(, SIOCGIFMTU, GET("ifr_mtu", INT)), NAME_WITH(, SIOCSIFMTU, SET("ifr_mtu", INT)),
	NAME_WITH(, SIOCGIFTXQLEN, GET("ifr_qlen", INT)),
	NAME_WITH(, SIOCSIFTXQLEN, SET("ifr_qlen", INT)),
	NAME_WITH(, SIOCGIFHWADDR, GET("ifr_hwaddr", &hardware_address)),
	NAME_WITH(, SIOCSIFHWADDR, SET("ifr_hwaddr", &hardware_address)),
	NAME_WITH(, SIOCSIFHWBROADCAST, SET("ifr_hwaddr", &hardware_address)),
	NAME_WITH(, SIOCADDMULTI, SET("ifr_hwaddr", &hardware_address)),
	NAME_WITH(, SIOCDELMULTI, SET("ifr_hwaddr", &hardware_address)),
	NAME_WITH(, SIOCGIFMAP, GET("ifr_map", &ifmap)),
	NAME_WITH(, SIOCSIFMAP, SET("ifr_map", &ifmap)),
	NAME_WITH(, SIOCBONDENSLAVE, SET("ifr_slave", INTERFACE_NAME)),
	NAME_WITH(, SIOCBONDRELEASE, SET("ifr_slave", INTERFACE_NAME)),
	NAME_WITH(, SIOCBONDSETHWADDR, SET("ifr_slave", INTERFACE_NAME)),
	NAME_WITH(, SIOCBONDCHANGEACTIVE, SET("ifr_slave", INTERFACE_NAME)),
	NAME_WITH(, SIOCETHTOOL, SET("ifr_data", IN(&ethtool_request))),
	NAME_WITH(, SIOCSHWTSTAMP, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCGHWTSTAMP, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCBONDINFOQUERY, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCBONDSLAVEINFOQUERY, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCWANDEV, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCBRADDBR, IN(STRING(K_IFNAMSIZ))),
	NAME_WITH(, SIOCBRDELBR, IN(STRING(K_IFNAMSIZ))),
	NAME_WITH(, SIOCBRADDIF, SET("ifr_ifindex", INT)),
	NAME_WITH(, SIOCBRDELIF, SET("ifr_ifindex", INT)),
	NAME_WITH(, SIOCGARP, INOUT(ARP_REQUEST(AFTER))),
	NAME_WITH(, SIOCSARP, IN(ARP_REQUEST(BEFORE))),
	NAME_WITH(, SIOCDARP, IN(ARP_REQUEST(BEFORE))), NAME(, SIOCADDRT), NAME(, SIOCDELRT),
	NAME(, SIOCGMIIPHY), NAME(, SIOCGMIIREG), NAME(, SIOCSMIIREG), NAME(, SIOCGIFBR),
	NAME(, SIOCSIFBR), NAME(, SIOCGIFVLAN), NAME(, SIOCSIFVLAN),
	NAME_WITH(, SIOCATMARK, OUT(INT)), NAME_WITH(, SIOCOUTQNSD, OUT(INT)),
	NAME_WITH(, FIOGETOWN, OUT(PID)), NAME_WITH(, SIOCGPGRP, OUT(PID)),
	NAME_WITH(, FIOSETOWN, IN(PID)), NAME_WITH(, SIOCSPGRP, IN(PID)),
	NAME_WITH(, SIOCGSKNS, IGNORED), NAME_WITH(, SIOCGSTAMP_OLD, OUT(&timeval_type)),
	NAME_WITH(, SIOCGSTAMPNS_OLD, OUT(&timespec_type)),
	NAME_WITH(, SIOCGSTAMP_NEW, OUT(&timeval64)),
	NAME_WITH(, SIOCGSTAMPNS_NEW, OUT(&timespec64_type)),
	NAME_WITH(, TUNSETIFF, INOUT(&tunnel)), NAME_WITH(, TUNGETIFF, OUT(&tunnel_state)),
	NAME_WITH(, TUNGETFEATURES, OUT(FLAGS(tunnel_flags))), NAME_WITH(, TUNSETPERSIST, ULONG),
	NAME_WITH(, TUNSETOWNER, UID), NAME_WITH(, TUNSETGROUP, UID),
	NAME_WITH(, TUNSETOFFLOAD, FLAGS(offloads)), NAME_WITH(, TUNSETLINK, ENUM(hardware_types)),
	NAME_WITH(, TUNGETVNETHDRSZ, OUT(INT)), NAME_WITH(, TUNGETSNDBUF, OUT(INT)),
	NAME_WITH(, TUNSETVNETHDRSZ, IN(INT)), NAME_WITH(, TUNSETSNDBUF, IN(INT)));
