/* The diagnosis of IP sockets. */
#include "net/interface.h"
#include "net/network_address.h"
#include "net/socket.h"
#include "net/sockopt.h"
#include "netlink/sock_diag.h"

/*
 * Constants from: linux/inet_diag.h linux/sock_diag.h linux/tls.h linux/mptcp.h linux/tcp.h
 * linux/in.h libc:sys/socket.h
 */
#include "constants/inet_diag.h"

#define ADDRESS_SIZE 16

/* The holder has all the bytes, and then the address that they are, if any. */
static void write_address(struct strace_writer *writer, const struct value *holder)
{
	const struct value *bytes = value_first(holder), *address = value_next(bytes);
	enum constant_style style = strace_constants(writer);

	/* One of IPv6 names its member by itself. */
	if (address && !address->width) {
		strace_value(writer, address);
		return;
	}
	strace_printf(writer, "%s=", holder->label);
	if (address && style == CONSTANTS_NAMED) {
		strace_value(writer, address);
	} else if (!address && bytes && bytes->kind == VALUE_BUFFER) {
		strace_value(writer, bytes);
	} else if (bytes) {
		strace_quoted(writer, bytes->text, QUOTE_IN_HEX);
		if (address && style == CONSTANTS_VERBOSE)
			strace_printf(writer, " /* inet_addr(\"%.*s\") */", (int)address->text.size,
				      (const char *)address->text.data);
	}
}

static const struct idiom address_with_name = { .write = write_address };

struct address_member {
	/* The member that holds the family. */
	const char *family;
	/* It ends its struct, and takes only the room that it needs. */
	bool is_flexible;
};

static void decode_address_member(struct decoder *decoder, const struct type *type,
				  const struct place *place)
{
	const struct address_member *member = type->context;
	const struct type *address = NULL;
	u64 family = 0;

	decoder_lookup(decoder, member->family, &family);
	if (family == K_AF_INET6 && place->bytes.size >= ADDRESS_SIZE)
		address = type->target;
	/* SMC's sockets are named by addresses of IPv4. */
	else if ((family == K_AF_INET || family == K_AF_SMC) && place->bytes.size >= sizeof(u32))
		address = &in_addr_type;
	if (decoder_syntax(decoder) != SYNTAX_STRACE) {
		decode_netlink_value(decoder, address, place);
		return;
	}
	emit_open_as(decoder, VALUE_ARRAY, &address_with_name);
	if (member->is_flexible && !address)
		decode_type(decoder, &nla_bytes, place);
	else
		emit_string(
			decoder,
			view_slice(place->bytes, 0, member->is_flexible ? sizeof(u32) : SIZE_MAX),
			0);
	if (address)
		decode_type(decoder, address, place);
	emit_close(decoder);
}

/* clang-format off */
/* Its entry in a list of members is "$name". */
#define ADDRESS_MEMBER(name, ...) \
	{ name, TYPE(.kind = TYPE_CUSTOM, .decode = decode_address_member, \
		     .context = &(const struct address_member){ __VA_ARGS__ }, \
		     .target = IN6_MEMBER(name), .width = 4, .length.max = ADDRESS_SIZE) }
/* clang-format on */

const struct type inet_socket_id =
	KERNEL_STRUCT_AS("inet_diag_sockid", "idiag_sport, idiag_dport, $idiag_src, $idiag_dst, *",
			 { "idiag_sport", NETWORK_PORT }, { "idiag_dport", NETWORK_PORT },
			 ADDRESS_MEMBER("idiag_src", DIAG_FAMILY, false),
			 ADDRESS_MEMBER("idiag_dst", DIAG_FAMILY, false),
			 { "idiag_if", INTERFACE_INDEX }, { "idiag_cookie", &diag_cookie });

static const struct type host_condition = STRUCT_AS(
	"family, prefix_len, port:u, $addr", { "family", &diag_family }, { "prefix_len", &nla_u8 },
	{ "port", INT }, ADDRESS_MEMBER("addr", "family", true));
static const struct type mark_condition =
	KERNEL_STRUCT("inet_diag_markcond", { "mark", UINT }, { "mask", UINT });
static const struct type operation;

/* A port is in the `no` of a second operation. */
#define PORT IN_STRACE(STRUCT(PADDING(2), { "port", &nla_u16 }), &operation)
#define HOST GROWING_FROM(8, &host_condition)

static const struct names operations = NAMES(
	NAME(INET_DIAG_BC_, NOP), NAME(INET_DIAG_BC_, JMP), NAME_WITH(INET_DIAG_BC_, S_GE, PORT),
	NAME_WITH(INET_DIAG_BC_, S_LE, PORT), NAME_WITH(INET_DIAG_BC_, D_GE, PORT),
	NAME_WITH(INET_DIAG_BC_, D_LE, PORT), NAME(INET_DIAG_BC_, AUTO),
	NAME_WITH(INET_DIAG_BC_, S_COND, HOST), NAME_WITH(INET_DIAG_BC_, D_COND, HOST),
	NAME_WITH(INET_DIAG_BC_, DEV_COND, INTERFACE_INDEX),
	NAME_WITH(INET_DIAG_BC_, MARK_COND, &mark_condition),
	NAME_WITH(INET_DIAG_BC_, S_EQ, BEYOND_STRACE(PORT)),
	NAME_WITH(INET_DIAG_BC_, D_EQ, BEYOND_STRACE(PORT)),
	NAME_WITH(INET_DIAG_BC_, CGROUP_COND, BEYOND_STRACE(&nla_u64)));
static const struct type operation =
	KERNEL_STRUCT("inet_diag_bc_op", { "code", ENUM_OF_WIDTH(1, operations) },
		      { "yes", &nla_u8 }, { "no", &nla_u16 });
static const struct type *const instruction =
	BODY(&operation, OR_BYTES(SWITCH("code", operations, NULL)));

/* Each instruction's `yes` leads to the next. strace shows only the first. */
static void decode_bytecode(struct decoder *decoder, UNUSED const struct type *type,
			    const struct place *place)
{
	emit_open(decoder, VALUE_ARRAY);
	for (size_t at = 0; at < place->bytes.size;) {
		size_t size = view_number(place->bytes, at + 1, 1);
		struct place next = place_slice(place, at, size < sizeof(u32) ? SIZE_MAX : size);

		decode_type(decoder, instruction, &next);
		at += next.bytes.size;
	}
	emit_close(decoder);
}

#define PROTOCOL ANY_WIDTH(ENUM(ip_protocols))

static const struct names storage_requests =
	NAMES(NAME(SK_DIAG_BPF_STORAGE_REQ_, NONE),
	      NAME_WITH(SK_DIAG_BPF_STORAGE_REQ_, MAP_FD, &nla_s32));
static const struct names request_attributes = NAMES(
	NAME(INET_DIAG_REQ_, NONE),
	NAME_WITH(INET_DIAG_REQ_, BYTECODE,
		  IN_STRACE(CUSTOM(decode_bytecode, .max = 0),
			    BODY(&operation, SWITCH("code", operations, NULL)))),
	NAME_WITH(INET_DIAG_REQ_, SK_BPF_STORAGES, BEYOND_STRACE(ATTRIBUTES(storage_requests))),
	NAME_WITH(INET_DIAG_REQ_, PROTOCOL, PROTOCOL));

static const struct names extensions = { NAME_ENTRIES(
	EXTENSION(INET_DIAG_, MEMINFO), EXTENSION(INET_DIAG_, INFO),
	EXTENSION(INET_DIAG_, VEGASINFO), EXTENSION(INET_DIAG_, CONG), EXTENSION(INET_DIAG_, TOS),
	EXTENSION(INET_DIAG_, TCLASS), EXTENSION(INET_DIAG_, SKMEMINFO),
	EXTENSION(INET_DIAG_, SHUTDOWN)) };
static const struct type request =
	KERNEL_STRUCT("inet_diag_req_v2", { "sdiag_family", &diag_family },
		      { "sdiag_protocol", ENUM_OF_WIDTH(1, ip_protocols) },
		      { "idiag_ext", FLAGS_OF_WIDTH(1, extensions) }, PADDING(1),
		      { "idiag_states", FLAGS(socket_state_bits) }, { "id", &inet_socket_id });
static const struct type old_request =
	KERNEL_STRUCT("inet_diag_req", { "idiag_family", &diag_family },
		      { "idiag_src_len", &nla_u8 }, { "idiag_dst_len", &nla_u8 },
		      { "idiag_ext", FLAGS_OF_WIDTH(1, extensions) }, { "id", &inet_socket_id },
		      { "idiag_states", FLAGS(socket_state_bits) }, { "idiag_dbs", UINT });

static const struct type old_body = DIAG_BODY(&old_request, ATTRIBUTES(request_attributes));
static const struct names old_types =
	NAMES(CASE(K_TCPDIAG_GETSOCK, &old_body), CASE(K_DCCPDIAG_GETSOCK, &old_body));

const struct type inet_diag_request = {
	.kind = TYPE_BY_SYNTAX,
	.target = SWITCH("nlmsg_type", old_types,
			 FAMILY_BODY(&request, ATTRIBUTES(request_attributes)))
};

static const struct type memory =
	KERNEL_STRUCT("inet_diag_meminfo", { "idiag_rmem", UINT }, { "idiag_wmem", UINT },
		      { "idiag_fmem", UINT }, { "idiag_tmem", UINT });
static const struct type vegas =
	KERNEL_STRUCT("tcpvegas_info", { "tcpv_enabled", UINT }, { "tcpv_rttcnt", UINT },
		      { "tcpv_rtt", UINT }, { "tcpv_minrtt", UINT });
static const struct type dctcp = KERNEL_STRUCT(
	"tcp_dctcp_info", { "dctcp_enabled", &nla_u16 }, { "dctcp_ce_state", &nla_u16 },
	{ "dctcp_alpha", UINT }, { "dctcp_ab_ecn", UINT }, { "dctcp_ab_tot", UINT });
static const struct type bbr = KERNEL_STRUCT(
	"tcp_bbr_info", { "bbr_bw_lo", HEX(4) }, { "bbr_bw_hi", HEX(4) }, { "bbr_min_rtt", UINT },
	{ "bbr_pacing_gain", UINT }, { "bbr_cwnd_gain", UINT });
static const struct type signing_key = KERNEL_STRUCT_AS(
	"tcp_diag_md5sig", "tcpm_family, tcpm_prefixlen, tcpm_keylen, $tcpm_addr, tcpm_key",
	{ "tcpm_family", &diag_family }, { "tcpm_prefixlen", &nla_u8 }, { "tcpm_keylen", &nla_u16 },
	ADDRESS_MEMBER("tcpm_addr", "tcpm_family", false),
	{ "tcpm_key", FILLED_TO("tcpm_keylen", K_TCP_MD5SIG_MAXKEYLEN, &nla_bytes) });

static const struct names tls_versions = {
	NAME_ENTRIES(NAME(TLS_, 1_2_VERSION), NAME(TLS_, 1_3_VERSION)), .unknown = "TLS_???_VERSION"
};
static const struct names tls_ciphers =
	NAMES(NAME(TLS_CIPHER_, AES_GCM_128), NAME(TLS_CIPHER_, AES_GCM_256),
	      NAME(TLS_CIPHER_, AES_CCM_128), NAME(TLS_CIPHER_, CHACHA20_POLY1305),
	      NAME(TLS_CIPHER_, SM4_GCM), NAME(TLS_CIPHER_, SM4_CCM),
	      NAME(TLS_CIPHER_, ARIA_GCM_128), NAME(TLS_CIPHER_, ARIA_GCM_256));
static const struct names tls_offloads = NAMES(NAME(TLS_CONF_, BASE), NAME(TLS_CONF_, SW),
					       NAME(TLS_CONF_, HW), NAME(TLS_CONF_, HW_RECORD));
static const struct names tls = NAMES(
	NAME(TLS_INFO_, UNSPEC), NAME_WITH(TLS_INFO_, VERSION, ENUM_OF_WIDTH(2, tls_versions)),
	NAME_WITH(TLS_INFO_, CIPHER, ENUM_OF_WIDTH(2, tls_ciphers)),
	NAME_WITH(TLS_INFO_, TXCONF, ENUM_OF_WIDTH(2, tls_offloads)),
	NAME_WITH(TLS_INFO_, RXCONF, ENUM_OF_WIDTH(2, tls_offloads)),
	NAME_WITH(TLS_INFO_, ZC_RO_TX, &nla_flag), NAME_WITH(TLS_INFO_, RX_NO_PAD, &nla_flag),
	NAME_WITH(TLS_INFO_, TX_MAX_PAYLOAD_LEN, BEYOND_STRACE(&nla_u16)));
static const struct names subflow_flags =
	NAMES(NAME(MPTCP_SUBFLOW_FLAG_, MCAP_REM), NAME(MPTCP_SUBFLOW_FLAG_, MCAP_LOC),
	      NAME(MPTCP_SUBFLOW_FLAG_, JOIN_REM), NAME(MPTCP_SUBFLOW_FLAG_, JOIN_LOC),
	      NAME(MPTCP_SUBFLOW_FLAG_, BKUP_REM), NAME(MPTCP_SUBFLOW_FLAG_, BKUP_LOC),
	      NAME(MPTCP_SUBFLOW_FLAG_, FULLY_ESTABLISHED), NAME(MPTCP_SUBFLOW_FLAG_, CONNECTED),
	      NAME(MPTCP_SUBFLOW_FLAG_, MAPVALID));
static const struct names subflow = NAMES(
	NAME(MPTCP_SUBFLOW_ATTR_, UNSPEC), NAME_WITH(MPTCP_SUBFLOW_ATTR_, TOKEN_REM, &nla_x32),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, TOKEN_LOC, &nla_x32),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, RELWRITE_SEQ, &nla_u32),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, MAP_SEQ, &nla_u64),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, MAP_SFSEQ, &nla_u32),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, SSN_OFFSET, &nla_u32),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, MAP_DATALEN, &nla_u16),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, FLAGS, FLAGS(subflow_flags)),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, ID_REM, &nla_u8),
	NAME_WITH(MPTCP_SUBFLOW_ATTR_, ID_LOC, &nla_u8), NAME(MPTCP_SUBFLOW_ATTR_, PAD));
static const struct names upper_layer =
	NAMES(NAME(INET_ULP_INFO_, UNSPEC), NAME_WITH(INET_ULP_INFO_, NAME, &nla_string),
	      NAME_WITH(INET_ULP_INFO_, TLS, ATTRIBUTES(tls)),
	      NAME_WITH(INET_ULP_INFO_, MPTCP, ATTRIBUTES(subflow)));

static const struct names storage = NAMES(
	NAME(SK_DIAG_BPF_STORAGE_, NONE), NAME(SK_DIAG_BPF_STORAGE_, PAD),
	NAME_WITH(SK_DIAG_BPF_STORAGE_, MAP_ID, &nla_u32),
	NAME_WITH(SK_DIAG_BPF_STORAGE_, MAP_VALUE, IN_STRACE(&nla_bytes, ANY_WIDTH(&nla_x64))));
static const struct names storages = { NAME_ENTRIES(NAME(SK_DIAG_BPF_, STORAGE_REP_NONE),
						    NAME_WITH(SK_DIAG_BPF_, STORAGE,
							      ATTRIBUTES(storage))),
				       .unknown = "SK_DIAG_BPF_STORAGE_???" };

/* The bit-fields of struct inet_diag_sockopt. */
static const struct names options =
	NAMES(NAME_AS("recverr", 1 << 0), NAME_AS("is_icsk", 1 << 1), NAME_AS("freebind", 1 << 2),
	      NAME_AS("hdrincl", 1 << 3), NAME_AS("mc_loop", 1 << 4),
	      NAME_AS("transparent", 1 << 5), NAME_AS("mc_all", 1 << 6),
	      NAME_AS("nodefrag", 1 << 7), NAME_AS("bind_address_no_port", 1 << 8),
	      NAME_AS("recverr_rfc4884", 1 << 9), NAME_AS("defer_connect", 1 << 10));
#define OPTION_BITS 11

static void write_options(struct strace_writer *writer, const struct value *value)
{
	u32 bits = view_number(value->text, 0, sizeof(u16));
	struct view rest = view_slice(value->text, sizeof(u16), SIZE_MAX);
	const char *separator = "";

	strace_text(writer, "{");
	for (size_t i = 0; i < options.count; i++) {
		if (!(bits >> i & 1) && strace_abbreviates(writer))
			continue;
		strace_printf(writer, "%s%s=%u", separator, options.list[i].text, bits >> i & 1);
		separator = ", ";
	}
	if (bits >> OPTION_BITS || !strace_abbreviates(writer))
		strace_printf(writer, "%sunused=%#x /* bits 3..8 */", separator,
			      bits >> OPTION_BITS);
	strace_text(writer, "}");
	if (!rest.data || !rest.size ||
	    (!rest.data[0] && !memcmp(rest.data, rest.data + 1, rest.size - 1)))
		return;
	strace_printf(writer, ", /* bytes 2..%zu */ ", value->text.size - 1);
	strace_template(writer, &(struct value){ .kind = VALUE_STRING, .text = rest }, "$:h");
}

/* Whatever -X says, strace gives these as a number and then their names. */
static void write_shutdown(struct strace_writer *writer, const struct value *bits)
{
	u64 named = bits->number & 3;

	strace_template(writer, bits, "$:x");
	if (!bits->number || strace_constants(writer) == CONSTANTS_RAW)
		return;
	if (named)
		strace_template(writer, bits, " /* $:n */");
	else
		strace_printf(writer, " /* %s */", shutdown_bits.unknown);
}

/* Only the request tells which protocol's struct this is, but just TCP's begins with the state. */
static void decode_info(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	const size_t first_tcp_info_size = 104;
	const struct name *info = decoder_find_name(decoder, &tcp_options, K_TCP_INFO, UINT32_MAX);
	u64 state = 0;

	decoder_lookup(decoder, "idiag_state", &state);
	decode_netlink_value(decoder,
			     state && view_number(place->bytes, 0, 1) == state ?
				     GROWING_FROM(first_tcp_info_size, info->type) :
				     NULL,
			     place);
}

static const struct names answer_attributes = NAMES(
	NAME(INET_DIAG_, NONE), NAME_WITH(INET_DIAG_, MEMINFO, &memory),
	NAME_WITH(INET_DIAG_, INFO, BEYOND_STRACE(CUSTOM(decode_info, .max = 0))),
	NAME_WITH(INET_DIAG_, VEGASINFO, &vegas), NAME_WITH(INET_DIAG_, CONG, &nla_string),
	NAME_WITH(INET_DIAG_, TOS, &nla_u8), NAME_WITH(INET_DIAG_, TCLASS, &nla_u8),
	NAME_WITH(INET_DIAG_, SKMEMINFO, &diag_memory),
	NAME_WITH(INET_DIAG_, SHUTDOWN,
		  AT_MOST_BYTES(8, WRITTEN_BY(write_shutdown, FLAGS_OF_WIDTH(1, shutdown_bits)))),
	NAME_WITH(INET_DIAG_, DCTCPINFO, &dctcp), NAME_WITH(INET_DIAG_, PROTOCOL, PROTOCOL),
	NAME_WITH(INET_DIAG_, SKV6ONLY, &nla_u8),
	NAME_WITH(INET_DIAG_, LOCALS, EACH(&sockaddr_type)),
	NAME_WITH(INET_DIAG_, PEERS, EACH(&sockaddr_type)), NAME(INET_DIAG_, PAD),
	NAME_WITH(INET_DIAG_, MARK, &nla_u32), NAME_WITH(INET_DIAG_, BBRINFO, &bbr),
	NAME_WITH(INET_DIAG_, CLASS_ID, &nla_u32),
	NAME_WITH(INET_DIAG_, MD5SIG, EACH(&signing_key)),
	NAME_WITH(INET_DIAG_, ULP_INFO, ATTRIBUTES(upper_layer)),
	NAME_WITH(INET_DIAG_, SK_BPF_STORAGES, ATTRIBUTES(storages)),
	NAME_WITH(INET_DIAG_, CGROUP_ID, &nla_u64),
	NAME_WITH(INET_DIAG_, SOCKOPT,
		  IN_STRACE(FLAGS_OF_WIDTH(2, options),
			    GROWING_FROM(2, WRITTEN_BY(write_options,
						       CUSTOM(decode_whole, .max = 0))))));

static const struct names timers =
	NAMES(NAME(IDIAG_TIMER_, OFF), NAME(IDIAG_TIMER_, ON), NAME(IDIAG_TIMER_, KEEPALIVE),
	      NAME(IDIAG_TIMER_, TIMEWAIT), NAME(IDIAG_TIMER_, PROBE0), NAME(IDIAG_TIMER_, DELACK));
static const struct type answer =
	KERNEL_STRUCT("inet_diag_msg", { "idiag_family", &diag_family },
		      { "idiag_state", ENUM_OF_WIDTH(1, socket_states) },
		      { "idiag_timer", IN_STRACE(ENUM_OF_WIDTH(1, timers), &nla_u8) },
		      { "idiag_retrans", &nla_u8 }, { "id", &inet_socket_id },
		      { "idiag_expires", UINT }, { "idiag_rqueue", UINT }, { "idiag_wqueue", UINT },
		      { "idiag_uid", UINT }, { "idiag_inode", UINT });

const struct type inet_diag_answer = DIAG_BODY(&answer, ATTRIBUTES(answer_attributes));
