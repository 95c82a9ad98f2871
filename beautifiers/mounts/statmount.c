/* Listing and describing mounts. */
#include "common/spellings.h"
#include "common/string_list.h"
#include "files/stat.h"
#include "mounts/mount.h"
#include "row.h"

/* Constants from: linux/mount.h */
#include "constants/statmount.h"

/* Room for the struct, both of its paths, and as much again in options. */
#define DESCRIPTION_SIZE_MAX 16384

static const struct names parts = NAMES(
	NAME(STATMOUNT_, SB_BASIC), NAME(STATMOUNT_, MNT_BASIC), NAME(STATMOUNT_, PROPAGATE_FROM),
	NAME(STATMOUNT_, MNT_ROOT), NAME(STATMOUNT_, MNT_POINT), NAME(STATMOUNT_, FS_TYPE),
	NAME(STATMOUNT_, MNT_NS_ID), NAME(STATMOUNT_, MNT_OPTS), NAME(STATMOUNT_, FS_SUBTYPE),
	NAME(STATMOUNT_, SB_SOURCE), NAME(STATMOUNT_, OPT_ARRAY), NAME(STATMOUNT_, OPT_SEC_ARRAY),
	NAME(STATMOUNT_, SUPPORTED_MASK), NAME(STATMOUNT_, MNT_UIDMAP),
	NAME(STATMOUNT_, MNT_GIDMAP));
static const struct names statmount_flags = NAMES(NAME(STATMOUNT_, BY_FD));
static const struct names listmount_flags = NAMES(NAME(LISTMOUNT_, REVERSE));
static const struct names special_mounts = NAMES(NAME(LSMT_, ROOT));

#define ID(bytes) IN_STRACE(UNSIGNED(bytes), HEX(bytes))
/* 0 stands for the caller's own namespace. */
#define NAMESPACE_FD STRUCT({ "mnt_ns_fd", FD_OR_0 })
/* The first version of the struct ends before this member. */
#define NAMESPACE_ID VALID_IF("size", ~(K_MNT_ID_REQ_SIZE_VER1 - 1U), TRAILING(ID(8)))
#define REQUEST(fd, param) \
	STRUCT_OF({ "size", UINT }, { NULL, fd }, \
		  { "mnt_id", NAME_OR_HEX(NUMBER_OR(8, special_mounts)) }, { "param", param }, \
		  { "mnt_ns_id", NAMESPACE_ID })

static const struct type list_request = REQUEST(NAMESPACE_FD, ID(8));
static const struct type stat_request =
	REQUEST(IF_ANY("flags", K_STATMOUNT_BY_FD,
		       IN_STRACE(STRUCT({ "mnt_fd", FD }), NAMESPACE_FD), NAMESPACE_FD),
		FLAGS_OF_WIDTH(8, parts));

#define OF_SUPERBLOCK(type) VALID_IF("mask", K_STATMOUNT_SB_BASIC, type)
#define OF_MOUNT(type) VALID_IF("mask", K_STATMOUNT_MNT_BASIC, type)
/* The offset of a text behind the struct, or the number of strings in it. */
#define OF_TEXT HIDDEN(UINT)

static const struct type statmount = KERNEL_STRUCT(
	"statmount", { "size", UINT }, { "mnt_opts", OF_TEXT },
	{ "mask", FLAGS_OF_WIDTH(8, parts) }, { "sb_dev_major", OF_SUPERBLOCK(UINT) },
	{ "sb_dev_minor", OF_SUPERBLOCK(UINT) },
	{ "sb_magic", OF_SUPERBLOCK(ENUM_OF_WIDTH(8, file_system_magics)) },
	{ "sb_flags", OF_SUPERBLOCK(FLAGS(mount_flags)) }, { "fs_type", OF_TEXT },
	{ "mnt_id", OF_MOUNT(ID(8)) }, { "mnt_parent_id", OF_MOUNT(ID(8)) },
	{ "mnt_id_old", OF_MOUNT(ID(4)) }, { "mnt_parent_id_old", OF_MOUNT(ID(4)) },
	{ "mnt_attr", OF_MOUNT(FLAGS_OF_WIDTH(8, mount_attributes)) },
	{ "mnt_propagation", OF_MOUNT(FLAGS_OF_WIDTH(8, mount_flags)) },
	{ "mnt_peer_group", OF_MOUNT(ID(8)) }, { "mnt_master", OF_MOUNT(ID(8)) },
	{ "propagate_from", VALID_IF("mask", K_STATMOUNT_PROPAGATE_FROM, ID(8)) },
	{ "mnt_root", OF_TEXT }, { "mnt_point", OF_TEXT },
	{ "mnt_ns_id", VALID_IF("mask", K_STATMOUNT_MNT_NS_ID, ID(8)) }, { "fs_subtype", OF_TEXT },
	{ "sb_source", OF_TEXT }, { "opt_num", OF_TEXT }, { "opt_array", OF_TEXT },
	{ "opt_sec_num", OF_TEXT }, { "opt_sec_array", OF_TEXT },
	{ "supported_mask",
	  VALID_IF("mask", K_STATMOUNT_SUPPORTED_MASK, FLAGS_OF_WIDTH(8, parts)) },
	{ "mnt_uidmap_num", OF_TEXT }, { "mnt_uidmap", OF_TEXT }, { "mnt_gidmap_num", OF_TEXT },
	{ "mnt_gidmap", OF_TEXT }, PADDING(344));

static const struct text {
	u32 part;
	/* Members of the struct. Only a list has a count. */
	const char *offset, *count;
} texts[] = {
	{ K_STATMOUNT_MNT_OPTS, "mnt_opts", NULL },
	{ K_STATMOUNT_FS_TYPE, "fs_type", NULL },
	{ K_STATMOUNT_MNT_ROOT, "mnt_root", NULL },
	{ K_STATMOUNT_MNT_POINT, "mnt_point", NULL },
	{ K_STATMOUNT_FS_SUBTYPE, "fs_subtype", NULL },
	{ K_STATMOUNT_SB_SOURCE, "sb_source", NULL },
	{ K_STATMOUNT_OPT_ARRAY, "opt_array", "opt_num" },
	{ K_STATMOUNT_OPT_SEC_ARRAY, "opt_sec_array", "opt_sec_num" },
	{ K_STATMOUNT_MNT_UIDMAP, "mnt_uidmap", "mnt_uidmap_num" },
	{ K_STATMOUNT_MNT_GIDMAP, "mnt_gidmap", "mnt_gidmap_num" },
};

static u64 member(struct view bytes, const u32 *offsets, const char *name)
{
	return view_number(bytes, offsets[field_index(statmount.fields, name)], sizeof(u32));
}

static void write_whole_text(struct strace_writer *writer, const struct value *text)
{
	if (text->kind != VALUE_ARRAY) {
		strace_template(writer, text, "$:w");
		return;
	}
	strace_text(writer, "[");
	for (const struct value *part = value_first(text); part; part = value_next(part))
		strace_template(writer, part, part == text + 1 ? "$:w" : ", $:w");
	strace_text(writer, text->marks & MARK_CUT ? ", ...]" : "]");
}

static const struct idiom whole_text = { .write = write_whole_text };

static void decode_description(struct decoder *decoder, UNUSED const struct type *type,
			       const struct place *place)
{
	u32 offsets[FIELDS_MAX], sizes[FIELDS_MAX];
	u32 head_size = struct_layout(&statmount, decoder_abi(decoder), offsets, sizes).size;
	struct view bytes = place->bytes, strings = view_slice(bytes, head_size, SIZE_MAX);
	u64 mask = member(bytes, offsets, "mask");

	emit_open(decoder, VALUE_STRUCT);
	decode_members(decoder, &statmount, place);
	for (const struct text *text = texts; text < texts + ARRAY_SIZE(texts); text++) {
		struct view rest;
		size_t position;

		if (!(mask & text->part))
			continue;
		rest = view_slice(strings, member(bytes, offsets, text->offset), SIZE_MAX);
		if (text->count && decoder_syntax(decoder) == SYNTAX_STRACE) {
			emit_label(decoder, text->count);
			emit_number(decoder, VALUE_UNSIGNED, member(bytes, offsets, text->count));
		}
		emit_label(decoder, text->offset);
		position = emit_position(decoder);
		if (text->count)
			emit_string_list(decoder, rest, member(bytes, offsets, text->count));
		else
			emit_first_string(decoder, rest);
		emit_idiom(decoder, position, &whole_text);
	}
	emit_close(decoder);
}

/* It begins with its own size. The rest of the buffer may be pages that were never touched. */
static const struct type description = {
	.kind = TYPE_CUSTOM,
	.idiom =
		IDIOM(.members =
			      "size, mnt_opts, mask, sb_dev_major, sb_dev_minor, sb_magic, sb_flags, fs_type, "
			      "mnt_id, mnt_parent_id, mnt_id_old, mnt_parent_id_old, mnt_attr, mnt_propagation, "
			      "mnt_peer_group, mnt_master, propagate_from, mnt_root, mnt_point, mnt_ns_id, "
			      "fs_subtype, sb_source, opt_num, opt_array, opt_sec_num, opt_sec_array, "
			      "supported_mask, mnt_uidmap_num, mnt_uidmap, mnt_gidmap_num, mnt_gidmap"),
	.decode = decode_description,
	.target = UINT,
	.length = { .of = "buf", .max = DESCRIPTION_SIZE_MAX }
};

SYSCALL(statmount, INT, 0, { "req", IN(&stat_request) }, { "buf", OUT(&description) },
	{ "bufsize", SIZE }, { "flags", FLAGS(statmount_flags) });
SYSCALL(listmount, LONG, 0, { "req", IN(&list_request) },
	{ "mnt_ids", OUT(ARRAY(ID(8), .of = "ret")) }, { "nr_mnt_ids", SIZE },
	{ "flags", FLAGS(listmount_flags) });
