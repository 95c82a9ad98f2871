/* The levels of socket options, and the options of those that have few. */
#include "net/sockopt.h"

#include "net/interface.h"
#include "net/network_address.h"

/*
 * Constants from: asm/socket.h linux/in.h linux/in6.h linux/if_packet.h linux/netlink.h linux/tls.h
 * linux/if_alg.h linux/if_xdp.h linux/icmp.h linux/icmpv6.h linux/mptcp.h linux/vm_sockets.h
 * linux/can/raw.h libc:sys/socket.h
 */
#include "constants/sockopt_levels.h"

static const struct names memberships =
	NAMES(NAME(PACKET_MR_, MULTICAST), NAME(PACKET_MR_, PROMISC), NAME(PACKET_MR_, ALLMULTI),
	      NAME(PACKET_MR_, UNICAST));
static const struct names ring_versions =
	NAMES(NAME(TPACKET_, V1), NAME(TPACKET_, V2), NAME(TPACKET_, V3));

static void decode_member_address(struct decoder *decoder, UNUSED const struct type *type,
				  const struct place *place)
{
	u64 length;

	if (decoder_lookup(decoder, "mr_alen", &length) && length)
		emit_hardware_address(decoder, view_slice(place->bytes, 0, length));
	else
		emit_word(decoder, "");
}

static const struct type packet_mreq = STRUCT_OF(
	{ "mr_ifindex", SIGNED_INTERFACE_INDEX }, { "mr_type", ENUM_OF_WIDTH(2, memberships) },
	{ "mr_alen", UNSIGNED(2) },
	{ "mr_address", IN_STRACE(BYTES(.max = 8), CUSTOM(decode_member_address, .max = 8)) });
/* The earlier versions of these two are their beginnings. */
static const struct type tpacket_req3 = KERNEL_STRUCT(
	"tpacket_req3", { "tp_block_size", UINT }, { "tp_block_nr", UINT },
	{ "tp_frame_size", UINT }, { "tp_frame_nr", UINT }, { "tp_retire_blk_tov", UINT },
	{ "tp_sizeof_priv", UINT }, { "tp_feature_req_word", HEX(4) });
static const struct type tpacket_stats_v3 =
	KERNEL_STRUCT("tpacket_stats_v3", { "tp_packets", UINT }, { "tp_drops", UINT },
		      { "tp_freeze_q_cnt", UINT });

#define MEMBERSHIP SPELLED(&packet_mreq, NULL, .given = FITS_EXACTLY)
#define RING SPELLED(&tpacket_req3, NULL, .given = FITS_EXACTLY, .size = 16)

const struct names packet_options = NAMES(
	NAME_WITH(PACKET_, ADD_MEMBERSHIP, MEMBERSHIP),
	NAME_WITH(PACKET_, DROP_MEMBERSHIP, MEMBERSHIP), NAME_WITH(PACKET_, RECV_OUTPUT, INT),
	NAME_WITH(PACKET_, RX_RING, RING),
	NAME_WITH(PACKET_, STATISTICS, SPELLED(&tpacket_stats_v3, NULL, .returned = FITS_IN_PART)),
	NAME_WITH(PACKET_, COPY_THRESH, INT), NAME_WITH(PACKET_, AUXDATA, INT),
	NAME_WITH(PACKET_, ORIGDEV, INT), NAME_WITH(PACKET_, VERSION, ENUM(ring_versions)),
	NAME_WITH(PACKET_, HDRLEN, INT), NAME_WITH(PACKET_, RESERVE, INT),
	NAME_WITH(PACKET_, TX_RING, RING), NAME_WITH(PACKET_, LOSS, INT),
	NAME_WITH(PACKET_, VNET_HDR, INT), NAME_WITH(PACKET_, TX_TIMESTAMP, INT),
	NAME_WITH(PACKET_, TIMESTAMP, INT), NAME_WITH(PACKET_, FANOUT, HEX(4)),
	NAME_WITH(PACKET_, TX_HAS_OFF, INT), NAME_WITH(PACKET_, QDISC_BYPASS, INT),
	NAME_WITH(PACKET_, ROLLOVER_STATS,
		  STRUCT({ "tp_all", U64 }, { "tp_huge", U64 }, { "tp_failed", U64 })),
	NAME(PACKET_, FANOUT_DATA), NAME_WITH(PACKET_, IGNORE_OUTGOING, INT),
	NAME_WITH(PACKET_, VNET_HDR_SZ, INT));

static const struct names netlink_options = NAMES(
	NAME_WITH(NETLINK_, ADD_MEMBERSHIP, &int_option),
	NAME_WITH(NETLINK_, DROP_MEMBERSHIP, &int_option),
	NAME_WITH(NETLINK_, PKTINFO, &int_option),
	NAME_WITH(NETLINK_, BROADCAST_ERROR, &int_option),
	NAME_WITH(NETLINK_, NO_ENOBUFS, &int_option),
	NAME_WITH(NETLINK_, LISTEN_ALL_NSID, &int_option),
	NAME_WITH(NETLINK_, LIST_MEMBERSHIPS,
		  SPELLED(ARRAY(HEX(4)), ARRAY(UINT), .returned = FITS_IN_PART)),
	NAME_WITH(NETLINK_, RX_RING, &opaque_option), NAME_WITH(NETLINK_, TX_RING, &opaque_option),
	NAME_WITH(NETLINK_, CAP_ACK, &int_option), NAME_WITH(NETLINK_, EXT_ACK, &int_option),
	NAME_WITH(NETLINK_, GET_STRICT_CHK, &int_option));

static const struct names icmp_types =
	NAMES(NAME(ICMP_, ECHOREPLY), NAME(ICMP_, DEST_UNREACH), NAME(ICMP_, SOURCE_QUENCH),
	      NAME(ICMP_, REDIRECT), NAME(ICMP_, ECHO), NAME(ICMP_, TIME_EXCEEDED),
	      NAME(ICMP_, PARAMETERPROB), NAME(ICMP_, TIMESTAMP), NAME(ICMP_, TIMESTAMPREPLY),
	      NAME(ICMP_, INFO_REQUEST), NAME(ICMP_, INFO_REPLY), NAME(ICMP_, ADDRESS),
	      NAME(ICMP_, ADDRESSREPLY));

/* Like a set of signals, one that is over half full shows as what it lacks. */
static void decode_icmp_filter(struct decoder *decoder, UNUSED const struct type *type,
			       const struct place *place)
{
	u32 blocked = view_number(place->bytes, 0, sizeof(u32));
	bool is_inverted = __builtin_popcount(blocked) > 16;

	if (is_inverted) {
		emit_open(decoder, VALUE_STRUCT);
		emit_label(decoder, "all_but");
	}
	emit_open(decoder, VALUE_ARRAY);
	for (u32 left = is_inverted ? ~blocked : blocked; left; left &= left - 1)
		emit_enum(decoder, &icmp_types, __builtin_ctz(left));
	emit_close(decoder);
	if (is_inverted)
		emit_close(decoder);
}

static void write_icmp_filter(struct strace_writer *writer, const struct value *filter)
{
	const struct value *types = value_member(filter, "all_but") ?: filter;

	strace_text(writer, types == filter ? "[" : "~[");
	for (const struct value *type = value_first(types); type; type = value_next(type)) {
		strace_text(writer, type == types + 1 ? "" : " ");
		strace_value(writer, type);
	}
	strace_text(writer, "]");
}

static const struct type icmp_filter = { .kind = TYPE_CUSTOM,
					 .length.max = sizeof(u32),
					 .decode = decode_icmp_filter,
					 .idiom = IDIOM(.write = write_icmp_filter) };

static const struct names raw_options = {
	NAME_ENTRIES(NAME_AS_WITH("ICMP_FILTER", K_ICMP_FILTER,
				  SPELLED(DEEPER(HEX(4), LIMITED(&icmp_filter)), NULL,
					  FITS_IF_WHOLE, FITS_IF_WHOLE, 0)),
		     NAME_AS_WITH("IPV6_CHECKSUM", K_IPV6_CHECKSUM, INT)),
	.unknown = "RAW_???"
};
static const struct names icmpv6_options = NAMES(NAME_WITH(ICMPV6_, FILTER, ARRAY(HEX(4))));

static const struct names tls_options = NAMES(
	NAME(TLS_, TX), NAME(TLS_, RX), NAME_WITH(TLS_, TX_ZEROCOPY_RO, INT),
	NAME_WITH(TLS_, RX_EXPECT_NO_PAD, INT), NAME_WITH(TLS_, TX_MAX_PAYLOAD_LEN, UNSIGNED(2)));
static const struct names alg_options = {
	NAME_ENTRIES(NAME(ALG_, SET_KEY), NAME(ALG_, SET_IV), NAME(ALG_, SET_OP),
		     NAME(ALG_, SET_AEAD_ASSOCLEN), NAME(ALG_, SET_AEAD_AUTHSIZE),
		     NAME(ALG_, SET_DRBG_ENTROPY), NAME_WITH(ALG_, SET_KEY_BY_KEY_SERIAL, INT)),
	.unknown = "ALG_SET_???"
};
static const struct names xdp_options = NAMES(
	NAME_WITH(XDP_, MMAP_OFFSETS, ARRAY(U64)), NAME_WITH(XDP_, RX_RING, INT),
	NAME_WITH(XDP_, TX_RING, INT),
	NAME_WITH(XDP_, UMEM_REG,
		  STRUCT({ "addr", ADDRESS_OF_WIDTH(8) }, { "len", U64 }, { "chunk_size", UINT },
			 { "headroom", UINT }, { "flags", HEX(4) }, { "tx_metadata_len", UINT })),
	NAME_WITH(XDP_, UMEM_FILL_RING, INT), NAME_WITH(XDP_, UMEM_COMPLETION_RING, INT),
	NAME_WITH(XDP_, STATISTICS, ARRAY(U64)), NAME_WITH(XDP_, OPTIONS, HEX(4)),
	NAME_WITH(XDP_, MAX_TX_SKB_BUDGET, INT));
static const struct names mptcp_options =
	NAMES(NAME(MPTCP_, INFO), NAME(MPTCP_, TCPINFO), NAME(MPTCP_, SUBFLOW_ADDRS),
	      NAME(MPTCP_, FULL_INFO));
static const struct names vsock_options = NAMES(
	NAME_WITH(SO_VM_SOCKETS_, BUFFER_SIZE, U64),
	NAME_WITH(SO_VM_SOCKETS_, BUFFER_MIN_SIZE, U64),
	NAME_WITH(SO_VM_SOCKETS_, BUFFER_MAX_SIZE, U64), NAME(SO_VM_SOCKETS_, PEER_HOST_VM_ID),
	NAME(SO_VM_SOCKETS_, TRUSTED), NAME(SO_VM_SOCKETS_, CONNECT_TIMEOUT_OLD),
	NAME(SO_VM_SOCKETS_, NONBLOCK_TXRX), NAME(SO_VM_SOCKETS_, CONNECT_TIMEOUT_NEW));
static const struct names can_raw_options = NAMES(
	NAME_WITH(CAN_RAW_, FILTER, ARRAY(STRUCT({ "can_id", HEX(4) }, { "can_mask", HEX(4) }))),
	NAME_WITH(CAN_RAW_, ERR_FILTER, HEX(4)), NAME_WITH(CAN_RAW_, LOOPBACK, INT),
	NAME_WITH(CAN_RAW_, RECV_OWN_MSGS, INT), NAME_WITH(CAN_RAW_, FD_FRAMES, INT),
	NAME_WITH(CAN_RAW_, JOIN_FILTERS, INT), NAME_WITH(CAN_RAW_, XL_FRAMES, INT),
	NAME(CAN_RAW_, XL_VCID_OPTS));

/* strace has no names for a level's options. */
#define OUR_OPTIONS(table) IN_STRACE(NUMBER_OR(4, table), UINT)

const struct names socket_levels = NAMES_THEN(
	&rare_levels, NAME_WITH(SOL_, SOCKET, OPTIONS(socket_options)),
	PROTOCOL_LEVEL(IP, OPTIONS(ip_options)), PROTOCOL_LEVEL(TCP, OPTIONS(tcp_options)),
	PROTOCOL_LEVEL(UDP, OPTIONS(udp_options)), PROTOCOL_LEVEL(IPV6, OPTIONS(ipv6_options)),
	PROTOCOL_LEVEL(ICMPV6, OUR_OPTIONS(icmpv6_options)),
	NAME_WITH(AF_, VSOCK, OPTIONS(vsock_options)),
	NAME_WITH(SOL_, CAN_RAW, OPTIONS(can_raw_options)),
	NAME_WITH(SOL_, RAW, OPTIONS(raw_options)),
	NAME_WITH(SOL_, PACKET, OPTIONS(packet_options)),
	NAME_WITH(SOL_, NETLINK, OPTIONS(netlink_options)),
	NAME_WITH(SOL_, ALG, OPTIONS(alg_options)), NAME_WITH(SOL_, TLS, OPTIONS(tls_options)),
	NAME_WITH(SOL_, XDP, OPTIONS(xdp_options)),
	NAME_WITH(SOL_, MPTCP, OUR_OPTIONS(mptcp_options)));
