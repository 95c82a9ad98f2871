#include "tracing/bpf_info.h"

#include "common/spellings.h"
#include "decoder.h"
#include "files/stat.h"
#include "net/filter.h"
#include "tracing/bpf_names.h"

/* Constants from: linux/bpf.h */
#include "constants/bpf_info.h"

#define INFO_SIZE_MAX 512
#define NAME_SIZE_MAX 512
#define INSTRUCTION_SHIFT 3
#define ADDRESS64 ADDRESS_OF_WIDTH(8)
#define OBJECT_NAME CHARS(.max = K_BPF_OBJ_NAME_LEN)

/* As bpftool and /proc/kallsyms spell it. */
static void show_tag(struct decoder *decoder, UNUSED const struct type *type, u64 tag)
{
	emit_formatted_word(decoder, "%016llx", (unsigned long long)tag);
}

static void write_tag(struct strace_writer *writer, const struct value *tag)
{
	u64 bytes = __builtin_bswap64(tag->number);

	strace_quoted(writer, (struct view){ (const u8 *)&bytes, sizeof(bytes) }, QUOTE_IN_HEX);
}

static const struct names registers =
	NAMES(NAME(BPF_REG_, 0), NAME(BPF_REG_, 1), NAME(BPF_REG_, 2), NAME(BPF_REG_, 3),
	      NAME(BPF_REG_, 4), NAME(BPF_REG_, 5), NAME(BPF_REG_, 6), NAME(BPF_REG_, 7),
	      NAME(BPF_REG_, 8), NAME(BPF_REG_, 9), NAME(BPF_REG_, 10));

static void emit_register(struct decoder *decoder, const char *label, u8 number)
{
	emit_label(decoder, label);
	if (decoder_syntax(decoder) == SYNTAX_STRACE)
		emit_enum(decoder, &registers, number);
	else
		emit_number(decoder, VALUE_UNSIGNED, number);
}

static const struct type opcode =
	STRUCT_OF({ "code", IN_STRACE(HEX(1), IN_PARTS(1, show_extended_opcode)) });
static const struct type operands =
	STRUCT_OF(PADDING(2), { "off", SIGNED(2) }, { "imm", IN_STRACE(INT, HEX(4)) });

static void decode_instruction(struct decoder *decoder, UNUSED const struct type *type,
			       const struct place *place)
{
	u8 both = view_number(place->bytes, 1, 1);

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &opcode, place);
	emit_register(decoder, "dst_reg", both & 0xf);
	emit_register(decoder, "src_reg", both >> 4);
	decode_members(decoder, &operands, place);
	emit_close(decoder);
}

const struct type bpf_instruction = { .kind = TYPE_CUSTOM,
				      .decode = decode_instruction,
				      .length.max = 1 << INSTRUCTION_SHIFT };

#define NETNS_DEVICE IN_STRACE(U64, DEVICE(8))

static const struct type map = ALIGNED_STRUCT_OF(
	{ "type", ENUM(bpf_map_types) }, { "id", UINT }, { "key_size", UINT },
	{ "value_size", UINT }, { "max_entries", UINT }, { "map_flags", FLAGS(bpf_map_flags) },
	{ "name", OBJECT_NAME }, { "ifindex", UINT }, { "btf_vmlinux_value_type_id", UINT },
	{ "netns_dev", NETNS_DEVICE }, { "netns_ino", U64 }, { "btf_id", UINT },
	{ "btf_key_type_id", UINT }, { "btf_value_type_id", UINT }, { "btf_vmlinux_id", UINT },
	{ "map_extra", U64 }, { "hash", IN_STRACE(ADDRESS64, HEX(8)) }, { "hash_size", UINT });

/* clang-format off */
#define FILLED(name, type) { name, AFTER(type) }
/* The caller says how much room an array has, and the kernel how much it needs. */
#define COUNT(name) \
	{ name, IN_STRACE(TYPE(.kind = TYPE_CUSTOM, .width = 4, .length.max = 4, .target = CHANGED(UINT), \
			       .other = AFTER(UINT), .decode = decode_other), CHANGED(UINT)) }
#define LIST(type, ...) DEEPER(ADDRESS64, OUT64(ARRAY(type, __VA_ARGS__)))
/* clang-format on */

static const struct type program = ALIGNED_STRUCT_OF(
	FILLED("type", ENUM(bpf_program_types)), FILLED("id", UINT),
	FILLED("tag", INTEGER(8, show_tag, .traits = TRAIT_BIG_ENDIAN,
			      .idiom = IDIOM(.write = write_tag))),
	COUNT("jited_prog_len"), COUNT("xlated_prog_len"), { "jited_prog_insns", ADDRESS64 },
	{ "xlated_prog_insns",
	  LIST(&bpf_instruction, .of = "xlated_prog_len", .shift = INSTRUCTION_SHIFT) },
	FILLED("load_time", U64), FILLED("created_by_uid", UINT), COUNT("nr_map_ids"),
	{ "map_ids", LIST(UINT, .of = "nr_map_ids") }, FILLED("name", OBJECT_NAME),
	FILLED("ifindex", UINT), FILLED("gpl_compatible", UINT), FILLED("netns_dev", NETNS_DEVICE),
	FILLED("netns_ino", U64), COUNT("nr_jited_ksyms"), COUNT("nr_jited_func_lens"),
	{ "jited_ksyms", NOT_FOLLOWED(LIST(HEX(8), .of = "nr_jited_ksyms")) },
	{ "jited_func_lens", NOT_FOLLOWED(LIST(UINT, .of = "nr_jited_func_lens")) },
	FILLED("btf_id", UINT), COUNT("func_info_rec_size"), { "func_info", ADDRESS64 },
	COUNT("nr_func_info"), COUNT("nr_line_info"), { "line_info", ADDRESS64 },
	{ "jited_line_info", ADDRESS64 }, COUNT("nr_jited_line_info"), COUNT("line_info_rec_size"),
	COUNT("jited_line_info_rec_size"), COUNT("nr_prog_tags"), { "prog_tags", ADDRESS64 },
	FILLED("run_time_ns", U64), FILLED("run_cnt", U64), FILLED("recursion_misses", U64),
	FILLED("verified_insns", UINT), FILLED("attach_btf_obj_id", UINT),
	FILLED("attach_btf_id", UINT), { "owner_prog_id", IN_STRACE(AFTER(UINT), HIDDEN(UINT)) });

static const struct type btf =
	ALIGNED_STRUCT_OF({ "btf", ADDRESS64 }, { "btf_size", UINT }, { "id", UINT },
			  { "name", ADDRESS64 }, { "name_len", UINT }, { "kernel_btf", UINT });

#define TEXT OUT64(STRING(NAME_SIZE_MAX))
#define DETAILS(...) (&(const struct type)ALIGNED_STRUCT_OF(__VA_ARGS__))
/* clang-format off */
#define ATTACH_TYPE { "attach_type", ENUM(bpf_attach_types) }
#define COOKIE { "cookie", HEX(8) }
/* clang-format on */

static const struct type user_probe =
	ALIGNED_STRUCT_OF({ "file_name", TEXT }, { "name_len", UINT }, { "offset", HEX(4) }, COOKIE,
			  { "ref_ctr_offset", HEX(8) });
static const struct type kernel_probe =
	ALIGNED_STRUCT_OF({ "func_name", TEXT }, { "name_len", UINT }, { "offset", HEX(4) },
			  { "addr", HEX(8) }, { "missed", U64 }, COOKIE);
static const struct names event_kinds =
	NAMES(NAME(BPF_PERF_EVENT_, UNSPEC), NAME_WITH(BPF_PERF_EVENT_, UPROBE, &user_probe),
	      NAME_WITH(BPF_PERF_EVENT_, URETPROBE, &user_probe),
	      NAME_WITH(BPF_PERF_EVENT_, KPROBE, &kernel_probe),
	      NAME_WITH(BPF_PERF_EVENT_, KRETPROBE, &kernel_probe),
	      NAME_WITH(BPF_PERF_EVENT_, TRACEPOINT,
			DETAILS({ "tp_name", TEXT }, { "name_len", UINT }, COOKIE)),
	      NAME_WITH(BPF_PERF_EVENT_, EVENT,
			DETAILS({ "config", HEX(8) }, { "event_type", UINT }, COOKIE)));
static const struct type on_device = ALIGNED_STRUCT_OF({ "ifindex", UINT }, ATTACH_TYPE);

#define LINK(name, ...) NAME_WITH(BPF_LINK_TYPE_, name, DETAILS(__VA_ARGS__))

static const struct names link_types = NAMES(
	NAME(BPF_LINK_TYPE_, UNSPEC),
	LINK(RAW_TRACEPOINT, { "tp_name", TEXT }, { "tp_name_len", UINT }, COOKIE),
	LINK(TRACING, ATTACH_TYPE, { "target_obj_id", UINT }, { "target_btf_id", UINT }, COOKIE),
	LINK(CGROUP, { "cgroup_id", U64 }, ATTACH_TYPE),
	LINK(ITER, { "target_name", TEXT }, { "target_name_len", UINT }, { "map_id", UINT }),
	LINK(NETNS, { "netns_ino", UINT }, ATTACH_TYPE), LINK(XDP, { "ifindex", UINT }),
	LINK(PERF_EVENT, { "perf_event_type", ENUM(event_kinds) }, PADDING(4),
	     { NULL, SWITCH("perf_event_type", event_kinds, HIDDEN(U64)) }),
	LINK(KPROBE_MULTI, { "addrs", ADDRESS64 }, { "count", UINT }, { "flags", HEX(4) },
	     { "missed", U64 }, { "cookies", ADDRESS64 }),
	LINK(STRUCT_OPS, { "map_id", UINT }),
	LINK(NETFILTER, { "pf", UINT }, { "hooknum", UINT }, { "priority", INT },
	     { "flags", HEX(4) }),
	NAME_WITH(BPF_LINK_TYPE_, TCX, &on_device),
	LINK(UPROBE_MULTI, { "path", TEXT }, { "offsets", ADDRESS64 },
	     { "ref_ctr_offsets", ADDRESS64 }, { "cookies", ADDRESS64 }, { "path_size", UINT },
	     { "count", UINT }, { "flags", HEX(4) }, { "pid", UINT }),
	NAME_WITH(BPF_LINK_TYPE_, NETKIT, &on_device),
	LINK(SOCKMAP, { "map_id", UINT }, ATTACH_TYPE),
	LINK(TRACING_MULTI, ATTACH_TYPE, { "count", UINT }, { "btf_obj_id", UINT },
	     { "ids", ADDRESS64 }, { "addrs", ADDRESS64 }, { "cookies", ADDRESS64 }));
static const struct type link =
	STRUCT_OF({ "type", ENUM(link_types) }, { "id", UINT }, { "prog_id", UINT }, PADDING(4),
		  { NULL, SWITCH("type", link_types, HIDDEN(U64)) });

/* Its counts and pointers need the bytes from before the call too. */
static void decode_program(struct decoder *decoder, const struct type *type,
			   const struct place *place)
{
	struct place both = { .address = place->address, .cut = place->cut };

	decoder_fetch(decoder, &both, place->bytes.size, TRAIT_IN | TRAIT_OUT);
	decode_type(decoder, type->target, both.after ? &both : place);
}

/* strace knows only the structs of maps and programs. */
#define ADDRESS_IN_STRACE(type) IN_STRACE(type, BYTES(.of = "info_len"))

/* Which struct it is depends on what the fd is open on. */
static const struct field kinds[] = {
	{ "anon_inode:bpf-map", EXTENSIBLE(&map, .of = "info_len") },
	{ "anon_inode:bpf-prog", TYPE(.kind = TYPE_CUSTOM, .decode = decode_program,
				      .target = EXTENSIBLE(&program, .of = "info_len")) },
	{ "anon_inode:btf", ADDRESS_IN_STRACE(EXTENSIBLE(&btf, .of = "info_len")) },
	{ "anon_inode:bpf_link", ADDRESS_IN_STRACE(EXTENSIBLE(&link, .of = "info_len")) },
};

static void decode_info(struct decoder *decoder, UNUSED const struct type *type,
			const struct place *place)
{
	const struct open_file *file = NULL;
	u64 fd;

	if (decoder_lookup(decoder, "bpf_fd", &fd))
		file = decoder_file(decoder, (int)fd);
	for (size_t i = 0; file && i < ARRAY_SIZE(kinds); i++) {
		if (file->name.size == strlen(kinds[i].name) &&
		    !memcmp(file->name.data, kinds[i].name, file->name.size)) {
			decode_type(decoder, kinds[i].type, place);
			return;
		}
	}
	emit_buffer(decoder, place->bytes, place->bytes.size);
}

/* The hook cannot tell what the fd is open on. A copy that was made for the wrong kind goes unused.
 */
static void plan_info(struct planner *planner, UNUSED const struct type *type,
		      struct location location)
{
	plan_type(planner, &program, location);
	plan_type(planner, &link, location);
}

const struct type bpf_object_info = { .kind = TYPE_CUSTOM,
				      .plan = plan_info,
				      .decode = decode_info,
				      .length = { .of = "info_len", .max = INFO_SIZE_MAX } };

static void write_info(struct strace_writer *writer, const struct value *info)
{
	if (strace_abbreviates(writer) || info->kind != VALUE_STRUCT) {
		strace_template(writer, info, "$:p");
		return;
	}
	strace_text(writer, "{");
	strace_members(writer, info, "type, id, tag, jited_prog_len, jited_prog_insns, *");
	strace_text(writer, "}");
}

const struct idiom bpf_info_idiom = { .write = write_info };
