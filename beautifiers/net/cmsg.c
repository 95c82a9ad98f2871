#include "net/cmsg.h"

#include "clocks/times.h"
#include "common/steps.h"
#include "net/sockaddr_forms.h"
#include "net/socket.h"
#include "net/socket_values.h"
#include "net/sockopt.h"

/*
 * Constants from: asm/socket.h linux/in.h linux/in6.h linux/tcp.h linux/udp.h linux/if_packet.h
 * linux/netlink.h linux/errqueue.h linux/tls.h linux/if_alg.h libc:sys/socket.h
 */
#include "constants/cmsg.h"

#define CONTROL_SIZE_MAX 8192

/* strace decodes only the data that is marked with one of these. It shows the rest as bytes. */
#define ALSO_IN_STRACE(type) IN_STRACE(type, type)
#define IN_BRACKETS(type) IN_STRACE(type, WRITTEN_AS("[$]", type))
#define AS_ELEMENTS(ours, element) IN_STRACE(ours, ARRAY(element))
#define THREE_TIMES(time) IN_STRACE(ARRAY(time), ARRAY(time, .max = 3))
#define SECURITY_LABEL IN_STRACE(CHARS(), REST(0))

static const struct type header_options = { .kind = TYPE_BYTES };

static const struct names named_in_strace = NAMES(
	NAME_WITH(SCM_, RIGHTS, AS_ELEMENTS(ARRAY(FD), FD)),
	NAME_WITH(SCM_, CREDENTIALS, ALSO_IN_STRACE(&ucred_type)),
	NAME_WITH(SCM_, SECURITY, SECURITY_LABEL), NAME_WITH(SCM_, PIDFD, ALSO_IN_STRACE(FD)),
	NAME_WITH(SO_, TIMESTAMP_OLD, ALSO_IN_STRACE(&timeval_type)),
	NAME_WITH(SO_, TIMESTAMP_NEW, ALSO_IN_STRACE(&timeval64_type)),
	NAME_WITH(SO_, TIMESTAMPNS_OLD, ALSO_IN_STRACE(&timespec_type)),
	NAME_WITH(SO_, TIMESTAMPNS_NEW, ALSO_IN_STRACE(&timespec64_type)),
	NAME_WITH(SO_, TIMESTAMPING_OLD, THREE_TIMES(&timespec_type)),
	NAME_WITH(SO_, TIMESTAMPING_NEW, THREE_TIMES(&timespec64_type)),
	NAME(SCM_, TIMESTAMPING_OPT_STATS),
	NAME_WITH(SCM_, TIMESTAMPING_PKTINFO, STRUCT({ "if_index", UINT }, { "pkt_length", UINT })),
	NAME_WITH(SCM_, TS_OPT_ID, UINT), NAME_WITH(SO_, TXTIME, U64),
	NAME_WITH(SO_, WIFI_STATUS, INT), NAME_WITH(SCM_, INQ, INT), NAME(SCM_, DEVMEM_LINEAR),
	NAME(SCM_, DEVMEM_DMABUF));
static const struct names socket_messages =
	NAMES_THEN(&named_in_strace, NAME_WITH(SO_, MARK, UINT), NAME_WITH(SO_, PRIORITY, UINT),
		   NAME_WITH(SO_, RXQ_OVFL, UINT));

/* Sent, these two ask for timestamps instead of holding them. */
static const struct names socket_requests =
	NAMES_THEN(&socket_messages, NAME_WITH(SO_, TIMESTAMPING_OLD, FLAGS(timestamping_flags)),
		   NAME_WITH(SO_, TIMESTAMPING_NEW, FLAGS(timestamping_flags)));

static const struct names error_origins =
	NAMES(NAME(SO_EE_ORIGIN_, NONE), NAME(SO_EE_ORIGIN_, LOCAL), NAME(SO_EE_ORIGIN_, ICMP),
	      NAME(SO_EE_ORIGIN_, ICMP6), NAME(SO_EE_ORIGIN_, TIMESTAMPING),
	      NAME(SO_EE_ORIGIN_, ZEROCOPY), NAME(SO_EE_ORIGIN_, TXTIME));

#define EXTENDED_ERROR(address) \
	MEMBERS_AS("ee_errno:u, ee_origin:u, *", \
		   STRUCT({ "ee_errno", SOCKET_ERROR }, \
			  { "ee_origin", ENUM_OF_WIDTH(1, error_origins) }, \
			  { "ee_type", UNSIGNED(1) }, { "ee_code", UNSIGNED(1) }, \
			  { "ee_info", UINT }, { "ee_data", UINT }, { "offender", address }))

/* The kernel gives TOS as a byte, and takes a byte or an int. */
static const struct names ip_named_in_strace =
	NAMES(NAME_WITH(IP_, TOS, AS_ELEMENTS(HEX(1), HEX(1))),
	      NAME_WITH(IP_, TTL, AS_ELEMENTS(INT, UINT)),
	      NAME_WITH(IP_, RECVOPTS, AS_ELEMENTS(&header_options, HEX(1))),
	      NAME_WITH(IP_, RETOPTS, AS_ELEMENTS(&header_options, HEX(1))),
	      NAME_WITH(IP_, PKTINFO, ALSO_IN_STRACE(&in_pktinfo_type)),
	      NAME_WITH(IP_, RECVERR, ALSO_IN_STRACE(EXTENDED_ERROR(&sockaddr_in_type))),
	      NAME_WITH(IP_, ORIGDSTADDR, ALSO_IN_STRACE(&sockaddr_in_type)),
	      NAME_WITH(IP_, CHECKSUM, AS_ELEMENTS(HEX(4), UINT)),
	      NAME_WITH(IP_, PROTOCOL, IN_BRACKETS(ENUM(ip_protocols))),
	      NAME_WITH(SCM_, SECURITY, SECURITY_LABEL));
static const struct names ip_messages =
	NAMES_THEN(&ip_named_in_strace, NAME_WITH(IP_, RECVFRAGSIZE, INT));

static const struct names ipv6_messages =
	NAMES(NAME_WITH(IPV6_, PKTINFO, &in6_pktinfo_type), NAME_WITH(IPV6_, HOPLIMIT, INT),
	      NAME_WITH(IPV6_, TCLASS, INT),
	      NAME_WITH(IPV6_, FLOWINFO, INTEGER(4, show_hex, .traits = TRAIT_BIG_ENDIAN)),
	      NAME_WITH(IPV6_, RECVERR, EXTENDED_ERROR(&sockaddr_in6_type)),
	      NAME_WITH(IPV6_, PATHMTU, &ip6_mtuinfo_type), NAME_WITH(IPV6_, DONTFRAG, INT),
	      NAME_WITH(IPV6_, ORIGDSTADDR, &sockaddr_in6_type),
	      NAME_WITH(IPV6_, RECVFRAGSIZE, INT), NAME(IPV6_, NEXTHOP), NAME(IPV6_, HOPOPTS),
	      NAME(IPV6_, DSTOPTS), NAME(IPV6_, RTHDR), NAME(IPV6_, RTHDRDSTOPTS),
	      NAME_WITH(IPV6_, 2292PKTINFO, &in6_pktinfo_type), NAME_WITH(IPV6_, 2292HOPLIMIT, INT),
	      NAME(IPV6_, 2292HOPOPTS), NAME(IPV6_, 2292DSTOPTS), NAME(IPV6_, 2292RTHDR));

static const struct names tcp_messages = NAMES(NAME_WITH(TCP_CM_, INQ, INT));
static const struct names udp_messages =
	NAMES(NAME_WITH(UDP_, SEGMENT, UNSIGNED(2)), NAME_WITH(UDP_, GRO, INT));
static const struct names netlink_messages =
	NAMES(NAME_WITH(NETLINK_, PKTINFO, STRUCT({ "group", UINT })),
	      NAME_WITH(NETLINK_, LISTEN_ALL_NSID, INT));
static const struct names tls_messages = NAMES(NAME_WITH(TLS_, SET_RECORD_TYPE, UNSIGNED(1)),
					       NAME_WITH(TLS_, GET_RECORD_TYPE, UNSIGNED(1)));

static const struct type tpacket_auxdata =
	KERNEL_STRUCT("tpacket_auxdata", { "tp_status", HEX(4) }, { "tp_len", UINT },
		      { "tp_snaplen", UINT }, { "tp_mac", UNSIGNED(2) }, { "tp_net", UNSIGNED(2) },
		      { "tp_vlan_tci", UNSIGNED(2) }, { "tp_vlan_tpid", HEX(2) });
static const struct names packet_messages =
	NAMES(NAME_WITH(PACKET_, AUXDATA, &tpacket_auxdata), NAME(PACKET_, TX_TIMESTAMP));

static const struct names cipher_operations = NAMES(NAME(ALG_OP_, DECRYPT), NAME(ALG_OP_, ENCRYPT));
static const struct names alg_messages =
	NAMES(NAME(ALG_, SET_IV), NAME_WITH(ALG_, SET_OP, ENUM(cipher_operations)),
	      NAME_WITH(ALG_, SET_AEAD_ASSOCLEN, UINT));

static const struct names messages_by_level =
	NAMES(CASE(K_SOL_SOCKET, ENUM(socket_messages)), CASE(K_IPPROTO_IP, ENUM(ip_messages)),
	      CASE(K_IPPROTO_IPV6, ENUM(ipv6_messages)), CASE(K_IPPROTO_TCP, ENUM(tcp_messages)),
	      CASE(K_IPPROTO_UDP, ENUM(udp_messages)), CASE(K_SOL_NETLINK, ENUM(netlink_messages)),
	      CASE(K_SOL_PACKET, ENUM(packet_messages)), CASE(K_SOL_TLS, ENUM(tls_messages)),
	      CASE(K_SOL_ALG, ENUM(alg_messages)));

static const struct names levels_in_strace = NAMES(CASE(K_SOL_SOCKET, ENUM(named_in_strace)),
						   CASE(K_IPPROTO_IP, ENUM(ip_named_in_strace)));

static const struct type cmsghdr =
	KERNEL_STRUCT("cmsghdr", { "cmsg_len", SIZE },
		      { "cmsg_level", IN_STRACE(NUMBER_OR(4, socket_levels), ENUM(socket_levels)) },
		      { "cmsg_type", IN_STRACE(SWITCH("cmsg_level", messages_by_level, INT),
					       SWITCH("cmsg_level", levels_in_strace, HEX(4))) });

static u32 header_size(enum abi abi)
{
	return abi_word_size(abi) + 2 * sizeof(s32);
}

static void decode_as_strace_does(struct decoder *decoder, const struct type *type, bool is_time,
				  const struct place *data)
{
	enum abi abi = decoder_abi(decoder);
	const struct type *theirs = type && type->kind == TYPE_BY_SYNTAX ? type->other : NULL;
	bool is_list = theirs && theirs->kind == TYPE_ARRAY && !theirs->length.max;

	if (theirs && data->bytes.size >= type_layout(is_list ? theirs->target : theirs, abi).size)
		decode_socket_value(decoder, theirs, data);
	else if (theirs && is_time)
		emit_number(decoder, VALUE_UNKNOWN, 0);
	else
		emit_escapes(decoder, data->bytes, true);
}

static void decode_data(struct decoder *decoder, const struct place *message, u64 length)
{
	enum abi abi = decoder_abi(decoder);
	u64 level = view_number(message->bytes, abi_word_size(abi), sizeof(s32));
	u64 kind = view_number(message->bytes, abi_word_size(abi) + sizeof(s32), sizeof(s32));
	const struct name *name = names_find(&messages_by_level, abi, level, UINT32_MAX);
	struct place data = place_slice(message, header_size(abi), SIZE_MAX);
	bool is_for_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	const struct type *type;

	if (level == K_SOL_SOCKET && !message->is_output && !is_for_strace)
		name = names_find(&socket_requests, abi, kind, UINT32_MAX);
	else if (name)
		name = names_find(name->type->names, abi, kind, UINT32_MAX);
	type = name ? name->type : NULL;
	emit_label(decoder, "cmsg_data");
	if (is_for_strace) {
		if (data.bytes.size)
			decode_as_strace_does(decoder, type,
					      level == K_SOL_SOCKET && kind > K_SCM_PIDFD, &data);
		return;
	}
	/* Where the buffer runs out, the kernel shortens cmsg_len too. */
	data.cut = length > message->bytes.size ||
		   (type && data.bytes.size < type_layout(type, abi).size);
	if ((type && type_on(type, abi) == &header_options) ||
	    !decode_socket_value(decoder, type, &data))
		emit_buffer(decoder, data.bytes, length - header_size(abi));
}

/* strace says where the bytes are that make no message. */
static void decode_leftover(struct decoder *decoder, const struct place *rest)
{
	static const struct idiom idiom = { .text = "... /* $:x */" };
	size_t position = emit_position(decoder);

	emit_number(decoder, VALUE_HEX, rest->address);
	emit_idiom(decoder, position, &idiom);
}

static void decode_control(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	u32 word = abi_word_size(decoder_abi(decoder)), header = header_size(decoder_abi(decoder));
	bool is_for_strace = decoder_syntax(decoder) == SYNTAX_STRACE;
	struct place rest = *place;

	if (is_for_strace && rest.bytes.size < header) {
		emit_number(decoder, VALUE_UNREADABLE, place->address);
		return;
	}
	emit_open(decoder, VALUE_ARRAY);
	while (rest.bytes.size >= header) {
		u64 length = view_number(rest.bytes, 0, word);
		struct place message = place_slice(
			&rest, 0, length < header ? header : AT_MOST(length, rest.bytes.size));

		emit_open(decoder, VALUE_STRUCT);
		decode_members(decoder, &cmsghdr, &message);
		if (length > header)
			decode_data(decoder, &message, length);
		emit_close(decoder);
		rest = place_slice(&rest, (message.bytes.size + word - 1) & ~(size_t)(word - 1),
				   SIZE_MAX);
		if (length < header)
			break;
	}
	if (is_for_strace && rest.bytes.size)
		decode_leftover(decoder, &rest);
	else if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

#define LEVEL_AND_TYPE(level, type) ((u64)(type) << 32 | (level))

/* Names the fds, pids and interfaces in the message at `at`, if it is of a kind that has any. */
static void plan_passed_ids(struct planner *planner, struct location at, u8 length)
{
	u32 word = abi_word_size(planner_abi(planner)), header = header_size(planner_abi(planner));
	u8 kind = plan_load(planner,
			    (struct location){ .reg = at.reg, .in_memory = true, .offset = word },
			    sizeof(u64));
	u32 rights = plan_if_equal(planner, kind, LEVEL_AND_TYPE(K_SOL_SOCKET, K_SCM_RIGHTS));
	u32 pidfd = plan_if_equal(planner, kind, LEVEL_AND_TYPE(K_SOL_SOCKET, K_SCM_PIDFD));
	struct location data = at;
	u32 done, top;
	u8 left;

	data.offset += header;
	plan_type_if(planner, kind, LEVEL_AND_TYPE(K_SOL_SOCKET, K_SCM_CREDENTIALS), &ucred_type,
		     data);
	plan_type_if(planner, kind, LEVEL_AND_TYPE(K_IPPROTO_IP, K_IP_PKTINFO), &in_pktinfo_type,
		     data);
	plan_type_if(planner, kind, LEVEL_AND_TYPE(K_IPPROTO_IPV6, K_IPV6_PKTINFO),
		     &in6_pktinfo_type, data);
	done = plan_jump(planner, 0);
	plan_land(planner, rights);
	plan_land(planner, pidfd);
	left = plan_at_most(planner, length, CONTROL_SIZE_MAX);
	at = plan_cursor(planner, at, header);
	top = plan_if_below(planner, left, header + sizeof(s32));
	plan_type(planner, FD, at);
	plan_add(planner, at.reg, sizeof(s32));
	plan_add(planner, left, -(s64)sizeof(s32));
	plan_jump(planner, top);
	plan_land(planner, top);
	plan_land(planner, done);
}

static void plan_control(struct planner *planner, const struct type *type, struct location at)
{
	u32 word = abi_word_size(planner_abi(planner)), header = header_size(planner_abi(planner));
	u32 top, malformed;
	u8 left, length;

	if (!at.is_due)
		return;
	left = plan_at_most(planner, plan_lookup(planner, type->length.of), CONTROL_SIZE_MAX);
	at = plan_cursor(planner, at, 0);
	top = plan_if_below(planner, left, header);
	length = plan_load(planner, at, word);
	malformed = plan_if_below(planner, length, header);
	plan_step(planner, (struct step){ .op = OP_MIN, .to = length, .a = length, .b = left });
	plan_passed_ids(planner, at, length);

	plan_add(planner, length, word - 1);
	plan_step(planner,
		  (struct step){ .op = OP_BITS, .to = length, .a = length, .y = ~(word - 1ULL) });
	plan_step(planner, (struct step){ .op = OP_MIN, .to = length, .a = length, .b = left });
	plan_step(planner, (struct step){ .op = OP_SUBTRACT, .to = left, .a = left, .b = length });
	/* Registers are added by subtracting a negative. */
	plan_step(planner, (struct step){ .op = OP_SUBTRACT,
					  .to = length,
					  .a = plan_constant(planner, 0),
					  .b = length });
	plan_step(planner,
		  (struct step){ .op = OP_SUBTRACT, .to = at.reg, .a = at.reg, .b = length });
	plan_jump(planner, top);
	plan_land(planner, top);
	plan_land(planner, malformed);
}

const struct type control_messages = { .kind = TYPE_CUSTOM,
				       .length = { .of = "msg_controllen",
						   .max = CONTROL_SIZE_MAX },
				       .idiom = IDIOM(.text = "$:w"),
				       .decode = decode_control,
				       .plan = plan_control };
