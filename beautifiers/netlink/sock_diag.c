/* The diagnosis of sockets, and its families other than IP and SMC. */
#include "netlink/sock_diag.h"

#include "common/ids.h"
#include "files/stat.h"
#include "nesting.h"
#include "net/ethernet.h"
#include "net/filter.h"
#include "net/interface.h"
#include "net/socket.h"
#include "netlink/protocols.h"

/*
 * Constants from: linux/sock_diag.h linux/inet_diag.h linux/unix_diag.h linux/packet_diag.h
 * linux/netlink_diag.h linux/netlink.h linux/if_packet.h linux/bpf.h libc:sys/socket.h
 */
#include "constants/sock_diag.h"

/* Every family uses TCP's states, of which only BPF's header has all. */
#define EACH_STATE(each) \
	each(ESTABLISHED), each(SYN_SENT), each(SYN_RECV), each(FIN_WAIT1), each(FIN_WAIT2), \
		each(TIME_WAIT), each(CLOSE), each(CLOSE_WAIT), each(LAST_ACK), each(LISTEN), \
		each(CLOSING), each(NEW_SYN_RECV), each(BOUND_INACTIVE)
#define STATE(name) NAME_PREFIXED("TCP_", #name, 0, NULL, K_BPF_TCP_##name)
#define STATE_BIT(name) NAME_PREFIXED("1<<TCP_", #name, 0, NULL, 1 << K_BPF_TCP_##name)

const struct names socket_states = NAMES(EACH_STATE(STATE));
const struct names socket_state_bits = NAMES(EACH_STATE(STATE_BIT));
const struct names shutdown_bits = { NAME_ENTRIES(NAME_AS("RCV_SHUTDOWN", 1),
						  NAME_AS("SEND_SHUTDOWN", 2)),
				     .unknown = "???_SHUTDOWN" };

static const struct names memory_counts = NAMES(
	NAME(SK_MEMINFO_, RMEM_ALLOC), NAME(SK_MEMINFO_, RCVBUF), NAME(SK_MEMINFO_, WMEM_ALLOC),
	NAME(SK_MEMINFO_, SNDBUF), NAME(SK_MEMINFO_, FWD_ALLOC), NAME(SK_MEMINFO_, WMEM_QUEUED),
	NAME(SK_MEMINFO_, OPTMEM), NAME(SK_MEMINFO_, BACKLOG), NAME(SK_MEMINFO_, DROPS));

const struct type diag_memory = { .kind = TYPE_BY_SYNTAX,
				  .target = INDEXED(memory_counts, &nla_u32) };
const struct type diag_family = {
	.kind = TYPE_INTEGER, .width = 1, .show = show_enum, .names = &address_families
};
const struct type diag_cookie = { .kind = TYPE_ARRAY, .target = &nla_u32, .length.max = 2 };

void decode_plain_request(struct decoder *decoder, const struct type *type,
			  const struct place *place)
{
	size_t size = type_layout(type->target, decoder_abi(decoder)).size;
	struct place shown =
		netlink_slice(place, 0, decoder_syntax(decoder) == SYNTAX_STRACE ? size : SIZE_MAX);

	decode_type(decoder, FAMILY_BODY(type->target, NULL), &shown);
}

void decode_whole(struct decoder *decoder, UNUSED const struct type *type,
		  const struct place *place)
{
	emit_string(decoder, place->bytes, 0);
}

static void write_in_hex(struct strace_writer *writer, const struct value *bytes)
{
	strace_quoted(writer, bytes->text, QUOTE_IN_HEX);
}

static const struct type *const whole_in_hex =
	WRITTEN_BY(write_in_hex, CUSTOM(decode_whole, .max = 0));

/* The table's flags lie beyond this byte, and must not be taken for 0. */
static void show_socket_type(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_enum(decoder, &socket_types, number);
}

void decode_filled(struct decoder *decoder, const struct type *type, const struct place *place)
{
	u64 size = 0;
	struct place filled;

	decoder_lookup(decoder, type->context, &size);
	filled = place_slice(place, 0, size);
	decode_type(decoder, IN_STRACE(type->target, whole_in_hex), &filled);
}

static const struct names unix_details =
	NAMES(NAME(UDIAG_SHOW_, NAME), NAME(UDIAG_SHOW_, VFS), NAME(UDIAG_SHOW_, PEER),
	      NAME(UDIAG_SHOW_, ICONS), NAME(UDIAG_SHOW_, RQLEN), NAME(UDIAG_SHOW_, MEMINFO),
	      NAME(UDIAG_SHOW_, UID));
static const struct type unix_request = KERNEL_STRUCT(
	"unix_diag_req", { "sdiag_family", &diag_family }, { "sdiag_protocol", &nla_u8 },
	PADDING(2), { "udiag_states", FLAGS(socket_state_bits) }, { "udiag_ino", UINT },
	{ "udiag_show", FLAGS(unix_details) }, { "udiag_cookie", &diag_cookie });
static const struct type unix_answer =
	KERNEL_STRUCT("unix_diag_msg", { "udiag_family", &diag_family },
		      { "udiag_type", INTEGER(1, show_socket_type) },
		      { "udiag_state", ENUM_OF_WIDTH(1, socket_states) }, PADDING(1),
		      { "udiag_ino", UINT }, { "udiag_cookie", &diag_cookie });

/* It is the kernel's own dev_t, with 20 bits for the minor number. strace takes it for a program's.
 */
static void show_kernel_device(struct decoder *decoder, UNUSED const struct type *type, u64 device)
{
	emit_formatted_word(decoder, "%u:%u", (u32)device >> 20, (u32)device & 0xfffff);
}

static const struct type unix_file =
	KERNEL_STRUCT_AS("unix_diag_vfs", "udiag_vfs_dev, udiag_vfs_ino", { "udiag_vfs_ino", UINT },
			 { "udiag_vfs_dev", IN_STRACE(INTEGER(4, show_kernel_device), DEVICE(4)) });
static const struct type unix_queues =
	KERNEL_STRUCT("unix_diag_rqlen", { "udiag_rqueue", UINT }, { "udiag_wqueue", UINT });

static void decode_unix_name(struct decoder *decoder, UNUSED const struct type *type,
			     const struct place *place)
{
	if (place->bytes.size && !place->bytes.data[0])
		emit_string(decoder, place->bytes, MARK_ABSTRACT);
	else
		decode_type(decoder, &nla_string, place);
}

static const struct names unix_attributes = NAMES(
	NAME_WITH(UNIX_DIAG_, NAME, IN_STRACE(CUSTOM(decode_unix_name, .max = 0), &nla_string)),
	NAME_WITH(UNIX_DIAG_, VFS, &unix_file), NAME_WITH(UNIX_DIAG_, PEER, &nla_u32),
	NAME_WITH(UNIX_DIAG_, ICONS, EACH(&nla_u32)), NAME_WITH(UNIX_DIAG_, RQLEN, &unix_queues),
	NAME_WITH(UNIX_DIAG_, MEMINFO, &diag_memory),
	NAME_WITH(UNIX_DIAG_, SHUTDOWN, IN_STRACE(FLAGS_OF_WIDTH(1, shutdown_bits), &nla_u8)),
	NAME_WITH(UNIX_DIAG_, UID, UID));

static const struct names packet_details =
	NAMES(NAME(PACKET_SHOW_, INFO), NAME(PACKET_SHOW_, MCLIST), NAME(PACKET_SHOW_, RING_CFG),
	      NAME(PACKET_SHOW_, FANOUT), NAME(PACKET_SHOW_, MEMINFO), NAME(PACKET_SHOW_, FILTER));
static const struct type packet_request =
	KERNEL_STRUCT("packet_diag_req", { "sdiag_family", &diag_family },
		      { "sdiag_protocol", &nla_x8 }, PADDING(2), { "pdiag_ino", UINT },
		      { "pdiag_show", FLAGS(packet_details) }, { "pdiag_cookie", &diag_cookie });
static const struct type packet_answer =
	KERNEL_STRUCT("packet_diag_msg", { "pdiag_family", &diag_family },
		      { "pdiag_type", INTEGER(1, show_socket_type) },
		      { "pdiag_num", ENUM_OF_WIDTH(2, ethernet_protocols) }, { "pdiag_ino", UINT },
		      { "pdiag_cookie", &diag_cookie });
static const struct names ring_versions =
	NAMES(NAME(TPACKET_, V1), NAME(TPACKET_, V2), NAME(TPACKET_, V3));
static const struct names packet_flags =
	NAMES(NAME(PDI_, RUNNING), NAME(PDI_, AUXDATA), NAME(PDI_, ORIGDEV), NAME(PDI_, VNETHDR),
	      NAME(PDI_, LOSS));
static const struct type packet_info = KERNEL_STRUCT(
	"packet_diag_info", { "pdi_index", INTERFACE_INDEX },
	{ "pdi_version", ENUM(ring_versions) }, { "pdi_reserve", UINT },
	{ "pdi_copy_thresh", UINT }, { "pdi_tstamp", UINT }, { "pdi_flags", FLAGS(packet_flags) });
static const struct type membership =
	KERNEL_STRUCT("packet_diag_mclist", { "pdmc_index", INTERFACE_INDEX },
		      { "pdmc_count", UINT }, { "pdmc_type", &nla_u16 }, { "pdmc_alen", &nla_u16 },
		      { "pdmc_addr", FILLED_TO("pdmc_alen", 32, &nla_hardware_address) });
static const struct type packet_ring = KERNEL_STRUCT(
	"packet_diag_ring", { "pdr_block_size", UINT }, { "pdr_block_nr", UINT },
	{ "pdr_frame_size", UINT }, { "pdr_frame_nr", UINT }, { "pdr_retire_tmo", UINT },
	{ "pdr_sizeof_priv", UINT }, { "pdr_features", UINT });

/* strace shows the instructions only under -v. */
static void write_filter(struct strace_writer *writer, const struct value *filter)
{
	strace_template(writer, filter, strace_abbreviates(writer) ? "$:p" : "$:w");
}

static const struct names packet_attributes = NAMES(
	NAME_WITH(PACKET_DIAG_, INFO, &packet_info),
	NAME_WITH(PACKET_DIAG_, MCLIST, EACH(&membership)),
	NAME_WITH(PACKET_DIAG_, RX_RING, &packet_ring),
	NAME_WITH(PACKET_DIAG_, TX_RING, &packet_ring), NAME_WITH(PACKET_DIAG_, FANOUT, &nla_u32),
	NAME_WITH(PACKET_DIAG_, UID, UID), NAME_WITH(PACKET_DIAG_, MEMINFO, &diag_memory),
	NAME_WITH(PACKET_DIAG_, FILTER,
		  GROWING_FROM(8, WRITTEN_BY(write_filter, EACH(&socket_instruction)))));

static const struct names any_protocol = { NAME_ENTRIES(NAME(NDIAG_PROTO_, ALL)),
					   .more = &netlink_protocols, .unknown = "NETLINK_???" };
static const struct names netlink_details =
	NAMES(NAME(NDIAG_SHOW_, MEMINFO), NAME(NDIAG_SHOW_, GROUPS), NAME(NDIAG_SHOW_, RING_CFG),
	      NAME(NDIAG_SHOW_, FLAGS));
static const struct type netlink_request = KERNEL_STRUCT(
	"netlink_diag_req", { "sdiag_family", &diag_family },
	{ "sdiag_protocol", ENUM_OF_WIDTH(1, any_protocol) }, PADDING(2), { "ndiag_ino", UINT },
	{ "ndiag_show", FLAGS(netlink_details) }, { "ndiag_cookie", &diag_cookie });
static const struct names netlink_states =
	NAMES(NAME(NETLINK_, UNCONNECTED), NAME(NETLINK_, CONNECTED), STATE(CLOSE));
static const struct type netlink_answer =
	KERNEL_STRUCT("netlink_diag_msg", { "ndiag_family", &diag_family },
		      { "ndiag_type", INTEGER(1, show_socket_type) },
		      { "ndiag_protocol", ENUM_OF_WIDTH(1, netlink_protocols) },
		      { "ndiag_state", ENUM_OF_WIDTH(1, netlink_states) }, { "ndiag_portid", UINT },
		      { "ndiag_dst_portid", UINT }, { "ndiag_dst_group", UINT },
		      { "ndiag_ino", UINT }, { "ndiag_cookie", &diag_cookie });
static const struct type netlink_ring =
	STRUCT_OF({ "ndr_block_size", UINT }, { "ndr_block_nr", UINT }, { "ndr_frame_size", UINT },
		  { "ndr_frame_nr", UINT });
static const struct names netlink_flags =
	NAMES(NAME(NDIAG_FLAG_, CB_RUNNING), NAME(NDIAG_FLAG_, PKTINFO),
	      NAME(NDIAG_FLAG_, BROADCAST_ERROR), NAME(NDIAG_FLAG_, NO_ENOBUFS),
	      NAME(NDIAG_FLAG_, LISTEN_ALL_NSID), NAME(NDIAG_FLAG_, CAP_ACK));
static const struct names netlink_attributes =
	NAMES(NAME_WITH(NETLINK_DIAG_, MEMINFO, &diag_memory),
	      NAME_WITH(NETLINK_DIAG_, GROUPS, EACH(HEX(WORD))),
	      NAME_WITH(NETLINK_DIAG_, RX_RING, &netlink_ring),
	      NAME_WITH(NETLINK_DIAG_, TX_RING, &netlink_ring),
	      NAME_WITH(NETLINK_DIAG_, FLAGS, FLAGS(netlink_flags)));

static const struct names requests = NAMES(
	CASE(K_AF_UNIX, REQUEST(&unix_request)), CASE(K_AF_PACKET, REQUEST(&packet_request)),
	CASE(K_AF_NETLINK, REQUEST(&netlink_request)), CASE(K_AF_SMC, REQUEST(&smc_diag_request)),
	CASE(K_AF_INET, &inet_diag_request), CASE(K_AF_INET6, &inet_diag_request));
static const struct names answers =
	NAMES(CASE(K_AF_UNIX, FAMILY_BODY(&unix_answer, ATTRIBUTES(unix_attributes))),
	      CASE(K_AF_PACKET, FAMILY_BODY(&packet_answer, ATTRIBUTES(packet_attributes))),
	      CASE(K_AF_NETLINK, FAMILY_BODY(&netlink_answer, ATTRIBUTES(netlink_attributes))),
	      CASE(K_AF_SMC, &smc_diag_answer), CASE(K_AF_INET, &inet_diag_answer),
	      CASE(K_AF_INET6, &inet_diag_answer));

static const struct type family_alone = STRUCT_OF({ DIAG_FAMILY, &diag_family });

/* `type` has the choice among requests, and that among answers. */
static void decode_diagnosis(struct decoder *decoder, const struct type *type,
			     const struct place *place)
{
	struct place rest = netlink_slice(place, 1, SIZE_MAX);
	const struct name *family;
	u64 flags = 0;

	decoder_lookup(decoder, "nlmsg_flags", &flags);
	family = decoder_find_name(decoder,
				   (flags & K_NLM_F_REQUEST ? type->target : type->other)->names,
				   place->bytes.data[0], UINT8_MAX);
	if (family && rest.bytes.size) {
		decode_after_header(decoder, &family_alone, place, family->type, place);
		return;
	}
	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &family_alone, place);
	if (rest.bytes.size) {
		emit_label(decoder, "data");
		decode_type(decoder, &nla_bytes, &rest);
	}
	if (place->cut)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct names types = { NAME_ENTRIES(NAME(, SOCK_DIAG_BY_FAMILY), NAME(, SOCK_DESTROY),
						 NAME(, TCPDIAG_GETSOCK), NAME(, DCCPDIAG_GETSOCK)),
				    .more = &netlink_control_types, .unknown = "SOCK_DIAG_???" };

const struct type sock_diag_messages =
	MESSAGE_TYPES_OF(types, TYPE(.kind = TYPE_CUSTOM, .decode = decode_diagnosis,
				     .length.max = 1, .target = SWITCH(DIAG_FAMILY, requests, NULL),
				     .other = SWITCH(DIAG_FAMILY, answers, NULL)));
