/* What a program can register with an io_uring, or ask of it. */
#include "clocks/times.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "io/io_uring.h"
#include "memory/memory.h"
#include "net/filter.h"
#include "process/cpus.h"
#include "row.h"

/* Constants from: linux/io_uring.h linux/io_uring/bpf_filter.h linux/io_uring/query.h
 * linux/io_uring/zcrx.h */
#include "constants/io_uring_register.h"

#define OPCODE_BITS (UINT32_MAX & ~K_IORING_REGISTER_USE_REGISTERED_RING)
#define ADDRESS64 ADDRESS_OF_WIDTH(8)
#define OPERATION IN_DECIMAL(ENUM_OF_WIDTH(1, ring_operations))

static const struct names probe_flags = NAMES(NAME(IO_URING_OP_, SUPPORTED));
static const struct names resource_flags = NAMES(NAME(IORING_RSRC_REGISTER_, SPARSE));
static const struct names buffer_ring_flags =
	NAMES(NAME(IOU_PBUF_RING_, MMAP), NAME(IOU_PBUF_RING_, INC));
static const struct names cancel_flags =
	NAMES(NAME(IORING_ASYNC_CANCEL_, ALL), NAME(IORING_ASYNC_CANCEL_, FD),
	      NAME(IORING_ASYNC_CANCEL_, ANY), NAME(IORING_ASYNC_CANCEL_, FD_FIXED),
	      NAME(IORING_ASYNC_CANCEL_, USERDATA), NAME(IORING_ASYNC_CANCEL_, OP));
static const struct names clone_flags =
	NAMES(NAME(IORING_REGISTER_, SRC_REGISTERED), NAME(IORING_REGISTER_, DST_REPLACE));
static const struct names napi_operations =
	NAMES(NAME(IO_URING_NAPI_, REGISTER_OP), NAME(IO_URING_NAPI_, STATIC_ADD_ID),
	      NAME(IO_URING_NAPI_, STATIC_DEL_ID));
static const struct names napi_trackings =
	NAMES(NAME(IO_URING_NAPI_TRACKING_, DYNAMIC), NAME(IO_URING_NAPI_TRACKING_, STATIC),
	      NAME(IO_URING_NAPI_TRACKING_, INACTIVE));
static const struct names message_flags =
	NAMES(NAME(IORING_MSG_RING_, CQE_SKIP), NAME(IORING_MSG_RING_, FLAGS_PASS));
static const struct names region_types = NAMES(NAME(IORING_MEM_REGION_TYPE_, USER));
static const struct names region_uses = { NAME_ENTRIES(NAME(IORING_MEM_REGION_, REG_WAIT_ARG)),
					  .unknown = "IORING_MEM_REGION_REG_???" };
static const struct names opcodes;

#define FDS(count) ARRAY(FD, .of = count)
#define TAGS IN64(ARRAY(HEX(8), .of = "nr"))
#define RESOURCES(list) \
	KERNEL_STRUCT("io_uring_rsrc_register", { "nr", UINT }, \
		      { "flags", FLAGS(resource_flags) }, RESERVED("resv2", 8), \
		      { "data", IN64(list) }, { "tags", TAGS })
#define UPDATE(list) \
	KERNEL_STRUCT("io_uring_rsrc_update2", { "offset", UINT }, RESERVED("resv", 4), \
		      { "data", IN64(list) }, { "tags", TAGS }, { "nr", UINT }, \
		      RESERVED("resv2", 4))

static const struct type files = RESOURCES(FDS("nr"));
static const struct type buffers = RESOURCES(RANGES("nr"));
static const struct type files_update2 = UPDATE(FDS("nr"));
static const struct type buffers_update = UPDATE(RANGES("nr"));
static const struct type files_update =
	STRUCT_OF({ "offset", UINT }, RESERVED("resv", 4), { "fds", IN64(FDS("nr_args")) });
static const struct type ring_fd =
	KERNEL_STRUCT("io_uring_rsrc_update", { "offset", IN_STRACE(CHANGED(INT), INT) },
		      RESERVED("resv", 4), { "data", FD }, PADDING(4));
static const struct type ring_index =
	STRUCT_OF({ "offset", UINT }, RESERVED("resv", 4), RESERVED("data", 8));
static const struct type probe_entry =
	KERNEL_STRUCT("io_uring_probe_op", { "op", OPERATION }, RESERVED("resv", 1),
		      { "flags", FLAGS_OF_WIDTH(2, probe_flags) }, RESERVED("resv2", 4));
static const struct type probe = KERNEL_STRUCT(
	"io_uring_probe", { "last_op", OPERATION }, { "ops_len", UNSIGNED(1) }, RESERVED("resv", 2),
	RESERVED_ARRAY("resv2", 4, 3), { "ops", TRAILING(ARRAY(&probe_entry, .of = "ops_len")) });
static const struct names restrictions =
	NAMES(NAME_WITH(IORING_RESTRICTION_, REGISTER_OP,
			STRUCT({ "register_op", IN_STRACE(FLAGS_OF_WIDTH(1, opcodes),
							  ENUM_OF_WIDTH(1, opcodes)) })),
	      NAME_WITH(IORING_RESTRICTION_, SQE_OP,
			STRUCT({ "sqe_op", ENUM_OF_WIDTH(1, ring_operations) })),
	      NAME(IORING_RESTRICTION_, SQE_FLAGS_ALLOWED),
	      NAME(IORING_RESTRICTION_, SQE_FLAGS_REQUIRED));
static const struct type restriction =
	STRUCT_OF({ "opcode", ENUM_OF_WIDTH(2, restrictions) },
		  { NULL, SWITCH("opcode", restrictions,
				 STRUCT({ "sqe_flags", FLAGS_OF_WIDTH(1, ring_request_flags) })) },
		  RESERVED("resv", 1), RESERVED_ARRAY("resv2", 4, 3));
static const struct type task_restrictions =
	STRUCT_OF({ "flags", HEX(2) }, { "nr_res", UNSIGNED(2) }, RESERVED_ARRAY("resv", 4, 3),
		  { "restrictions", TRAILING(ARRAY(&restriction, .of = "nr_res")) });
static const struct type buffer_ring =
	KERNEL_STRUCT("io_uring_buf_reg", { "ring_addr", ADDRESS64 }, { "ring_entries", UINT },
		      { "bgid", UNSIGNED(2) },
		      { "flags", IN_STRACE(FLAGS_OF_WIDTH(2, buffer_ring_flags), HEX(2)) },
		      { "min_left", UINT }, RESERVED_ARRAY("resv", 4, 5));
static const struct type buffer_status =
	KERNEL_STRUCT("io_uring_buf_status", { "buf_group", UINT }, { "head", AFTER(UINT) },
		      RESERVED_ARRAY("resv", 4, 8));
static const struct names plain_fds = NAMES(CASE(K_IORING_ASYNC_CANCEL_FD, FD));
static const struct type cancellation = KERNEL_STRUCT(
	"io_uring_sync_cancel_reg", { "addr", IN_STRACE(HEX(8), ADDRESS64) },
	{ "fd", SWITCH_MASKED("flags", K_IORING_ASYNC_CANCEL_FD | K_IORING_ASYNC_CANCEL_FD_FIXED,
			      plain_fds, IF_EQUAL("fd", 0, FD_OR_0, INT)) },
	{ "flags", FLAGS(cancel_flags) }, { "timeout", &timespec64_type },
	{ "opcode", ENUM_OF_WIDTH(1, ring_operations) }, RESERVED_ARRAY("pad", 1, 7),
	RESERVED_ARRAY("pad2", 8, 3));
static const struct type index_range = KERNEL_STRUCT("io_uring_file_index_range", { "off", UINT },
						     { "len", UINT }, RESERVED("resv", 8));
static const struct type napi =
	KERNEL_STRUCT("io_uring_napi", { "busy_poll_to", IN_STRACE(UINT, HEX(4)) },
		      { "prefer_busy_poll", IN_STRACE(UNSIGNED(1), HEX(1)) },
		      { "opcode", ENUM_OF_WIDTH(1, napi_operations) }, RESERVED_ARRAY("pad", 1, 2),
		      { "op_param", IN_STRACE(UINT, IF_EQUAL("opcode", K_IO_URING_NAPI_REGISTER_OP,
							     ENUM(napi_trackings), HEX(4))) },
		      RESERVED("resv", 4));
static const struct type clock_choice = KERNEL_STRUCT(
	"io_uring_clock_register", { "clockid", CLOCK_ID }, RESERVED_ARRAY("__resv", 4, 3));
static const struct type clone_buffers =
	KERNEL_STRUCT("io_uring_clone_buffers",
		      { "src_fd", IF_ANY("flags", K_IORING_REGISTER_SRC_REGISTERED, INT, FD) },
		      { "flags", FLAGS(clone_flags) }, { "src_off", UINT }, { "dst_off", UINT },
		      { "nr", UINT }, RESERVED_ARRAY("pad", 4, 3));
static const struct type region =
	KERNEL_STRUCT("io_uring_region_desc", { "user_addr", ADDRESS64 }, { "size", U64 },
		      { "flags", FLAGS(region_types) }, { "id", UINT },
		      { "mmap_offset", PERHAPS_CHANGED(HEX(8)) }, RESERVED_ARRAY("__resv", 8, 4));
static const struct type region_request =
	KERNEL_STRUCT("io_uring_mem_region_reg",
		      { "region_uptr", NOT_FOLLOWED(POINTER(8, TRAIT_IN | TRAIT_OUT, &region)) },
		      { "flags", FLAGS_OF_WIDTH(8, region_uses) }, RESERVED_ARRAY("__resv", 8, 2));
static const struct type ring_message = STRUCT_OF(
	{ "opcode", OPERATION }, { "flags", FLAGS_OF_WIDTH(1, ring_request_flags) },
	{ "ioprio", UNSIGNED(2) }, { "fd", FD }, { "off", HEX(8) }, { "addr", HEX(8) },
	{ "len", UINT }, { "msg_ring_flags", IN_STRACE(HEX(4), FLAGS(message_flags)) },
	{ "user_data", HEX(8) },
	{ NULL, ONLY_IN_STRACE(STRUCT({ "buf_index", HEX(2) }, { "personality", UNSIGNED(2) },
				      { "file_index", HEX(4) }, { "optval", HEX(8) })) });

static const struct names area_flags = NAMES(NAME(IORING_ZCRX_AREA_, DMABUF));
static const struct names queue_flags = NAMES(NAME(ZCRX_REG_, IMPORT), NAME(ZCRX_REG_, NODEV));
static const struct names queue_features =
	NAMES(NAME(ZCRX_FEATURE_, RX_PAGE_SIZE), NAME(ZCRX_FEATURE_, EVENT));
static const struct names queue_events =
	NAMES(NAME(ZCRX_EVENT_, ALLOC_FAIL), NAME(ZCRX_EVENT_, COPY));
static const struct type area =
	KERNEL_STRUCT("io_uring_zcrx_area_reg", { "addr", ADDRESS64 }, { "len", U64 },
		      { "rq_area_token", PERHAPS_CHANGED(HEX(8)) }, { "flags", FLAGS(area_flags) },
		      { "dmabuf_fd", IF_ANY("flags", K_IORING_ZCRX_AREA_DMABUF, FD, HIDDEN(INT)) },
		      RESERVED_ARRAY("__resv2", 8, 2));
static const struct type queue_offsets =
	KERNEL_STRUCT("io_uring_zcrx_offsets", { "head", UINT }, { "tail", UINT }, { "rqes", UINT },
		      RESERVED("__resv2", 4), RESERVED_ARRAY("__resv", 8, 2));
static const struct type receive_queue =
	STRUCT_OF({ "if_idx", UINT }, { "if_rxq", UINT },
		  { "rq_entries", IN_STRACE(CHANGED(UINT), UINT) }, { "flags", FLAGS(queue_flags) },
		  { "area_ptr", NOT_FOLLOWED(POINTER(8, TRAIT_IN | TRAIT_OUT, &area)) },
		  { "region_ptr", NOT_FOLLOWED(POINTER(8, TRAIT_IN | TRAIT_OUT, &region)) },
		  { "offsets", IN_STRACE(AFTER(&queue_offsets), &queue_offsets) },
		  { "zcrx_id", IN_STRACE(CHANGED(UINT), UINT) }, { "rx_buf_len", UINT },
		  { "event_desc", ADDRESS64 }, RESERVED_ARRAY("__resv", 8, 2));
static const struct names queue_controls = NAMES(
	NAME_WITH(ZCRX_CTRL_, FLUSH_RQ,
		  STRUCT({ "zc_flush", STRUCT(RESERVED_ARRAY("__resv", 8, 6)) })),
	NAME_WITH(ZCRX_CTRL_, EXPORT, STRUCT({ "zc_export", AFTER(STRUCT({ "zcrx_fd", FD })) })),
	NAME_WITH(ZCRX_CTRL_, ARM_EVENT,
		  STRUCT({ "zc_arm_event", STRUCT({ "event_type", ENUM(queue_events) },
						  RESERVED_ARRAY("__resv", 4, 11)) })),
	NAME_WITH(ZCRX_CTRL_, ADD_AREA,
		  STRUCT({ "zc_area", STRUCT({ "area_ptr", IN64(&area) }) })));
static const struct type queue_control = STRUCT_OF(
	{ "zcrx_id", UINT }, { "op", ENUM(queue_controls) }, RESERVED_ARRAY("__resv", 8, 2),
	{ NULL, SWITCH("op", queue_controls, HIDDEN(U64)) });

#define ANSWER(...) OUT64(LIMITED(STRUCT(__VA_ARGS__), .of = "size"))

static const struct names questions = NAMES(
	NAME_WITH(IO_URING_QUERY_, OPCODES,
		  ANSWER({ "nr_request_opcodes", UINT }, { "nr_register_opcodes", UINT },
			 { "feature_flags", FLAGS_OF_WIDTH(8, ring_features) },
			 { "ring_setup_flags", FLAGS_OF_WIDTH(8, ring_setup_flags) },
			 { "enter_flags", FLAGS_OF_WIDTH(8, ring_enter_flags) },
			 { "sqe_flags", FLAGS_OF_WIDTH(8, ring_request_flags) },
			 { "nr_query_opcodes", UINT })),
	NAME_WITH(IO_URING_QUERY_, ZCRX,
		  ANSWER({ "register_flags", FLAGS_OF_WIDTH(8, queue_flags) },
			 { "area_flags", FLAGS_OF_WIDTH(8, area_flags) },
			 { "nr_ctrl_opcodes", UINT }, { "features", FLAGS(queue_features) },
			 { "rq_hdr_size", UINT }, { "rq_hdr_alignment", UINT })),
	NAME_WITH(IO_URING_QUERY_, SCQ, ANSWER({ "hdr_size", U64 }, { "hdr_alignment", U64 })),
	NAME_WITH(IO_URING_QUERY_, ZCRX_EVENT,
		  ANSWER({ "event_flags", HEX(4) }, { "stats_size", UINT },
			 { "stats_off_alignment", UINT })));

#define QUERY(next) \
	STRUCT({ "next_entry", next }, { "query_data", SWITCH("query_op", questions, ADDRESS64) }, \
	       { "query_op", ENUM(questions) }, { "size", CHANGED(UINT) }, \
	       { "result", AFTER(INT) }, RESERVED_ARRAY("__resv", 4, 3))

static const struct names filter_flags =
	NAMES(NAME(IO_URING_BPF_FILTER_, DENY_REST), NAME(IO_URING_BPF_FILTER_, SZ_STRICT));
static const struct names filter_commands = NAMES(NAME(IO_URING_BPF_CMD_, FILTER));
static const struct type filter =
	STRUCT_OF({ "opcode", ENUM(ring_operations) }, { "flags", FLAGS(filter_flags) },
		  { "filter_len", UINT }, { "pdu_size", UNSIGNED(1) }, RESERVED_ARRAY("resv", 1, 3),
		  { "filter_ptr", IN64(ARRAY(&socket_instruction, .of = "filter_len")) },
		  RESERVED_ARRAY("resv2", 8, 5));
static const struct type filter_request =
	STRUCT_OF({ "cmd_type", ENUM_OF_WIDTH(2, filter_commands) }, { "cmd_flags", HEX(2) },
		  RESERVED("resv", 4), { "filter", &filter });

static const struct names worker_kinds = NAMES(NAME(IO_WQ_, BOUND), NAME(IO_WQ_, UNBOUND));

static void write_worker_counts(struct strace_writer *writer, const struct value *counts)
{
	const struct name *kind = worker_kinds.list;

	strace_text(writer, "[");
	for (const struct value *count = value_first(counts); count;
	     count = value_next(count), kind++) {
		const struct value index = { VALUE_WORD, .marks = MARK_CONSTANT | MARK_DECIMAL,
					     .full_offset = kind->full_offset,
					     .number = kind->value[ABI_X86_64],
					     .text = text_view(kind->text) };

		strace_text(writer, kind == worker_kinds.list ? "[" : ", [");
		strace_template(writer, &index, "$]=");
		strace_value(writer, count);
	}
	strace_text(writer, "]");
}

#define REGISTER(name, type) \
	NAME_PREFIXED("IORING_", "REGISTER_" #name, OPCODE_BITS, type, K_IORING_REGISTER_##name)
#define UNREGISTER(name, type) \
	NAME_PREFIXED("IORING_", "UNREGISTER_" #name, OPCODE_BITS, type, K_IORING_UNREGISTER_##name)
#define EACH(type) ARRAY(type, .of = "nr_args")

static const struct names ring_choices = NAMES(NAME(IORING_REGISTER_, USE_REGISTERED_RING));
static const struct names opcodes = {
	.unknown = "IORING_REGISTER_???",
	.more = &ring_choices,
	NAME_ENTRIES(
		REGISTER(BUFFERS, IN(RANGES("nr_args"))), UNREGISTER(BUFFERS, NULL),
		REGISTER(FILES, IN(EACH(FD))), UNREGISTER(FILES, NULL), REGISTER(EVENTFD, IN(FD)),
		UNREGISTER(EVENTFD, NULL), REGISTER(FILES_UPDATE, IN(&files_update)),
		REGISTER(EVENTFD_ASYNC, IN(FD)), REGISTER(PROBE, OUT_ZEROED(&probe)),
		REGISTER(PERSONALITY, NULL), UNREGISTER(PERSONALITY, NULL),
		REGISTER(RESTRICTIONS, IF_EQUAL("fd", UINT32_MAX, IN(&task_restrictions),
						IN(EACH(&restriction)))),
		REGISTER(ENABLE_RINGS, NULL), REGISTER(FILES2, IN(&files)),
		REGISTER(FILES_UPDATE2, IN(&files_update2)), REGISTER(BUFFERS2, IN(&buffers)),
		REGISTER(BUFFERS_UPDATE, IN(&buffers_update)),
		REGISTER(IOWQ_AFF, DEEPER(IN(BYTES(.of = "nr_args")), IN(CPUS("nr_args")))),
		UNREGISTER(IOWQ_AFF, NULL),
		REGISTER(IOWQ_MAX_WORKERS,
			 UPDATED(WRITTEN_BY(write_worker_counts, ARRAY(UINT, .max = 2)))),
		REGISTER(RING_FDS, INOUT(EACH(&ring_fd))),
		UNREGISTER(RING_FDS, IN(EACH(&ring_index))), REGISTER(PBUF_RING, IN(&buffer_ring)),
		UNREGISTER(PBUF_RING, IN(&buffer_ring)), REGISTER(SYNC_CANCEL, IN(&cancellation)),
		REGISTER(FILE_ALLOC_RANGE, IN(&index_range)),
		REGISTER(PBUF_STATUS, IN_STRACE(INOUT(&buffer_status), ADDRESS)),
		REGISTER(NAPI, UPDATED(&napi)), UNREGISTER(NAPI, OUT(&napi)),
		REGISTER(CLOCK, IN(&clock_choice)), REGISTER(CLONE_BUFFERS, IN(&clone_buffers)),
		REGISTER(SEND_MSG_RING, IN(&ring_message)),
		REGISTER(ZCRX_IFQ, DEEPER(ADDRESS, INOUT(&receive_queue))),
		REGISTER(
			RESIZE_RINGS,
			INOUT(MEMBERS_AS(
				"sq_entries=$sq_entries.in, cq_entries=$cq_entries.in, flags, resv",
				&ring_parameters))),
		REGISTER(MEM_REGION, IN(&region_request)),
		REGISTER(QUERY, DEEPER(ADDRESS, INOUT(QUERY(POINTER(8, TRAIT_IN | TRAIT_OUT,
								    QUERY(ADDRESS64)))))),
		REGISTER(ZCRX_CTRL, DEEPER(ADDRESS, INOUT(&queue_control))),
		REGISTER(BPF_FILTER, IN_STRACE(DEEPER(ADDRESS, IN(&filter_request)), ADDRESS)))
};

SYSCALL(io_uring_register, INT, CLASS_DESC | CLASS_MEMORY,
	{ "fd", IF_ANY("opcode", K_IORING_REGISTER_USE_REGISTERED_RING, INT, FD) },
	{ "opcode",
	  IN_STRACE(FLAGS(opcodes), FIELD_AND_FLAGS(4, OPCODE_BITS, opcodes, &ring_choices)) },
	{ "arg", SWITCH_MASKED("opcode", OPCODE_BITS, opcodes, ADDRESS) }, { "nr_args", UINT });
