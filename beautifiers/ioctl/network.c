/* The ioctls of sockets and network interfaces. */
#include "clocks/times.h"
#include "common/ids.h"
#include "decoder.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"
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

static const struct {
	u16 family, size;
} address_sizes[] = { { K_ARPHRD_NETROM, 7 },
		      { K_ARPHRD_ETHER, 6 },
		      { K_ARPHRD_AX25, 7 },
		      { K_ARPHRD_IEEE802, 6 },
		      { K_ARPHRD_ARCNET, 1 },
		      { K_ARPHRD_DLCI, 2 },
		      { K_ARPHRD_EUI64, 8 },
		      { K_ARPHRD_ROSE, 5 },
		      { K_ARPHRD_X25, 5 },
		      { K_ARPHRD_MCTP, 1 },
		      { K_ARPHRD_TUNNEL, 4 },
		      { K_ARPHRD_LOOPBACK, 6 },
		      { K_ARPHRD_LOCALTLK, 1 },
		      { K_ARPHRD_FDDI, 6 },
		      { K_ARPHRD_SIT, 4 },
		      { K_ARPHRD_IPDDP, 4 },
		      { K_ARPHRD_IPGRE, 4 },
		      { K_ARPHRD_PIMREG, 4 },
		      { K_ARPHRD_HIPPI, 6 },
		      { K_ARPHRD_IRDA, 4 },
		      { K_ARPHRD_IEEE80211, 6 },
		      { K_ARPHRD_IEEE80211_PRISM, 6 },
		      { K_ARPHRD_IEEE80211_RADIOTAP, 6 },
		      { K_ARPHRD_IEEE802154, 8 },
		      { K_ARPHRD_IEEE802154_MONITOR, 8 },
		      { K_ARPHRD_PHONET, 1 },
		      { K_ARPHRD_PHONET_PIPE, 1 },
		      { K_ARPHRD_CAIF, 1 },
		      { K_ARPHRD_6LOWPAN, 8 },
		      { K_ARPHRD_VSOCKMON, 8 } };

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

static void write_link_address(struct strace_writer *writer, const struct value *value)
{
	enum constant_style style = strace_constants(writer);

	if (style != CONSTANTS_NAMED && value_first(value))
		strace_quoted(writer, value_first(value)->text, QUOTE_IN_HEX);
	if (style != CONSTANTS_RAW)
		strace_template(writer, value,
				style == CONSTANTS_NAMED ? "$address:n" : " /* $address:n */");
}

/* strace knows how long the addresses of the usual kinds of link are. */
static void decode_link_address(struct decoder *decoder, UNUSED const struct type *type,
				const struct place *place)
{
	size_t size = place->bytes.size;
	u64 family = 0;

	decoder_lookup(decoder, "family", &family);
	for (size_t i = 0; i < ARRAY_SIZE(address_sizes); i++)
		if (address_sizes[i].family == family)
			size = address_sizes[i].size;
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "bytes");
	emit_string(decoder, place->bytes, 0);
	emit_label(decoder, "address");
	emit_hardware_address(decoder, view_slice(place->bytes, 0, size));
	emit_close(decoder);
}

static void decode_short_sockaddr(struct decoder *decoder, UNUSED const struct type *type,
				  const struct place *place)
{
	decode_type(decoder, &sockaddr_type, place);
}

#define INTERFACE_NAME TERMINATED(K_IFNAMSIZ)
#define SHORT_SOCKADDR CUSTOM(decode_short_sockaddr, .max = SOCKADDR_SIZE)
#define ETHERNET_ADDRESS CUSTOM(decode_ethernet_address, .max = ETHERNET_ADDRESS_SIZE)

static const struct names hardware_addresses =
	NAMES(CASE(K_ARPHRD_ETHER, ETHERNET_ADDRESS), CASE(K_ARPHRD_LOOPBACK, ETHERNET_ADDRESS));
static const struct type hardware_address = STRUCT_AS(
	"sa_family=$family, sa_data=$addr", { "family", ENUM_OF_WIDTH(2, hardware_types) },
	{ "addr", IN_STRACE(SWITCH("family", hardware_addresses, BYTES(.max = SOCKADDR_SIZE - 2)),
			    WRITTEN_BY(write_link_address,
				       CUSTOM(decode_link_address, .max = SOCKADDR_SIZE - 2))) });
static const struct type ifmap = KERNEL_STRUCT_AS(
	"ifmap", "mem_start, mem_end, base_addr, irq:x, dma:x, port:x", { "mem_start", HEX(WORD) },
	{ "mem_end", HEX(WORD) }, { "base_addr", HEX(2) }, { "irq", UNSIGNED(1) },
	{ "dma", UNSIGNED(1) }, { "port", UNSIGNED(1) });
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

static void show_list_size(struct decoder *decoder, const struct type *type, u64 bytes)
{
	static const struct idiom with_count = {
		.text = "$bytes /* $count * sizeof(struct ifreq) */"
	};
	u32 each = type_layout(&interface_address, decoder_abi(decoder)).size;
	size_t position = emit_position(decoder);

	if (decoder_syntax(decoder) != SYNTAX_STRACE || (s64)bytes <= 0 || (u32)bytes % each) {
		show_decimal(decoder, type, bytes);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "bytes");
	emit_number(decoder, VALUE_SIGNED, bytes);
	emit_label(decoder, "count");
	emit_number(decoder, VALUE_SIGNED, (u32)bytes / each);
	emit_close(decoder);
	emit_idiom(decoder, position, &with_count);
}

static const struct type ifconf = STRUCT_OF(
	{ "ifc_len", CHANGED(INTEGER(4, show_list_size, .traits = TRAIT_SIGNED)) },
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
static const struct type name_query = STRUCT_AS(
	"ifr_ifindex, ifr_name", { "ifr_name", AFTER(INTERFACE_NAME) }, { "ifr_ifindex", INT });
static const struct type bridge_port =
	STRUCT_AS("ifr_ifindex", { "ifr_name", INTERFACE_NAME },
		  { "ifr_ifindex", IN_STRACE(SIGNED_INTERFACE_INDEX, INTERFACE_INDEX) });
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
		    socket && socket->family == K_AF_INET6 &&
				    decoder_syntax(decoder) != SYNTAX_STRACE ?
			    ipv6_address_request :
			    ipv4_address_request,
		    place);
}

static const struct type address_request = { .kind = TYPE_CUSTOM,
					     .decode = decode_address_request,
					     .plan = plan_address_request };

const struct ioctl_family interface_family = {
	.letters = "\x89",
	.planned = NAMES(NAME_WITH(, SIOCGIFSLAVE, GET("ifr_slave", INTERFACE_NAME)),
			 NAME_WITH(, SIOCSIFSLAVE, SET("ifr_slave", INTERFACE_NAME)),
			 NAME_WITH(, SIOCGIFENCAP, OUT(INT)), NAME_WITH(, SIOCSIFENCAP, IN(INT))),
};

const struct names network_ioctls = NAMES_THEN(
	&block_ioctls, NAME_WITH(, SIOCGIFINDEX, GET("ifr_ifindex", INT)),
	NAME_WITH(, SIOCGIFNAME, INOUT(&name_query)),
	NAME_WITH(, SIOCSIFNAME, SET("ifr_newname", INTERFACE_NAME)),
	NAME_WITH(, SIOCGIFCONF, INOUT(&ifconf)),
	NAME_WITH(, SIOCGIFFLAGS, GET("ifr_flags", INTERFACE_FLAGS)),
	NAME_WITH(, SIOCSIFFLAGS, SET("ifr_flags", INTERFACE_FLAGS)),
	NAME_WITH(, SIOCGIFADDR, GET("ifr_addr", SHORT_SOCKADDR)),
	NAME_WITH(, SIOCSIFADDR, &address_request), OPAQUE_NAME(SIOCDIFADDR, &address_request),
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
	OPAQUE_NAME(SIOCBONDENSLAVE, SET("ifr_slave", INTERFACE_NAME)),
	OPAQUE_NAME(SIOCBONDRELEASE, SET("ifr_slave", INTERFACE_NAME)),
	OPAQUE_NAME(SIOCBONDSETHWADDR, SET("ifr_slave", INTERFACE_NAME)),
	OPAQUE_NAME(SIOCBONDCHANGEACTIVE, SET("ifr_slave", INTERFACE_NAME)),
	OPAQUE_NAME(SIOCETHTOOL, SET("ifr_data", IN(&ethtool_request))),
	OPAQUE_NAME(SIOCSHWTSTAMP, SET("ifr_data", ADDRESS)),
	OPAQUE_NAME(SIOCGHWTSTAMP, SET("ifr_data", ADDRESS)),
	OPAQUE_NAME(SIOCBONDINFOQUERY, SET("ifr_data", ADDRESS)),
	OPAQUE_NAME(SIOCBONDSLAVEINFOQUERY, SET("ifr_data", ADDRESS)),
	OPAQUE_NAME(SIOCWANDEV, SET("ifr_data", ADDRESS)),
	NAME_WITH(, SIOCBRADDBR, IN(STRING(K_IFNAMSIZ))),
	NAME_WITH(, SIOCBRDELBR, IN(STRING(K_IFNAMSIZ))),
	NAME_WITH(, SIOCBRADDIF, IN(&bridge_port)), NAME_WITH(, SIOCBRDELIF, IN(&bridge_port)),
	OPAQUE_NAME(SIOCGARP, INOUT(ARP_REQUEST(AFTER))),
	OPAQUE_NAME(SIOCSARP, IN(ARP_REQUEST(BEFORE))),
	OPAQUE_NAME(SIOCDARP, IN(ARP_REQUEST(BEFORE))), NAME(, SIOCADDRT), NAME(, SIOCDELRT),
	NAME(, SIOCGMIIPHY), NAME(, SIOCGMIIREG), NAME(, SIOCSMIIREG), NAME(, SIOCGIFBR),
	NAME(, SIOCSIFBR), NAME(, SIOCGIFVLAN), NAME(, SIOCSIFVLAN),
	NAME_WITH(, SIOCATMARK, OUT(INT)), NAME_WITH(, SIOCOUTQNSD, OUT(INT)),
	NAME_WITH(, FIOGETOWN, OUT(PID)), NAME_WITH(, SIOCGPGRP, OUT(PID)),
	NAME_WITH(, FIOSETOWN, IN(PID)), NAME_WITH(, SIOCSPGRP, IN(PID)),
	OPAQUE_NAME(SIOCGSKNS, IGNORED), OPAQUE_NAME(SIOCGSTAMP_OLD, OUT(&timeval_type)),
	OPAQUE_NAME(SIOCGSTAMPNS_OLD, OUT(&timespec_type)),
	OPAQUE_NAME(SIOCGSTAMP_NEW, OUT(&timeval64)),
	OPAQUE_NAME(SIOCGSTAMPNS_NEW, OUT(&timespec64_type)),
	OPAQUE_NAME(TUNSETIFF, INOUT(&tunnel)), OPAQUE_NAME(TUNGETIFF, OUT(&tunnel_state)),
	OPAQUE_NAME(TUNGETFEATURES, OUT(FLAGS(tunnel_flags))), OPAQUE_NAME(TUNSETPERSIST, ULONG),
	OPAQUE_NAME(TUNSETOWNER, UID), OPAQUE_NAME(TUNSETGROUP, UID),
	OPAQUE_NAME(TUNSETOFFLOAD, FLAGS(offloads)), OPAQUE_NAME(TUNSETLINK, ENUM(hardware_types)),
	OPAQUE_NAME(TUNGETVNETHDRSZ, OUT(INT)), OPAQUE_NAME(TUNGETSNDBUF, OUT(INT)),
	OPAQUE_NAME(TUNSETVNETHDRSZ, IN(INT)), OPAQUE_NAME(TUNSETSNDBUF, IN(INT)));
