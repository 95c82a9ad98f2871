/* The bpf call: one struct for each member of union bpf_attr. */
#include "common/ids.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "decoder.h"
#include "net/filter.h"
#include "net/interface.h"
#include "row.h"
#include "tracing/bpf_info.h"
#include "tracing/bpf_names.h"

/* Constants from: linux/bpf.h */
#include "constants/bpf.h"

#define COMMAND_BITS (UINT32_MAX & ~K_BPF_COMMON_ATTRS)
/* Linux 7.3 has it, though its headers do not. */
#define PROG_STREAM_OPEN 39
/* The size of the attributes before Linux 5.14, whose last word was padding. */
#define UP_TO_FD_ARRAY 120
#define LOG_SIZE_MAX 4096
#define NAME_SIZE_MAX 512

#define ADDRESS64 ADDRESS_OF_WIDTH(8)
#define OBJECT_NAME CHARS(.max = K_BPF_OBJ_NAME_LEN)
#define ATTACH_TYPE ENUM(bpf_attach_types)
/* The verifier says the most when it refuses. */
#define LOG(level, size) \
	IF_EQUAL( \
		level, 0, ADDRESS64, \
		POINTER(8, TRAIT_OUT | TRAIT_OUT_IF_FAILED, \
			TYPE(.kind = TYPE_STRING, .length = { .of = size, .max = LOG_SIZE_MAX })))
#define LIST(type, count) IN64(ARRAY(type, .of = count))
/* The kernel wants zeros after a command's last member, even where a compiler would pad. */
#define TAIL RESERVED("padding", 4)

static const struct names query_flags = NAMES(NAME(BPF_F_QUERY_, EFFECTIVE));
static const struct names test_flags =
	NAMES(NAME(BPF_F_TEST_, RUN_ON_CPU), NAME(BPF_F_TEST_, XDP_LIVE_FRAMES),
	      NAME(BPF_F_TEST_, SKB_CHECKSUM_COMPLETE));
static const struct names statistics = NAMES(NAME(BPF_STATS_, RUN_TIME));
static const struct names streams = NAMES(NAME(BPF_STREAM_, STDOUT), NAME(BPF_STREAM_, STDERR));
static const struct names kprobe_flags = NAMES(NAME(BPF_F_KPROBE_MULTI_, RETURN));
static const struct names uprobe_flags =
	NAMES(NAME(BPF_F_UPROBE_MULTI_, RETURN), NAME(BPF_F_UPROBE_MULTI_, PATH_FD));

static const struct names netfilter_flags = NAMES(NAME(BPF_F_NETFILTER_, IP_DEFRAG));
static const struct names stream_flags = NAMES(NAME_AS("NONBLOCK", 1));
static const struct names fd_types =
	NAMES(NAME(BPF_FD_TYPE_, RAW_TRACEPOINT), NAME(BPF_FD_TYPE_, TRACEPOINT),
	      NAME(BPF_FD_TYPE_, KPROBE), NAME(BPF_FD_TYPE_, KRETPROBE), NAME(BPF_FD_TYPE_, UPROBE),
	      NAME(BPF_FD_TYPE_, URETPROBE));

static void write_kernel_version(struct strace_writer *writer, const struct value *version)
{
	strace_printf(writer, "KERNEL_VERSION(%u, %u, %u)", (u32)version->number >> 16,
		      (u8)(version->number >> 8), (u8)version->number);
}

static void write_version(struct strace_writer *writer, const struct value *version)
{
	strace_constant(writer, version, "$:x", write_kernel_version);
}

/* strace shows most of what the kernel fills in as it was before the call. */
#define AS_GIVEN(filled, type) IN_STRACE(filled(type), type)
#define LATEST(type) IN_STRACE(AFTER(type), IF_EQUAL("ret", 0, AFTER(type), type))
#define ALIGNED_STRUCT_AS(list, ...) \
	{ \
		.kind = TYPE_STRUCT, .width = 8, .idiom = IDIOM(.members = list), \
		.fields = FIELDS(__VA_ARGS__) \
	}

static const struct type map_create = ALIGNED_STRUCT_OF(
	{ "map_type", ENUM(bpf_map_types) }, { "key_size", UINT }, { "value_size", UINT },
	{ "max_entries", UINT }, { "map_flags", FLAGS(bpf_map_flags) }, { "inner_map_fd", FD_OR_0 },
	{ "numa_node",
	  IN_STRACE(UINT, IF_ANY("map_flags", K_BPF_F_NUMA_NODE, UINT, HIDDEN(UINT))) },
	{ "map_name", OBJECT_NAME }, { "map_ifindex", INTERFACE_INDEX }, { "btf_fd", FD_OR_0 },
	{ "btf_key_type_id", UINT }, { "btf_value_type_id", UINT },
	{ "btf_vmlinux_value_type_id", UINT }, { "map_extra", U64 },
	{ "value_type_btf_obj_fd", FD_OR_0 }, { "map_token_fd", FD_OR_0 },
	{ "excl_prog_hash", IN64(BYTES(.of = "excl_prog_hash_size")) },
	{ "excl_prog_hash_size", UINT }, TAIL);

/* Only the map knows how large its keys and values are. */
static const struct type element =
	ALIGNED_STRUCT_OF({ "map_fd", FD }, { "key", ADDRESS64 }, { "value", ADDRESS64 },
			  { "flags", FLAGS_OF_WIDTH(8, bpf_element_flags) });
static const struct type key = ALIGNED_STRUCT_OF({ "map_fd", FD }, { "key", ADDRESS64 });
static const struct type next_key =
	ALIGNED_STRUCT_OF({ "map_fd", FD }, { "key", ADDRESS64 }, { "next_key", ADDRESS64 });

#define BATCH(list) \
	ALIGNED_STRUCT_AS(list, { "in_batch", ADDRESS64 }, { "out_batch", ADDRESS64 }, \
			  { "keys", ADDRESS64 }, { "values", ADDRESS64 }, \
			  { "count", CHANGED(UINT) }, { "map_fd", FD }, \
			  { "elem_flags", FLAGS_OF_WIDTH(8, bpf_element_flags) }, \
			  { "flags", HEX(8) })

static const struct type batch = BATCH("*");
static const struct type update_batch = BATCH("*, -in_batch, -out_batch");
static const struct type delete_batch = BATCH("*, -in_batch, -out_batch, -values");

static const struct type program_load = ALIGNED_STRUCT_AS(
	"*, -entries, -entry_cnt, -entry_rec_size", { "prog_type", ENUM(bpf_program_types) },
	{ "insn_cnt", UINT },
	{ "insns", WITH_IDIOM(&instructions_if_verbose, LIST(&bpf_instruction, "insn_cnt")) },
	{ "license", IN64(STRING(NAME_SIZE_MAX)) }, { "log_level", UINT }, { "log_size", UINT },
	{ "log_buf", IN_STRACE(LOG("log_level", "log_size"), IN64(STRING(LOG_SIZE_MAX))) },
	{ "kern_version", WRITTEN_BY(write_version, HEX(4)) },
	{ "prog_flags", FLAGS(bpf_program_flags) }, { "prog_name", OBJECT_NAME },
	{ "prog_ifindex", INTERFACE_INDEX }, { "expected_attach_type", ATTACH_TYPE },
	{ "prog_btf_fd", FD_OR_0 }, { "func_info_rec_size", UINT }, { "func_info", ADDRESS64 },
	{ "func_info_cnt", UINT }, { "line_info_rec_size", UINT }, { "line_info", ADDRESS64 },
	{ "line_info_cnt", UINT }, { "attach_btf_id", UINT }, { "attach_prog_fd", FD_OR_0 },
	{ "core_relo_cnt", IN_STRACE(UINT, IF_EQUAL("size", UP_TO_FD_ARRAY, HIDDEN(UINT), UINT)) },
	{ "fd_array", IF_EQUAL("fd_array_cnt", 0, ADDRESS64, LIST(FD, "fd_array_cnt")) },
	{ "core_relos", ADDRESS64 }, { "core_relo_rec_size", UINT },
	{ "log_true_size", AS_GIVEN(AFTER, UINT) }, { "prog_token_fd", FD_OR_0 },
	{ "fd_array_cnt", UINT }, { "signature", IN64(BYTES(.of = "signature_size")) },
	{ "signature_size", UINT }, { "keyring_id", INT }, { "entries", ADDRESS64 },
	{ "entry_cnt", UINT }, { "entry_rec_size", UINT });
static const struct type object = ALIGNED_STRUCT_OF(
	{ "pathname", IN64(PATH_STRING) }, { "bpf_fd", FD_OR_0 },
	{ "file_flags", FLAGS(bpf_map_flags) },
	{ NULL, IF_ANY("file_flags", K_BPF_F_PATH_FD, STRUCT({ "path_fd", DIRECTORY_FD }),
		       STRUCT({ "path_fd",
				IN_STRACE(TYPE(.kind = TYPE_CUSTOM, .target = FD, .length.max = 4,
					       .plan = plan_target, .decode = decode_reserved),
					  FD) })) },
	TAIL);

/* Where a program attaches to a network device, the target is its index. */
static const struct type device_target = STRUCT_OF({ "target_ifindex", INTERFACE_INDEX });
static const struct type fd_target = STRUCT_OF({ "target_fd", FD_OR_0 });
static const struct names targets =
	NAMES(NAME_WITH(BPF_, XDP, &device_target), NAME_WITH(BPF_, TCX_INGRESS, &device_target),
	      NAME_WITH(BPF_, TCX_EGRESS, &device_target),
	      NAME_WITH(BPF_, NETKIT_PRIMARY, &device_target),
	      NAME_WITH(BPF_, NETKIT_PEER, &device_target));

#define TARGET \
	{ \
		NULL, SWITCH("attach_type", targets, &fd_target) \
	}
#define RELATIVE(flags) \
	{ \
		NULL, IF_ANY(flags, K_BPF_F_ID, STRUCT({ "relative_id", UINT }), \
			     STRUCT({ "relative_fd", FD_OR_0 })) \
	}

static const struct type attach = ALIGNED_STRUCT_OF(
	TARGET, { "attach_bpf_fd", FD_OR_0 }, { "attach_type", ATTACH_TYPE },
	{ "attach_flags", FLAGS(bpf_attach_flags) }, { "replace_bpf_fd", FD_OR_0 },
	RELATIVE("attach_flags"), { "expected_revision", U64 });
static const struct type test_run = ALIGNED_STRUCT_OF(
	{ "prog_fd", FD }, { "retval", AS_GIVEN(AFTER, UINT) }, { "data_size_in", UINT },
	{ "data_size_out", AS_GIVEN(PERHAPS_CHANGED, UINT) },
	{ "data_in", NOT_FOLLOWED(IN64(BYTES(.of = "data_size_in"))) },
	{ "data_out", NOT_FOLLOWED(IF_EQUAL("data_size_out", 0, ADDRESS64,
					    OUT64(BYTES(.of = "data_size_out")))) },
	{ "repeat", UINT }, { "duration", AS_GIVEN(PERHAPS_CHANGED, UINT) },
	{ "ctx_size_in", UINT }, { "ctx_size_out", IN_STRACE(CHANGED_IF("ctx_out", UINT), UINT) },
	{ "ctx_in", NOT_FOLLOWED(IN64(BYTES(.of = "ctx_size_in"))) },
	{ "ctx_out", NOT_FOLLOWED(OUT64(BYTES(.of = "ctx_size_out"))) },
	{ "flags", FLAGS(test_flags) }, { "cpu", UINT }, { "batch_size", UINT }, TAIL);
static const struct type next_id = STRUCT_OF({ "start_id", UINT }, { "next_id", LATEST(UINT) });
static const struct type info = ALIGNED_STRUCT_OF(
	{ "bpf_fd", FD }, { "info_len", CHANGED(UINT) },
	{ "info", WITH_IDIOM(&bpf_info_idiom,
			     POINTER(8, TRAIT_OUT | TRAIT_OUT_IF_FAILED, &bpf_object_info)) });

#define FOUND(type) OUT64(ARRAY(type, .of = "prog_cnt"))

static const struct type query = ALIGNED_STRUCT_OF(
	TARGET, { "attach_type", ATTACH_TYPE }, { "query_flags", FLAGS(query_flags) },
	{ "attach_flags", AS_GIVEN(AFTER, FLAGS(bpf_attach_flags)) }, { "prog_ids", FOUND(UINT) },
	{ "prog_cnt", CHANGED(UINT) }, { "type_id", IN_STRACE(UINT, HIDDEN(UINT)) },
	{ "prog_attach_flags", FOUND(FLAGS(bpf_attach_flags)) }, { "link_ids", ADDRESS64 },
	{ "link_attach_flags", ADDRESS64 },
	{ "revision", IN_STRACE(PERHAPS_CHANGED(U64), PERHAPS_CHANGED(HEX(8))) });
static const struct type raw_tracepoint = ALIGNED_STRUCT_OF(
	{ "name", IN64(STRING(NAME_SIZE_MAX)) }, { "prog_fd", FD }, { "cookie", HEX(8) });
static const struct type btf_load =
	ALIGNED_STRUCT_OF({ "btf", IN64(BYTES(.of = "btf_size")) },
			  { "btf_log_buf", NOT_FOLLOWED(LOG("btf_log_level", "btf_log_size")) },
			  { "btf_size", UINT }, { "btf_log_size", UINT }, { "btf_log_level", UINT },
			  { "btf_log_true_size", IN_STRACE(AFTER(UINT), CHANGED(UINT)) },
			  { "btf_flags", FLAGS(bpf_map_flags) }, { "btf_token_fd", FD_OR_0 });

/* The fd is that of another process. */
static const struct type task_fd_query =
	ALIGNED_STRUCT_OF({ "pid", PID }, { "fd", INT }, { "flags", IN_STRACE(HEX(4), UINT) },
			  { "buf_len", CHANGED(UINT) },
			  { "buf", OUT64(CHARS(.of = "buf_len", .max = PATH_SIZE_MAX)) },
			  { "prog_id", LATEST(UINT) }, { "fd_type", LATEST(ENUM(fd_types)) },
			  { "probe_offset", LATEST(HEX(8)) }, { "probe_addr", LATEST(HEX(8)) });

static const struct type tracing_link =
	ALIGNED_STRUCT_OF({ "target_btf_id", UINT }, { "cookie", HEX(8) });
static const struct type iterator_link = ALIGNED_STRUCT_OF(
	{ "iter_info", IN64(BYTES(.of = "iter_info_len")) }, { "iter_info_len", UINT });
static const struct type perf_link = ALIGNED_STRUCT_OF({ "bpf_cookie", HEX(8) });
static const struct type kprobes =
	ALIGNED_STRUCT_OF({ "flags", FLAGS(kprobe_flags) }, { "cnt", UINT },
			  { "syms", LIST(IN(STRING(NAME_SIZE_MAX)), "cnt") },
			  { "addrs", LIST(ADDRESS, "cnt") }, { "cookies", LIST(HEX(8), "cnt") });
static const struct type uprobes = ALIGNED_STRUCT_OF(
	{ "path", IN64(PATH_STRING) }, { "offsets", LIST(HEX(WORD), "cnt") },
	{ "ref_ctr_offsets", LIST(HEX(WORD), "cnt") }, { "cookies", LIST(HEX(8), "cnt") },
	{ "cnt", UINT }, { "flags", FLAGS(uprobe_flags) }, { "pid", PID }, { "path_fd", FD_OR_0 });
static const struct type netfilter =
	ALIGNED_STRUCT_OF({ "pf", UINT }, { "hooknum", UINT }, { "priority", INT },
			  { "flags", IN_STRACE(HEX(4), FLAGS(netfilter_flags)) });
static const struct type functions =
	ALIGNED_STRUCT_OF({ "ids", ADDRESS64 }, { "cookies", ADDRESS64 }, { "cnt", UINT });
static const struct type ordered_link =
	ALIGNED_STRUCT_OF(RELATIVE("flags"), { "expected_revision", IN_STRACE(U64, HEX(8)) });

#define NESTED(name, type) IN_STRACE(type, STRUCT({ name, type }))

static const struct names link_details =
	NAMES(NAME_WITH(BPF_, TRACE_FENTRY, NESTED("tracing", &tracing_link)),
	      NAME_WITH(BPF_, TRACE_FEXIT, NESTED("tracing", &tracing_link)),
	      NAME_WITH(BPF_, TRACE_FSESSION, NESTED("tracing", &tracing_link)),
	      NAME_WITH(BPF_, MODIFY_RETURN, NESTED("tracing", &tracing_link)),
	      NAME_WITH(BPF_, LSM_MAC, NESTED("tracing", &tracing_link)),
	      NAME_WITH(BPF_, TRACE_ITER, &iterator_link),
	      NAME_WITH(BPF_, PERF_EVENT, NESTED("perf_event", &perf_link)),
	      NAME_WITH(BPF_, TRACE_KPROBE_MULTI, STRUCT({ "kprobe_multi", &kprobes })),
	      NAME_WITH(BPF_, TRACE_KPROBE_SESSION, STRUCT({ "kprobe_multi", &kprobes })),
	      NAME_WITH(BPF_, TRACE_UPROBE_MULTI, STRUCT({ "uprobe_multi", &uprobes })),
	      NAME_WITH(BPF_, TRACE_UPROBE_SESSION, STRUCT({ "uprobe_multi", &uprobes })),
	      NAME_WITH(BPF_, TRACE_FENTRY_MULTI, STRUCT({ "tracing_multi", &functions })),
	      NAME_WITH(BPF_, TRACE_FEXIT_MULTI, STRUCT({ "tracing_multi", &functions })),
	      NAME_WITH(BPF_, TRACE_FSESSION_MULTI, STRUCT({ "tracing_multi", &functions })),
	      NAME_WITH(BPF_, NETFILTER, STRUCT({ "netfilter", &netfilter })),
	      NAME_WITH(BPF_, TCX_INGRESS, NESTED("tcx", &ordered_link)),
	      NAME_WITH(BPF_, TCX_EGRESS, NESTED("tcx", &ordered_link)),
	      NAME_WITH(BPF_, NETKIT_PRIMARY, NESTED("netkit", &ordered_link)),
	      NAME_WITH(BPF_, NETKIT_PEER, NESTED("netkit", &ordered_link)));
/* XDP has flags of its own. */
static const struct type link_create = ALIGNED_STRUCT_OF(
	{ "prog_fd", FD }, TARGET, { "attach_type", ATTACH_TYPE },
	{ "flags", IF_EQUAL("attach_type", K_BPF_XDP, HEX(4), FLAGS(bpf_attach_flags)) },
	{ NULL, SWITCH("attach_type", link_details, HIDDEN(U64)) });
static const struct type link_update = STRUCT_OF(
	{ "link_fd", FD }, { "new_prog_fd", FD }, { "flags", FLAGS(bpf_attach_flags) },
	{ "old_prog_fd", IN_STRACE(FD_OR_0, IF_ANY("flags", K_BPF_F_REPLACE, FD, HIDDEN(FD))) });
static const struct type stream_read =
	ALIGNED_STRUCT_OF({ "stream_buf", OUT64(BYTES(.of = "ret", .also = "stream_buf_len")) },
			  { "stream_buf_len", UINT },
			  { "stream_id", IN_STRACE(ENUM(streams), UINT) }, { "prog_fd", FD }, TAIL);
static const struct type common_attributes =
	ALIGNED_STRUCT_OF({ "log_buf", LOG("log_level", "log_size") }, { "log_size", UINT },
			  { "log_level", UINT }, { "log_true_size", PERHAPS_CHANGED(UINT) }, TAIL);

/* The one member of `attr` is the command's struct. It has no name if strace shows it bare. */
static void write_attributes(struct strace_writer *writer, const struct value *attr)
{
	const struct value *inner = value_first(attr);

	if (!inner) {
		strace_template(writer, attr, "$:p");
		return;
	}
	strace_text(writer, "{");
	if (*inner->label) {
		strace_printf(writer, "%s=", inner->label);
		strace_value(writer, inner);
	} else {
		strace_members(writer, inner, inner->idiom ? inner->idiom->members : NULL);
	}
	if (attr->marks & MARK_CUT && (strace_abbreviates(writer) || !attr->text.data)) {
		strace_text(writer, ", ...");
	} else if (attr->marks & MARK_CUT) {
		strace_text(writer, ", extra_data=");
		strace_quoted(writer, attr->text, QUOTE_IN_HEX);
		strace_printf(writer, " /* bytes %zu..%zu */", (size_t)attr->number,
			      (size_t)attr->number + attr->text.size - 1);
	}
	strace_text(writer, "}");
}

static const struct idiom attributes_idiom = { .write = write_attributes };

#define SIZED(name, type) \
	IN_STRACE(EXTENSIBLE(type, .of = "size"), \
		  WITH_IDIOM(&attributes_idiom, EXTENSIBLE(STRUCT({ name, type }), .of = "size")))
#define READS_IN(name, type) IN(SIZED(name, type))
#define UPDATES_IN(name, type) INOUT(SIZED(name, type))
#define READS(type) READS_IN("", type)
#define UPDATES(type) UPDATES_IN("", type)
#define BY_ID(name, list) \
	READS(MEMBERS_AS(name list, STRUCT({ name, UINT }, RESERVED("next_id", 4), \
					   { "open_flags", FLAGS(bpf_map_flags) }, \
					   { "fd_by_id_token_fd", FD_OR_0 })))

static const struct names commands = NAMES(
	NAME_WITH(BPF_, MAP_CREATE, READS(&map_create)),
	NAME_WITH(BPF_, MAP_LOOKUP_ELEM, READS(&element)),
	NAME_WITH(BPF_, MAP_UPDATE_ELEM, READS(&element)),
	NAME_WITH(BPF_, MAP_LOOKUP_AND_DELETE_ELEM, READS(&element)),
	NAME_WITH(BPF_, MAP_DELETE_ELEM, READS(&key)),
	NAME_WITH(BPF_, MAP_GET_NEXT_KEY, READS(&next_key)),
	NAME_WITH(BPF_, MAP_FREEZE, READS(STRUCT({ "map_fd", FD }))),
	NAME_WITH(BPF_, MAP_LOOKUP_BATCH, UPDATES_IN("batch", &batch)),
	NAME_WITH(BPF_, MAP_LOOKUP_AND_DELETE_BATCH, UPDATES_IN("batch", &batch)),
	NAME_WITH(BPF_, MAP_UPDATE_BATCH, UPDATES_IN("batch", &update_batch)),
	NAME_WITH(BPF_, MAP_DELETE_BATCH, UPDATES_IN("batch", &delete_batch)),
	NAME_WITH(BPF_, PROG_LOAD, UPDATES(&program_load)),
	NAME_WITH(BPF_, OBJ_PIN, READS(&object)), NAME_WITH(BPF_, OBJ_GET, READS(&object)),
	NAME_WITH(BPF_, PROG_ATTACH, READS(&attach)), NAME_WITH(BPF_, PROG_DETACH, READS(&attach)),
	NAME_WITH(BPF_, PROG_TEST_RUN, UPDATES_IN("test", &test_run)),
	NAME_WITH(BPF_, PROG_GET_NEXT_ID, UPDATES(&next_id)),
	NAME_WITH(BPF_, MAP_GET_NEXT_ID, UPDATES(&next_id)),
	NAME_WITH(BPF_, BTF_GET_NEXT_ID, UPDATES(&next_id)),
	NAME_WITH(BPF_, LINK_GET_NEXT_ID, UPDATES(&next_id)),
	NAME_WITH(BPF_, PROG_GET_FD_BY_ID, BY_ID("prog_id", "")),
	NAME_WITH(BPF_, MAP_GET_FD_BY_ID, BY_ID("map_id", ", open_flags")),
	NAME_WITH(BPF_, BTF_GET_FD_BY_ID, BY_ID("btf_id", ", open_flags, fd_by_id_token_fd")),
	NAME_WITH(BPF_, LINK_GET_FD_BY_ID, BY_ID("link_id", "")),
	NAME_WITH(BPF_, OBJ_GET_INFO_BY_FD, UPDATES_IN("info", &info)),
	NAME_WITH(BPF_, PROG_QUERY, UPDATES_IN("query", &query)),
	NAME_WITH(BPF_, RAW_TRACEPOINT_OPEN, READS_IN("raw_tracepoint", &raw_tracepoint)),
	NAME_WITH(BPF_, BTF_LOAD, UPDATES(&btf_load)),
	NAME_WITH(BPF_, TASK_FD_QUERY, UPDATES_IN("task_fd_query", &task_fd_query)),
	NAME_WITH(BPF_, LINK_CREATE, READS_IN("link_create", &link_create)),
	NAME_WITH(BPF_, LINK_UPDATE, READS_IN("link_update", &link_update)),
	NAME_WITH(BPF_, LINK_DETACH, READS_IN("link_detach", STRUCT({ "link_fd", FD }))),
	NAME_WITH(BPF_, ENABLE_STATS,
		  READS_IN("enable_stats", STRUCT({ "type", ENUM(statistics) }))),
	NAME_WITH(BPF_, ITER_CREATE,
		  READS_IN("iter_create", STRUCT({ "link_fd", FD }, { "flags", HEX(4) }))),
	NAME_WITH(BPF_, PROG_BIND_MAP,
		  READS_IN("prog_bind_map",
			   STRUCT({ "prog_fd", FD }, { "map_fd", FD }, { "flags", HEX(4) }))),
	NAME_WITH(BPF_, TOKEN_CREATE,
		  READS_IN("token_create", STRUCT({ "flags", HEX(4) }, { "bpffs_fd", FD }))),
	NAME_WITH(BPF_, PROG_STREAM_READ_BY_FD, READS_IN("prog_stream_read", &stream_read)),
	NAME_AS_WITH("PROG_STREAM_OPEN", PROG_STREAM_OPEN,
		     READS(STRUCT({ "prog_fd", FD }, { "stream_id", ENUM(streams) },
				  { "flags", FLAGS(stream_flags) }))),
	NAME_WITH(BPF_, PROG_ASSOC_STRUCT_OPS,
		  READS_IN("prog_assoc_struct_ops",
			   STRUCT({ "map_fd", FD }, { "prog_fd", FD }, { "flags", HEX(4) }))));
static const struct names results =
	NAMES(NAME_WITH(BPF_, MAP_CREATE, FD), NAME_WITH(BPF_, PROG_LOAD, FD),
	      NAME_WITH(BPF_, OBJ_GET, FD), NAME_WITH(BPF_, PROG_GET_FD_BY_ID, FD),
	      NAME_WITH(BPF_, MAP_GET_FD_BY_ID, FD), NAME_WITH(BPF_, BTF_GET_FD_BY_ID, FD),
	      NAME_WITH(BPF_, LINK_GET_FD_BY_ID, FD), NAME_WITH(BPF_, RAW_TRACEPOINT_OPEN, FD),
	      NAME_WITH(BPF_, BTF_LOAD, FD), NAME_WITH(BPF_, LINK_CREATE, FD),
	      NAME_WITH(BPF_, ENABLE_STATS, FD), NAME_WITH(BPF_, ITER_CREATE, FD),
	      NAME_WITH(BPF_, TOKEN_CREATE, FD), CASE(PROG_STREAM_OPEN, FD));

static const struct names command_flags = NAMES(NAME(BPF_, COMMON_ATTRS));

static void show_command(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	if (!(number & K_BPF_COMMON_ATTRS)) {
		emit_enum(decoder, &commands, number);
		return;
	}
	emit_open(decoder, VALUE_FLAGS);
	emit_enum(decoder, &commands, number & COMMAND_BITS);
	emit_flag_names(decoder, &command_flags, K_BPF_COMMON_ATTRS);
	emit_close(decoder);
}

#define IF_COMMON(type) IN_STRACE(IF_ANY("cmd", K_BPF_COMMON_ATTRS, type, IGNORED), IGNORED)

SYSCALL_AS("cmd, attr:$uattr, size", bpf, SWITCH_MASKED("cmd", COMMAND_BITS, results, INT),
	   CLASS_DESC | DOES(CLOEXEC_ALWAYS), { "cmd", INTEGER(4, show_command, .noun = "enum") },
	   { "uattr", SWITCH_MASKED("cmd", COMMAND_BITS, commands,
				    IN_STRACE(IN(BYTES(.of = "size")), ADDRESS)) },
	   { "size", UINT },
	   { "uattr_common",
	     IF_COMMON(INOUT(EXTENSIBLE(&common_attributes, .of = "size_common"))) },
	   { "size_common", IF_COMMON(UINT) });
