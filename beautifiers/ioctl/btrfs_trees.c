/* The ioctls that look things up in btrfs's trees. */
#include "ioctl/btrfs.h"

/* Constants from: linux/btrfs.h linux/btrfs_tree.h */
#include "constants/btrfs_trees.h"

/* Of the results of one call. */
#define RESULTS_MAX 16384
#define ITEM_HEADER_SIZE 32
#define CONTAINER_HEADER_SIZE 16

const struct names btrfs_no_limit = NAMES(NAME_AS("UINT64_MAX", UINT64_MAX));
const struct names btrfs_objects =
	NAMES_THEN(&btrfs_no_limit, NAME(BTRFS_, ROOT_TREE_OBJECTID),
		   NAME(BTRFS_, EXTENT_TREE_OBJECTID), NAME(BTRFS_, CHUNK_TREE_OBJECTID),
		   NAME(BTRFS_, DEV_TREE_OBJECTID), NAME(BTRFS_, FS_TREE_OBJECTID),
		   NAME(BTRFS_, ROOT_TREE_DIR_OBJECTID), NAME(BTRFS_, CSUM_TREE_OBJECTID),
		   NAME(BTRFS_, QUOTA_TREE_OBJECTID), NAME(BTRFS_, UUID_TREE_OBJECTID),
		   NAME(BTRFS_, FREE_SPACE_TREE_OBJECTID), NAME(BTRFS_, BLOCK_GROUP_TREE_OBJECTID),
		   NAME(BTRFS_, RAID_STRIPE_TREE_OBJECTID), NAME(BTRFS_, REMAP_TREE_OBJECTID),
		   NAME(BTRFS_, FIRST_FREE_OBJECTID), NAME(BTRFS_, LAST_FREE_OBJECTID));
static const struct names item_kinds = NAMES(
	NAME(BTRFS_, INODE_ITEM_KEY), NAME(BTRFS_, INODE_REF_KEY), NAME(BTRFS_, INODE_EXTREF_KEY),
	NAME(BTRFS_, XATTR_ITEM_KEY), NAME(BTRFS_, VERITY_DESC_ITEM_KEY),
	NAME(BTRFS_, VERITY_MERKLE_ITEM_KEY), NAME(BTRFS_, ORPHAN_ITEM_KEY),
	NAME(BTRFS_, DIR_LOG_ITEM_KEY), NAME(BTRFS_, DIR_LOG_INDEX_KEY), NAME(BTRFS_, DIR_ITEM_KEY),
	NAME(BTRFS_, DIR_INDEX_KEY), NAME(BTRFS_, EXTENT_DATA_KEY), NAME(BTRFS_, EXTENT_CSUM_KEY),
	NAME(BTRFS_, ROOT_ITEM_KEY), NAME(BTRFS_, ROOT_BACKREF_KEY), NAME(BTRFS_, ROOT_REF_KEY),
	NAME(BTRFS_, EXTENT_ITEM_KEY), NAME(BTRFS_, METADATA_ITEM_KEY),
	NAME(BTRFS_, EXTENT_OWNER_REF_KEY), NAME(BTRFS_, TREE_BLOCK_REF_KEY),
	NAME(BTRFS_, EXTENT_DATA_REF_KEY), NAME(BTRFS_, SHARED_BLOCK_REF_KEY),
	NAME(BTRFS_, SHARED_DATA_REF_KEY), NAME(BTRFS_, BLOCK_GROUP_ITEM_KEY),
	NAME(BTRFS_, FREE_SPACE_INFO_KEY), NAME(BTRFS_, FREE_SPACE_EXTENT_KEY),
	NAME(BTRFS_, FREE_SPACE_BITMAP_KEY), NAME(BTRFS_, DEV_EXTENT_KEY),
	NAME(BTRFS_, DEV_ITEM_KEY), NAME(BTRFS_, CHUNK_ITEM_KEY), NAME(BTRFS_, RAID_STRIPE_KEY),
	NAME(BTRFS_, IDENTITY_REMAP_KEY), NAME(BTRFS_, REMAP_KEY), NAME(BTRFS_, REMAP_BACKREF_KEY),
	NAME(BTRFS_, QGROUP_STATUS_KEY), NAME(BTRFS_, QGROUP_INFO_KEY),
	NAME(BTRFS_, QGROUP_LIMIT_KEY), NAME(BTRFS_, QGROUP_RELATION_KEY),
	NAME(BTRFS_, TEMPORARY_ITEM_KEY), NAME(BTRFS_, PERSISTENT_ITEM_KEY),
	NAME(BTRFS_, DEV_REPLACE_KEY), NAME(BTRFS_, UUID_KEY_SUBVOL),
	NAME(BTRFS_, UUID_KEY_RECEIVED_SUBVOL), NAME(BTRFS_, STRING_ITEM_KEY),
	NAME_AS("UINT32_MAX", UINT32_MAX));
static const struct names lookup_flags = NAMES(NAME(BTRFS_LOGICAL_INO_ARGS_, IGNORE_OFFSET));

#define ITEM_KIND UNSIGNED_OR(4, item_kinds)

static const struct type key = KERNEL_STRUCT_AS(
	"btrfs_ioctl_search_key", "*, nr_items=$nr_items.in", { "tree_id", OBJECT_ID },
	{ "min_objectid", OBJECT_ID }, { "max_objectid", OBJECT_ID }, { "min_offset", BOUND },
	{ "max_offset", BOUND }, { "min_transid", BOUND }, { "max_transid", BOUND },
	{ "min_type", ITEM_KIND }, { "max_type", ITEM_KIND }, { "nr_items", CHANGED(UINT) },
	PADDING(36));
static const struct type item_header =
	KERNEL_STRUCT("btrfs_ioctl_search_header", { "transid", U64 }, { "objectid", OBJECT_ID },
		      { "offset", U64 }, { "type", ITEM_KIND }, { "len", UINT });

/* Each item is a header and `len` bytes. The key, which comes first, now has their number. */
static void decode_items(struct decoder *decoder, const struct type *type,
			 const struct place *place)
{
	const u32 key_size = 104, count_offset = 64;
	bool has_size = type->length.of;
	u64 start = place->address - key_size - (has_size ? sizeof(u64) : 0), offset = 0;
	u32 count = view_number(decoder_memory(decoder, start + count_offset, sizeof(count), true),
				0, sizeof(count));

	emit_open(decoder, VALUE_ARRAY);
	for (; count && offset + ITEM_HEADER_SIZE <= place->bytes.size; count--) {
		struct place header = place_slice(place, offset, ITEM_HEADER_SIZE);

		decode_type(decoder, &item_header, &header);
		offset += ITEM_HEADER_SIZE +
			  view_number(header.bytes, ITEM_HEADER_SIZE - sizeof(u32), sizeof(u32));
	}
	if (count)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct type search =
	KERNEL_STRUCT("btrfs_ioctl_search_args", { "key", &key },
		      { "buf", AFTER(CUSTOM(decode_items, .max = K_BTRFS_SEARCH_ARGS_BUFSIZE)) });
static const struct type long_search = KERNEL_STRUCT(
	"btrfs_ioctl_search_args_v2", { "key", &key }, { "buf_size", U64 },
	{ "buf", AFTER(TRAILING(CUSTOM(decode_items, .of = "buf_size", .max = RESULTS_MAX))) });

#define SEARCH(type) \
	EXCHANGE(type, "key, buf_size", "key={nr_items=$key.nr_items}, buf_size, +buf, ~...")

/* For a tree of 0 the kernel gives the one that the fd is in. */
static const struct type inode_lookup = KERNEL_STRUCT(
	"btrfs_ioctl_ino_lookup_args", { "treeid", CHANGED(OBJECT_ID) }, { "objectid", OBJECT_ID },
	{ "name", AFTER(TERMINATED(K_BTRFS_INO_LOOKUP_PATH_MAX)) });

static void write_inode_lookup(struct strace_writer *writer, const struct value *lookup)
{
	const struct value *tree = value_member(value_member(lookup, "treeid"), "in");

	strace_template(writer, lookup, "{treeid=$treeid.in, objectid=$objectid}");
	strace_split_here(writer);
	if (value_member(lookup, "name"))
		strace_template(writer, lookup,
				tree && tree->number ? " => {name=$name}" :
						       " => {treeid=$treeid.out, name=$name}");
}

static const struct type user_lookup = KERNEL_STRUCT(
	"btrfs_ioctl_ino_lookup_user_args", { "dirid", OBJECT_ID }, { "treeid", OBJECT_ID },
	{ "name", AFTER(CHARS(.max = K_BTRFS_VOL_NAME_MAX + 1)) },
	{ "path", AFTER(CHARS(.max = K_BTRFS_INO_LOOKUP_USER_PATH_MAX)) });

/* The values are the offsets of the paths, which follow them. */
static void decode_paths(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	u64 count = 0, i;

	decoder_lookup(decoder, "elem_cnt", &count);
	emit_open(decoder, VALUE_ARRAY);
	for (i = 0; i < AT_MOST(AT_MOST(count, ARRAY_MAX), place->bytes.size / sizeof(u64)); i++) {
		u64 offset = view_number(place->bytes, i * sizeof(u64), sizeof(u64));
		struct place path = place_slice(place, offset, PATH_SIZE_MAX);

		if (offset >= place->bytes.size)
			break;
		decode_type(decoder, PATH_TEXT(0), &path);
	}
	if (i < count)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct type reference = STRUCT_OF({ "inum", U64 }, { "offset", U64 }, { "root", U64 });

/* Three values make one reference. */
static void decode_references(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	struct place whole = *place;
	u64 count = 0;

	decoder_lookup(decoder, "elem_cnt", &count);
	whole.cut = false;
	decode_type(decoder, ARRAY(&reference, .max = count / 3), &whole);
}

#define CONTAINER(decode_values) \
	KERNEL_STRUCT_AS("btrfs_data_container", "*, +val, ~...", { "bytes_left", UINT }, \
			 { "bytes_missing", UINT }, { "elem_cnt", UINT }, { "elem_missed", UINT }, \
			 { "val", TRAILING(CUSTOM(decode_values, .of = "size", \
						  .add = -CONTAINER_HEADER_SIZE, \
						  .mask = UINT32_MAX, .max = RESULTS_MAX)) })

static const struct type paths = CONTAINER(decode_paths);
static const struct type references = CONTAINER(decode_references);
static const struct type path_query =
	KERNEL_STRUCT("btrfs_ioctl_ino_path_args", { "inum", U64 }, { "size", U64 }, PADDING(32),
		      { "fspath", OUT64(&paths) });
static const struct type reference_query =
	KERNEL_STRUCT("btrfs_ioctl_logical_ino_args", { "logical", U64 }, { "size", U64 },
		      SPARE("reserved", 8, 3), { "flags", FLAGS_OF_WIDTH(8, lookup_flags) },
		      { "inodes", OUT64(&references) });

const struct ioctl_family btrfs_trees_family = {
	.letters = "\x94",
	.sized = NAMES(NAME_WITH(, BTRFS_IOC_TREE_SEARCH, SEARCH(&search)),
		       NAME_WITH(, BTRFS_IOC_INO_LOOKUP,
				 INOUT(WRITTEN_BY(write_inode_lookup, &inode_lookup))),
		       OPAQUE_NAME(BTRFS_IOC_INO_LOOKUP_USER, INOUT(&user_lookup))),
	.planned = NAMES(
		NAME_WITH(, BTRFS_IOC_TREE_SEARCH_V2, SEARCH(&long_search)),
		NAME_WITH(, BTRFS_IOC_INO_PATHS, EXCHANGE(&path_query, "*, fspath:p", "fspath")),
		NAME_WITH(, BTRFS_IOC_LOGICAL_INO,
			  EXCHANGE(&reference_query, "*, inodes:p", "inodes")),
		OPAQUE_NAME(BTRFS_IOC_LOGICAL_INO_V2, IN(&reference_query))),
};
