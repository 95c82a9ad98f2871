/* The ioctls of SCSI's generic driver, of which disks and bsg devices take SG_IO too. */
#include "common/spellings.h"
#include "common/steps.h"
#include "ioctl/drivers.h"

/* Constants from: linux/bsg.h libc:scsi/sg.h */
#include "constants/scsi.h"

/* The kernel does not export its sg.h, and the C library's copy lacks the newer names. */
#define UNEXPORTED(prefix, name, value) NAME_SPELLED(#prefix #name, #name, value)
#define GET_ACCESS_COUNT 0x2289
#define NO_ESCALATE 0x100

static const struct names directions =
	NAMES(NAME(SG_DXFER_, NONE), NAME(SG_DXFER_, TO_DEV), NAME(SG_DXFER_, FROM_DEV),
	      NAME(SG_DXFER_, TO_FROM_DEV));
static const struct names request_flags =
	NAMES(NAME(SG_FLAG_, DIRECT_IO), UNEXPORTED(SG_FLAG_, UNUSED_LUN_INHIBIT, 0x2),
	      UNEXPORTED(SG_FLAG_, MMAP_IO, 0x4), NAME(SG_FLAG_, NO_DXFER),
	      UNEXPORTED(SG_FLAG_, Q_AT_TAIL, 0x10), UNEXPORTED(SG_FLAG_, Q_AT_HEAD, 0x20));
static const struct names outcome_flags =
	NAMES(NAME(SG_INFO_, CHECK), NAME(SG_INFO_, DIRECT_IO), NAME(SG_INFO_, MIXED_IO));
static const struct names protocols = NAMES(NAME(BSG_PROTOCOL_, SCSI));
static const struct names subprotocols =
	NAMES(NAME(BSG_SUB_PROTOCOL_, SCSI_CMD), NAME(BSG_SUB_PROTOCOL_, SCSI_TMF),
	      NAME(BSG_SUB_PROTOCOL_, SCSI_TRANSPORT));
static const struct names queue_flags =
	NAMES(NAME(BSG_FLAG_, Q_AT_TAIL), NAME(BSG_FLAG_, Q_AT_HEAD));
static const struct names resets = NAMES(
	NAME(SG_SCSI_RESET_, NOTHING), NAME(SG_SCSI_RESET_, DEVICE), NAME(SG_SCSI_RESET_, BUS),
	NAME(SG_SCSI_RESET_, HOST), UNEXPORTED(SG_SCSI_RESET_, TARGET, 4));
static const struct names reset_flags = NAMES(UNEXPORTED(SG_SCSI_RESET_, NO_ESCALATE, NO_ESCALATE));

static const struct idiom in_hex = { .text = "$:h" };

#define RAW(...) TYPE(.kind = TYPE_BYTES, .idiom = &in_hex, .length = { __VA_ARGS__ })
#define SHARE TYPE(.kind = TYPE_BYTES, .traits = TRAIT_SHARE, .length.of = "iov_len")

static const struct type piece_sent = STRUCT_OF({ "iov_base", IN(SHARE) }, { "iov_len", SIZE });
static const struct type piece_received =
	STRUCT_OF({ "iov_base", OUT(SHARE) }, { "iov_len", SIZE });

/* The data is in one buffer, or else in `count` of them. */
#define DATA(width, direction, piece, count, size) \
	IF_ANY(count, UINT32_MAX, \
	       SCATTERED(size, POINTER(width, TRAIT_IN, ARRAY(piece, .of = count))), \
	       POINTER(width, direction, RAW(.of = size)))
#define SENT(width, count, size) DATA(width, TRAIT_IN, &piece_sent, count, size)

/* A buffer that the device fills. Its `shown` type takes its length from "filled". */
struct scsi_buffer {
	const char *label;
	/* The members that give how much there is room for, and how much was used or was not. */
	const char *room, *used, *unused;
	const struct type *copied, *shown;
};

static void plan_received(struct planner *planner, const struct type *type,
			  struct location location)
{
	plan_type(planner, ((const struct scsi_buffer *)type->context)->copied, location);
}

static void decode_received(struct decoder *decoder, const struct type *type,
			    const struct place *place)
{
	const struct scsi_buffer *buffer = type->context;
	u64 words[2] = { 0, view_number(place->bytes, 0, place->bytes.size) }, number = 0;

	decoder_lookup(decoder, buffer->room, words);
	decoder_lookup(decoder, buffer->used ?: buffer->unused, &number);
	if (buffer->used)
		words[0] = AT_MOST(words[0], number);
	else if (number <= words[0])
		words[0] -= number;
	decode_members(decoder, STRUCT({ "filled", HIDDEN(U64) }, { buffer->label, buffer->shown }),
		       &(struct place){ .bytes = { (const u8 *)words, sizeof(words) } });
}

/* After a failure strace shows what such a buffer held before, so that is copied too. */
#define FILLED(width) \
	ON_SUCCESS( \
		POINTER(width, TRAIT_OUT, RAW(.of = "filled")), \
		IN_STRACE(ADDRESS_OF_WIDTH(width), POINTER(width, TRAIT_IN, RAW(.of = "filled"))))
#define RECEIVED(width, name, count, size, residue) \
	{ \
		name, .room = size, .unused = residue, \
		      .copied = DATA(width, TRAIT_IN | TRAIT_OUT, &piece_received, count, size), \
		      .shown = IF_ANY( \
			      count, UINT32_MAX, \
			      SCATTERED("filled", POINTER(width, TRAIT_IN, \
							  ARRAY(&piece_received, .of = count))), \
			      FILLED(width)) \
	}
#define SENSE(width, name, size, written) \
	{ \
		name, .room = size, .used = written, \
		      .copied = POINTER(width, TRAIT_OUT, RAW(.of = size)), .shown = FILLED(width) \
	}
#define OF_BUFFER(buffer) .decode = decode_received, .plan = plan_received, .context = &(buffer)
#define BUFFER64(buffer) TYPE(.kind = TYPE_CUSTOM, .length.max = 8, OF_BUFFER(buffer))
/* strace shows these after a failure too. */
#define STATUS(type, size) IN_STRACE(AFTER(type), LATEST(type, size))

static const struct scsi_buffer data =
	RECEIVED(WORD, "dxferp", "iovec_count", "dxfer_len", "resid");
static const struct scsi_buffer data_after =
	RECEIVED(WORD, "out", "iovec_count", "dxfer_len", "resid");
static const struct scsi_buffer sense = SENSE(WORD, "sbp", "mx_sb_len", "sb_len_wr");

#define DATA_SENT SENT(WORD, "iovec_count", "dxfer_len")

static const struct names transfers =
	NAMES(CASE(K_SG_DXFER_TO_DEV, STRUCT({ "dxferp", DATA_SENT })),
	      CASE(K_SG_DXFER_FROM_DEV, WORD_SIZED(OF_BUFFER(data))),
	      CASE(K_SG_DXFER_TO_FROM_DEV,
		   STRUCT({ "dxferp", BOTH(DATA_SENT, WORD_SIZED(OF_BUFFER(data_after))) })));

static void write_request(struct strace_writer *writer, const struct value *request)
{
	strace_text(writer, "{interface_id='S', ");
	strace_members(
		writer, request,
		"dxfer_direction, cmd_len, cmdp, mx_sb_len, iovec_count, dxfer_len, timeout, "
		"flags");
	if (!value_says(value_member(request, "dxfer_direction"), "TO_DEV"))
		strace_split_here(writer);
	if (value_member(request, "dxferp"))
		strace_template(writer, request, ", dxferp=$dxferp");
	strace_split_here(writer);
	strace_text(writer, ", ");
	strace_members(writer, request,
		       "status, masked_status, msg_status, sb_len_wr, sbp, host_status, "
		       "driver_status, resid, duration, info");
	strace_text(writer, "}");
}

static const struct type request = KERNEL_STRUCT(
	"sg_io_hdr", { "interface_id", CHARS(.max = 4) }, { "dxfer_direction", ENUM(directions) },
	{ "cmd_len", UNSIGNED(1) }, { "mx_sb_len", UNSIGNED(1) }, { "iovec_count", UNSIGNED(2) },
	{ "dxfer_len", UINT }, { NULL, SWITCH("dxfer_direction", transfers, IGNORED) },
	{ "cmdp", IN(RAW(.of = "cmd_len")) }, { NULL, WORD_SIZED(OF_BUFFER(sense)) },
	{ "timeout", UINT }, { "flags", FLAGS(request_flags) }, { "pack_id", INT },
	{ "usr_ptr", ADDRESS }, { "status", STATUS(HEX(1), 1) },
	{ "masked_status", STATUS(HEX(1), 1) }, { "msg_status", STATUS(HEX(1), 1) },
	{ "sb_len_wr", STATUS(UNSIGNED(1), 1) }, { "host_status", STATUS(HEX(2), 2) },
	{ "driver_status", STATUS(HEX(2), 2) }, { "resid", STATUS(INT, 4) },
	{ "duration", STATUS(UINT, 4) }, { "info", STATUS(FLAGS(outcome_flags), 4) });

static const struct scsi_buffer data_in =
	RECEIVED(8, "din_xferp", "din_iovec_count", "din_xfer_len", "din_resid");
static const struct scsi_buffer response = SENSE(8, "response", "max_response_len", "response_len");

static const struct type bsg_request = KERNEL_STRUCT_AS(
	"sg_io_v4",
	"guard='Q', protocol, subprotocol, request_len, request, request_tag, request_attr, "
	"request_priority, request_extra, max_response_len, dout_iovec_count, dout_xfer_len, "
	"din_iovec_count, din_xfer_len, dout_xferp, timeout, flags, usr_ptr, >response_len, "
	"response, din_xferp, driver_status, transport_status, device_status, retry_delay, info, "
	"duration, response_len, din_resid, dout_resid, generated_tag",
	{ "guard", CHARS(.max = 4) }, { "protocol", ENUM(protocols) },
	{ "subprotocol", ENUM(subprotocols) }, { "request_len", UINT },
	{ "request", IN64(RAW(.of = "request_len")) }, { "request_tag", HEX(8) },
	{ "request_attr", UINT }, { "request_priority", UINT }, { "request_extra", UINT },
	{ "max_response_len", UINT }, { NULL, BUFFER64(response) }, { "dout_iovec_count", UINT },
	{ "dout_xfer_len", UINT }, { "din_iovec_count", UINT }, { "din_xfer_len", UINT },
	{ "dout_xferp", SENT(8, "dout_iovec_count", "dout_xfer_len") }, { NULL, BUFFER64(data_in) },
	{ "timeout", UINT }, { "flags", FLAGS(queue_flags) }, { "usr_ptr", HEX(8) }, PADDING(4),
	{ "driver_status", STATUS(HEX(4), 4) }, { "transport_status", STATUS(HEX(4), 4) },
	{ "device_status", STATUS(HEX(4), 4) }, { "retry_delay", STATUS(UINT, 4) },
	{ "info", STATUS(FLAGS(outcome_flags), 4) }, { "duration", STATUS(UINT, 4) },
	{ "response_len", STATUS(UINT, 4) }, { "din_resid", STATUS(INT, 4) },
	{ "dout_resid", STATUS(INT, 4) }, { "generated_tag", STATUS(HEX(8), 8) }, PADDING(8));

/* The first word of SG_IO's argument says which struct it begins. */
static const struct names interfaces = NAMES(CASE('S', INOUT(WRITTEN_BY(write_request, &request))),
					     CASE('Q', INOUT(&bsg_request)));
static const struct type *const unknown_interface = IN(UINT);

static void plan_request(struct planner *planner, UNUSED const struct type *type,
			 struct location location)
{
	u8 first = plan_load(planner, (struct location){ .reg = location.reg, .in_memory = true },
			     sizeof(u32));
	u32 is_bsg = plan_if_equal(planner, first, 'Q'), is_done;

	/* Where the word cannot be read yet, this is the likelier. */
	plan_type(planner, interfaces.list[0].type, location);
	is_done = plan_jump(planner, 0);
	plan_land(planner, is_bsg);
	plan_type(planner, interfaces.list[1].type, location);
	plan_land(planner, is_done);
}

static void decode_request(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	struct place first = { .address = view_number(place->bytes, 0,
						      abi_word_size(decoder_abi(decoder))) };
	const struct name *interface;

	decoder_fetch(decoder, &first, sizeof(u32), TRAIT_IN | TRAIT_OUT);
	interface = decoder_find_name(decoder, &interfaces,
				      view_number(first.bytes, 0, sizeof(u32)), UINT32_MAX);
	decode_type(decoder, interface ? interface->type : unknown_interface, place);
}

static void show_reset(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_FLAGS);
	emit_flag_names(decoder, &reset_flags, number & NO_ESCALATE);
	emit_enum(decoder, &resets, number & ~NO_ESCALATE);
	emit_close(decoder);
}

static const struct type device_address = KERNEL_STRUCT(
	"sg_scsi_id", { "host_no", INT }, { "channel", INT }, { "scsi_id", IN_STRACE(INT, HEX(4)) },
	{ "lun", INT }, { "scsi_type", HEX(4) }, { "h_cmd_per_lun", SIGNED(2) },
	{ "d_queue_depth", SIGNED(2) }, PADDING(8));
static const struct type queued_request =
	KERNEL_STRUCT("sg_req_info", { "req_state", SIGNED(1) }, { "orphan", SIGNED(1) },
		      { "sg_io_owned", SIGNED(1) }, { "problem", SIGNED(1) }, { "pack_id", INT },
		      { "usr_ptr", ADDRESS }, { "duration", UINT }, PADDING(4));

const struct ioctl_family scsi_family = {
	.letters = "\x22",
	.sized = NAMES(NAME_WITH(, SG_GET_TIMEOUT, IGNORED), NAME_WITH(, SG_SET_TRANSFORM, HEX(4))),
	.planned = NAMES(
		NAME_WITH(
			, SG_IO,
			TYPE(.kind = TYPE_CUSTOM, .decode = decode_request, .plan = plan_request)),
		NAME_WITH(, SG_GET_SCSI_ID, OUT(&device_address)),
		NAME_WITH(, SG_SCSI_RESET, IN(IN_PARTS(4, show_reset))),
		NAME_WITH(, SG_GET_REQUEST_TABLE,
			  IN_STRACE(OUT(ARRAY(&queued_request, .max = K_SG_MAX_QUEUE)),
				    OUT(&queued_request))),
		NAME_WITH(, SG_GET_VERSION_NUM, OUT(INT)), NAME_WITH(, SG_SET_TIMEOUT, IN(INT)),
		NAME_WITH(, SG_EMULATED_HOST, OUT(INT)), NAME_WITH(, SG_GET_TRANSFORM, OUT(INT)),
		NAME_WITH(, SG_GET_COMMAND_Q, OUT(INT)), NAME_WITH(, SG_SET_COMMAND_Q, IN(INT)),
		NAME_WITH(, SG_GET_RESERVED_SIZE, OUT(INT)),
		NAME_WITH(, SG_SET_RESERVED_SIZE, IN(INT)),
		NAME_WITH(, SG_SET_FORCE_LOW_DMA, IN(INT)), NAME_WITH(, SG_GET_LOW_DMA, OUT(INT)),
		NAME_WITH(, SG_SET_FORCE_PACK_ID, IN(INT)), NAME_WITH(, SG_GET_PACK_ID, OUT(INT)),
		NAME_WITH(, SG_GET_NUM_WAITING, OUT(INT)), NAME_WITH(, SG_SET_DEBUG, IN(INT)),
		NAME_WITH(, SG_GET_SG_TABLESIZE, OUT(INT)), NAME_WITH(, SG_NEXT_CMD_LEN, IN(INT)),
		NAME_WITH(, SG_SET_KEEP_ORPHAN, IN(INT)), NAME_WITH(, SG_GET_KEEP_ORPHAN, OUT(INT)),
		NAME_AS_WITH("SG_GET_ACCESS_COUNT", GET_ACCESS_COUNT, OUT(INT))),
};
