#include "tracing/bpf_info.h"

#include "decoder.h"
#include "tracing/bpf_names.h"

/* Constants from: linux/bpf.h */
#include "constants/bpf_info.h"

#define INFO_SIZE_MAX 512
#define ADDRESS64 ADDRESS_OF_WIDTH(8)
#define OBJECT_NAME CHARS(.max = K_BPF_OBJ_NAME_LEN)

/* As bpftool and /proc/kallsyms spell it. */
static void show_tag(struct decoder *decoder, UNUSED const struct type *type, u64 tag)
{
	emit_formatted_word(decoder, "%016llx", (unsigned long long)tag);
}

static const struct type map = ALIGNED_STRUCT_OF(
	{ "type", ENUM(bpf_map_types) }, { "id", UINT }, { "key_size", UINT },
	{ "value_size", UINT }, { "max_entries", UINT }, { "map_flags", FLAGS(bpf_map_flags) },
	{ "name", OBJECT_NAME }, { "ifindex", UINT }, { "btf_vmlinux_value_type_id", UINT },
	{ "netns_dev", U64 }, { "netns_ino", U64 }, { "btf_id", UINT }, { "btf_key_type_id", UINT },
	{ "btf_value_type_id", UINT }, { "btf_vmlinux_id", UINT }, { "map_extra", U64 },
	{ "hash", ADDRESS64 }, { "hash_size", UINT });

static const struct type program = ALIGNED_STRUCT_OF(
	{ "type", ENUM(bpf_program_types) }, { "id", UINT },
	{ "tag", INTEGER(8, show_tag, .traits = TRAIT_BIG_ENDIAN) }, { "jited_prog_len", UINT },
	{ "xlated_prog_len", UINT }, { "jited_prog_insns", ADDRESS64 },
	{ "xlated_prog_insns", ADDRESS64 }, { "load_time", U64 }, { "created_by_uid", UINT },
	{ "nr_map_ids", UINT }, { "map_ids", ADDRESS64 }, { "name", OBJECT_NAME },
	{ "ifindex", UINT }, { "gpl_compatible", UINT }, { "netns_dev", U64 }, { "netns_ino", U64 },
	{ "nr_jited_ksyms", UINT }, { "nr_jited_func_lens", UINT }, { "jited_ksyms", ADDRESS64 },
	{ "jited_func_lens", ADDRESS64 }, { "btf_id", UINT }, { "func_info_rec_size", UINT },
	{ "func_info", ADDRESS64 }, { "nr_func_info", UINT }, { "nr_line_info", UINT },
	{ "line_info", ADDRESS64 }, { "jited_line_info", ADDRESS64 },
	{ "nr_jited_line_info", UINT }, { "line_info_rec_size", UINT },
	{ "jited_line_info_rec_size", UINT }, { "nr_prog_tags", UINT }, { "prog_tags", ADDRESS64 },
	{ "run_time_ns", U64 }, { "run_cnt", U64 }, { "recursion_misses", U64 },
	{ "verified_insns", UINT }, { "attach_btf_obj_id", UINT }, { "attach_btf_id", UINT },
	{ "owner_prog_id", UINT });

static const struct type btf =
	ALIGNED_STRUCT_OF({ "btf", ADDRESS64 }, { "btf_size", UINT }, { "id", UINT },
			  { "name", ADDRESS64 }, { "name_len", UINT }, { "kernel_btf", UINT });

static const struct names link_types = NAMES(
	NAME(BPF_LINK_TYPE_, UNSPEC), NAME(BPF_LINK_TYPE_, RAW_TRACEPOINT),
	NAME(BPF_LINK_TYPE_, TRACING), NAME(BPF_LINK_TYPE_, CGROUP), NAME(BPF_LINK_TYPE_, ITER),
	NAME(BPF_LINK_TYPE_, NETNS), NAME(BPF_LINK_TYPE_, XDP), NAME(BPF_LINK_TYPE_, PERF_EVENT),
	NAME(BPF_LINK_TYPE_, KPROBE_MULTI), NAME(BPF_LINK_TYPE_, STRUCT_OPS),
	NAME(BPF_LINK_TYPE_, NETFILTER), NAME(BPF_LINK_TYPE_, TCX),
	NAME(BPF_LINK_TYPE_, UPROBE_MULTI), NAME(BPF_LINK_TYPE_, NETKIT),
	NAME(BPF_LINK_TYPE_, SOCKMAP), NAME(BPF_LINK_TYPE_, TRACING_MULTI));
static const struct type link =
	STRUCT_OF({ "type", ENUM(link_types) }, { "id", UINT }, { "prog_id", UINT });

/* Which struct it is depends on what the fd is open on. */
static const struct field kinds[] = {
	{ "anon_inode:bpf-map", EXTENSIBLE(&map, .of = "info_len") },
	{ "anon_inode:bpf-prog", EXTENSIBLE(&program, .of = "info_len") },
	{ "anon_inode:btf", EXTENSIBLE(&btf, .of = "info_len") },
	{ "anon_inode:bpf_link", EXTENSIBLE(&link, .of = "info_len") },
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

const struct type bpf_object_info = { .kind = TYPE_CUSTOM,
				      .decode = decode_info,
				      .length = { .of = "info_len", .max = INFO_SIZE_MAX } };
