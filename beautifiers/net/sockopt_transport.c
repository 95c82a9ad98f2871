/* The options of TCP and UDP. */
#include "common/reserved.h"
#include "net/interface.h"
#include "net/sockaddr_forms.h"
#include "net/sockopt.h"

/* Constants from: linux/tcp.h linux/udp.h libc:netinet/tcp.h */
#include "constants/sockopt_transport.h"

static const struct names tcp_states =
	NAMES(NAME(TCP_, ESTABLISHED), NAME(TCP_, SYN_SENT), NAME(TCP_, SYN_RECV),
	      NAME(TCP_, FIN_WAIT1), NAME(TCP_, FIN_WAIT2), NAME(TCP_, TIME_WAIT),
	      NAME(TCP_, CLOSE), NAME(TCP_, CLOSE_WAIT), NAME(TCP_, LAST_ACK), NAME(TCP_, LISTEN),
	      NAME(TCP_, CLOSING), NAME_AS("NEW_SYN_RECV", 12), NAME_AS("BOUND_INACTIVE", 13));
static const struct names congestion_states =
	NAMES(NAME(TCP_CA_, Open), NAME(TCP_CA_, Disorder), NAME(TCP_CA_, CWR),
	      NAME(TCP_CA_, Recovery), NAME(TCP_CA_, Loss));
static const struct names negotiated =
	NAMES(NAME(TCPI_OPT_, TIMESTAMPS), NAME(TCPI_OPT_, SACK), NAME(TCPI_OPT_, WSCALE),
	      NAME(TCPI_OPT_, ECN), NAME(TCPI_OPT_, ECN_SEEN), NAME(TCPI_OPT_, SYN_DATA),
	      NAME(TCPI_OPT_, USEC_TS), NAME(TCPI_OPT_, TFO_CHILD));

static void show_window_scales(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_STRUCT);
	emit_label(decoder, "tcpi_snd_wscale");
	emit_number(decoder, VALUE_UNSIGNED, number & 0xf);
	emit_label(decoder, "tcpi_rcv_wscale");
	emit_number(decoder, VALUE_UNSIGNED, number >> 4);
	emit_close(decoder);
}

static const struct names delivery_bits = NAMES(NAME_AS("DELIVERY_RATE_APP_LIMITED", 1));

/* It has no tag, as it grows with most releases and "wscale" and "bits" stand for bit-fields. */
static const struct type tcp_info = STRUCT_OF(
	{ "tcpi_state", ENUM_OF_WIDTH(1, tcp_states) },
	{ "tcpi_ca_state", ENUM_OF_WIDTH(1, congestion_states) },
	{ "tcpi_retransmits", UNSIGNED(1) }, { "tcpi_probes", UNSIGNED(1) },
	{ "tcpi_backoff", UNSIGNED(1) }, { "tcpi_options", FLAGS_OF_WIDTH(1, negotiated) },
	{ "wscale", INTEGER(1, show_window_scales) }, { "bits", FLAGS_OF_WIDTH(1, delivery_bits) },
	{ "tcpi_rto", UINT }, { "tcpi_ato", UINT }, { "tcpi_snd_mss", UINT },
	{ "tcpi_rcv_mss", UINT }, { "tcpi_unacked", UINT }, { "tcpi_sacked", UINT },
	{ "tcpi_lost", UINT }, { "tcpi_retrans", UINT }, { "tcpi_fackets", UINT },
	{ "tcpi_last_data_sent", UINT }, { "tcpi_last_ack_sent", UINT },
	{ "tcpi_last_data_recv", UINT }, { "tcpi_last_ack_recv", UINT }, { "tcpi_pmtu", UINT },
	{ "tcpi_rcv_ssthresh", UINT }, { "tcpi_rtt", UINT }, { "tcpi_rttvar", UINT },
	{ "tcpi_snd_ssthresh", UINT }, { "tcpi_snd_cwnd", UINT }, { "tcpi_advmss", UINT },
	{ "tcpi_reordering", UINT }, { "tcpi_rcv_rtt", UINT }, { "tcpi_rcv_space", UINT },
	{ "tcpi_total_retrans", UINT }, { "tcpi_pacing_rate", U64 },
	{ "tcpi_max_pacing_rate", U64 }, { "tcpi_bytes_acked", U64 },
	{ "tcpi_bytes_received", U64 }, { "tcpi_segs_out", UINT }, { "tcpi_segs_in", UINT },
	{ "tcpi_notsent_bytes", UINT }, { "tcpi_min_rtt", UINT }, { "tcpi_data_segs_in", UINT },
	{ "tcpi_data_segs_out", UINT }, { "tcpi_delivery_rate", U64 }, { "tcpi_busy_time", U64 },
	{ "tcpi_rwnd_limited", U64 }, { "tcpi_sndbuf_limited", U64 }, { "tcpi_delivered", UINT },
	{ "tcpi_delivered_ce", UINT }, { "tcpi_bytes_sent", U64 }, { "tcpi_bytes_retrans", U64 },
	{ "tcpi_dsack_dups", UINT }, { "tcpi_reord_seen", UINT }, { "tcpi_rcv_ooopack", UINT },
	{ "tcpi_snd_wnd", UINT }, { "tcpi_rcv_wnd", UINT }, { "tcpi_rehash", UINT },
	{ "tcpi_total_rto", UNSIGNED(2) }, { "tcpi_total_rto_recoveries", UNSIGNED(2) },
	{ "tcpi_total_rto_time", UINT }, { "tcpi_received_ce", UINT },
	{ "tcpi_delivered_e1_bytes", UINT }, { "tcpi_delivered_e0_bytes", UINT },
	{ "tcpi_delivered_ce_bytes", UINT }, { "tcpi_received_e1_bytes", UINT },
	{ "tcpi_received_e0_bytes", UINT }, { "tcpi_received_ce_bytes", UINT },
	{ "ecn_bits", HEX(4) });

static const struct type tcp_repair_window =
	KERNEL_STRUCT("tcp_repair_window", { "snd_wl1", UINT }, { "snd_wnd", UINT },
		      { "max_window", UINT }, { "rcv_wnd", UINT }, { "rcv_wup", UINT });

static const struct names repair_queues =
	NAMES(NAME(TCP_, NO_QUEUE), NAME(TCP_, RECV_QUEUE), NAME(TCP_, SEND_QUEUE));

#define KEY_SIZE 80

static void decode_key(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u64 length = 0;
	struct place key;

	decoder_lookup(decoder, type->context, &length);
	key = place_slice(place, 0, length);
	decode_type(decoder, WITH_IDIOM(&as_escapes, REST(KEY_SIZE)), &key);
}

#define KEY(length_member) \
	TYPE(.kind = TYPE_CUSTOM, .decode = decode_key, .length.max = KEY_SIZE, \
	     .context = length_member)

static const struct names signature_flags =
	NAMES(NAME(TCP_MD5SIG_FLAG_, PREFIX), NAME(TCP_MD5SIG_FLAG_, IFINDEX));
static const struct type tcp_md5sig =
	KERNEL_STRUCT("tcp_md5sig", { "tcpm_addr", &sockaddr_type },
		      { "tcpm_flags", FLAGS_OF_WIDTH(1, signature_flags) },
		      { "tcpm_prefixlen", UNSIGNED(1) }, { "tcpm_keylen", UNSIGNED(2) },
		      { "tcpm_ifindex", INT }, { "tcpm_key", KEY("tcpm_keylen") });

/* Its names are those of the bits from the lowest up, with a NULL after the last. */
static void decode_bits(struct decoder *decoder, const struct type *type, const struct place *place)
{
	const char *const *names = type->context;
	u64 bits = view_number(place->bytes, 0, sizeof(u32));

	for (; *names; names++, bits >>= 1) {
		emit_label(decoder, *names);
		emit_number(decoder, VALUE_UNSIGNED, bits & 1);
	}
	if (!bits)
		return;
	emit_label(decoder, "reserved");
	emit_number(decoder, VALUE_HEX, bits);
}

/* clang-format off */
#define BITS(...) \
	{ NULL, TYPE(.kind = TYPE_CUSTOM, .width = 4, .length.max = 4, .decode = decode_bits, \
		     .context = (const char *const[]){ __VA_ARGS__, NULL }) }
/* clang-format on */

static const struct names key_flags =
	NAMES(NAME(TCP_AO_KEYF_, IFINDEX), NAME(TCP_AO_KEYF_, EXCLUDE_OPT));

const struct type tcp_ao_add = STRUCT_AS(
	"addr, prefix, alg_name, ifindex, set_current, set_rnext, reserved, reserved2, sndid, rcvid, maclen, keyflags, key, keylen",
	{ "addr", &sockaddr_type }, { "alg_name", CHARS(.max = 64) },
	{ "ifindex", SIGNED_INTERFACE_INDEX }, BITS("set_current", "set_rnext"),
	RESERVED("reserved2", 2), { "prefix", UNSIGNED(1) }, { "sndid", UNSIGNED(1) },
	{ "rcvid", UNSIGNED(1) }, { "maclen", UNSIGNED(1) },
	{ "keyflags", FLAGS_OF_WIDTH(1, key_flags) }, { "keylen", UNSIGNED(1) },
	{ "key", KEY("keylen") });
static const struct type tcp_ao_del =
	STRUCT_OF({ "addr", &sockaddr_type }, { "ifindex", INT },
		  BITS("set_current", "set_rnext", "del_async"), RESERVED("reserved2", 2),
		  { "prefix", UNSIGNED(1) }, { "sndid", UNSIGNED(1) }, { "rcvid", UNSIGNED(1) },
		  { "current_key", UNSIGNED(1) }, { "rnext", UNSIGNED(1) },
		  { "keyflags", FLAGS_OF_WIDTH(1, key_flags) });
static const struct type tcp_ao_info_opt = STRUCT_OF(
	BITS("set_current", "set_rnext", "ao_required", "set_counters", "accept_icmps"),
	RESERVED("reserved2", 2), { "current_key", UNSIGNED(1) }, { "rnext", UNSIGNED(1) },
	{ "pkt_good", U64 }, { "pkt_bad", U64 }, { "pkt_key_not_found", U64 },
	{ "pkt_ao_required", U64 }, { "pkt_dropped_icmp", U64 });
static const struct type tcp_ao_repair =
	STRUCT_OF({ "snt_isn", BIG_ENDIAN_UNSIGNED(4) }, { "rcv_isn", BIG_ENDIAN_UNSIGNED(4) },
		  { "snd_sne", UINT }, { "rcv_sne", UINT });

#define LATER(type) DEEPER(OPTION_BYTES, type)

const struct names tcp_options = NAMES(
	NAME_WITH(TCP_, NODELAY, INT), NAME_WITH(TCP_, MAXSEG, INT), NAME_WITH(TCP_, CORK, INT),
	NAME_WITH(TCP_, KEEPIDLE, INT), NAME_WITH(TCP_, KEEPINTVL, INT),
	NAME_WITH(TCP_, KEEPCNT, INT), NAME_WITH(TCP_, SYNCNT, INT), NAME_WITH(TCP_, LINGER2, INT),
	NAME_WITH(TCP_, DEFER_ACCEPT, INT), NAME_WITH(TCP_, WINDOW_CLAMP, INT),
	NAME_WITH(TCP_, INFO, &tcp_info), NAME_WITH(TCP_, QUICKACK, INT),
	NAME_WITH(TCP_, CONGESTION, CHARS()), NAME_WITH(TCP_, MD5SIG, LATER(&tcp_md5sig)),
	NAME_WITH(TCP_, THIN_LINEAR_TIMEOUTS, INT), NAME_WITH(TCP_, THIN_DUPACK, INT),
	NAME_WITH(TCP_, USER_TIMEOUT, INT), NAME_WITH(TCP_, REPAIR, INT),
	NAME_WITH(TCP_, REPAIR_QUEUE, ENUM(repair_queues)), NAME_WITH(TCP_, QUEUE_SEQ, UINT),
	NAME_WITH(TCP_, REPAIR_OPTIONS, ARRAY(STRUCT({ "opt_code", UINT }, { "opt_val", UINT }))),
	NAME_WITH(TCP_, FASTOPEN, INT), NAME_WITH(TCP_, TIMESTAMP, UINT),
	NAME_WITH(TCP_, NOTSENT_LOWAT, UINT), NAME(TCP_, CC_INFO), NAME_WITH(TCP_, SAVE_SYN, INT),
	NAME(TCP_, SAVED_SYN), NAME_WITH(TCP_, REPAIR_WINDOW, &tcp_repair_window),
	NAME_WITH(TCP_, FASTOPEN_CONNECT, INT), NAME_WITH(TCP_, ULP, CHARS()),
	NAME_WITH(TCP_, MD5SIG_EXT, LATER(&tcp_md5sig)), NAME(TCP_, FASTOPEN_KEY),
	NAME_WITH(TCP_, FASTOPEN_NO_COOKIE, INT), NAME(TCP_, ZEROCOPY_RECEIVE),
	NAME_WITH(TCP_, INQ, INT), NAME_WITH(TCP_, TX_DELAY, INT),
	NAME_WITH(TCP_, AO_ADD_KEY,
		  SPELLED(LATER(&tcp_ao_add), &tcp_ao_add, .given = FITS_IF_WHOLE)),
	NAME_WITH(TCP_, AO_DEL_KEY, LATER(&tcp_ao_del)),
	NAME_WITH(TCP_, AO_INFO, LATER(&tcp_ao_info_opt)), NAME(TCP_, AO_GET_KEYS),
	NAME_WITH(TCP_, AO_REPAIR, LATER(&tcp_ao_repair)),
	NAME_PREFIXED("TCP_", "COOKIE_TRANSACTIONS", 0, NULL, 15), NAME_WITH(TCP_, IS_MPTCP, INT),
	NAME_WITH(TCP_, RTO_MAX_MS, INT), NAME_WITH(TCP_, RTO_MIN_US, INT),
	NAME_WITH(TCP_, DELACK_MAX_US, INT));

static const struct names encapsulations =
	NAMES(NAME(UDP_ENCAP_, ESPINUDP_NON_IKE), NAME(UDP_ENCAP_, ESPINUDP),
	      NAME(UDP_ENCAP_, L2TPINUDP), NAME(UDP_ENCAP_, GTP0), NAME(UDP_ENCAP_, GTP1U),
	      NAME(UDP_ENCAP_, RXRPC), NAME(UDP_ENCAP_, OVPNINUDP));

const struct names udp_options =
	NAMES(NAME_WITH(UDP_, CORK, INT), NAME_WITH(UDP_, ENCAP, NUMBER_OR(4, encapsulations)),
	      NAME_WITH(UDP_, NO_CHECK6_TX, INT), NAME_WITH(UDP_, NO_CHECK6_RX, INT),
	      NAME_WITH(UDP_, SEGMENT, INT), NAME_WITH(UDP_, GRO, INT));
