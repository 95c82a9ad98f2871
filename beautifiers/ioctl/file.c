/* The ioctls of any fd, and those that file systems share. */
#include "common/reserved.h"
#include "decoder.h"
#include "ioctl/families.h"
#include "ioctl/idioms.h"
#include "ioctl/ioctl.h"

/* Constants from: asm/ioctls.h linux/fs.h linux/fiemap.h linux/random.h */
#include "constants/file.h"

#define SYSFS_PATH_SIZE 128
/* Of the targets of FIDEDUPERANGE, without -v. */
#define TARGETS_SHOWN 2

#define INODE_FLAG(name) NAME_SPELLED("FS_" #name "_FL", #name, K_FS_##name##_FL)

static const struct names inode_flags = {
	NAME_ENTRIES(INODE_FLAG(SECRM), INODE_FLAG(UNRM), INODE_FLAG(COMPR), INODE_FLAG(SYNC),
		     INODE_FLAG(IMMUTABLE), INODE_FLAG(APPEND), INODE_FLAG(NODUMP),
		     INODE_FLAG(NOATIME), INODE_FLAG(DIRTY), INODE_FLAG(COMPRBLK),
		     INODE_FLAG(NOCOMP), INODE_FLAG(ENCRYPT), INODE_FLAG(INDEX), INODE_FLAG(IMAGIC),
		     INODE_FLAG(JOURNAL_DATA), INODE_FLAG(NOTAIL), INODE_FLAG(DIRSYNC),
		     INODE_FLAG(TOPDIR), INODE_FLAG(HUGE_FILE), INODE_FLAG(EXTENT),
		     INODE_FLAG(VERITY), INODE_FLAG(EA_INODE), INODE_FLAG(EOFBLOCKS),
		     INODE_FLAG(NOCOW), INODE_FLAG(DAX), INODE_FLAG(INLINE_DATA),
		     INODE_FLAG(PROJINHERIT), INODE_FLAG(CASEFOLD), INODE_FLAG(RESERVED)),
	.unknown = "FS_???_FL"
};
static const struct names extended_flags = {
	NAME_ENTRIES(NAME(FS_XFLAG_, REALTIME), NAME(FS_XFLAG_, PREALLOC),
		     NAME(FS_XFLAG_, IMMUTABLE), NAME(FS_XFLAG_, APPEND), NAME(FS_XFLAG_, SYNC),
		     NAME(FS_XFLAG_, NOATIME), NAME(FS_XFLAG_, NODUMP), NAME(FS_XFLAG_, RTINHERIT),
		     NAME(FS_XFLAG_, PROJINHERIT), NAME(FS_XFLAG_, NOSYMLINKS),
		     NAME(FS_XFLAG_, EXTSIZE), NAME(FS_XFLAG_, EXTSZINHERIT),
		     NAME(FS_XFLAG_, NODEFRAG), NAME(FS_XFLAG_, FILESTREAM), NAME(FS_XFLAG_, DAX),
		     NAME(FS_XFLAG_, COWEXTSIZE), NAME(FS_XFLAG_, VERITY),
		     NAME(FS_XFLAG_, CASEFOLD), NAME(FS_XFLAG_, CASENONPRESERVING),
		     NAME(FS_XFLAG_, HASATTR)),
	.order = "* HASATTR CASEFOLD CASENONPRESERVING"
};
static const struct names map_flags =
	NAMES(NAME(FIEMAP_FLAG_, SYNC), NAME(FIEMAP_FLAG_, XATTR), NAME(FIEMAP_FLAG_, CACHE));
static const struct names extent_flags = NAMES(
	NAME(FIEMAP_EXTENT_, LAST), NAME(FIEMAP_EXTENT_, UNKNOWN), NAME(FIEMAP_EXTENT_, DELALLOC),
	NAME(FIEMAP_EXTENT_, ENCODED), NAME(FIEMAP_EXTENT_, DATA_ENCRYPTED),
	NAME(FIEMAP_EXTENT_, NOT_ALIGNED), NAME(FIEMAP_EXTENT_, DATA_INLINE),
	NAME(FIEMAP_EXTENT_, DATA_TAIL), NAME(FIEMAP_EXTENT_, UNWRITTEN),
	NAME(FIEMAP_EXTENT_, MERGED), NAME(FIEMAP_EXTENT_, SHARED));
static const struct names dedupe_statuses =
	NAMES(NAME(FILE_DEDUPE_RANGE_, SAME), NAME(FILE_DEDUPE_RANGE_, DIFFERS));
static const struct names shutdown_modes =
	NAMES(NAME(FS_SHUTDOWN_FLAGS_, DEFAULT), NAME(FS_SHUTDOWN_FLAGS_, LOGFLUSH),
	      NAME(FS_SHUTDOWN_FLAGS_, NOLOGFLUSH));

static void decode_counted(struct decoder *decoder, UNUSED const struct type *type,
			   const struct place *place)
{
	u64 length = 0;

	decoder_lookup(decoder, "len", &length);
	emit_string(decoder, view_slice(place->bytes, 0, length), 0);
}

static void write_uuid(struct strace_writer *writer, const struct value *bytes)
{
	strace_quoted(writer, bytes->text, QUOTE_IN_HEX);
}

static void decode_sysfs_path(struct decoder *decoder, UNUSED const struct type *type,
			      const struct place *place)
{
	struct place path = *place;
	u64 length = 0;

	decoder_lookup(decoder, "len", &length);
	path.bytes = view_slice(place->bytes, 0, length + 1);
	decode_terminated(decoder, TYPE(.length.max = path.bytes.size), &path);
}

static void write_targets(struct strace_writer *writer, const struct value *array)
{
	write_elements(writer, array, TARGETS_SHOWN);
}

static void write_label(struct strace_writer *writer, const struct value *label)
{
	if (label->kind != VALUE_STRING) {
		strace_plain(writer, label);
		return;
	}
	strace_quoted(writer, view_slice(label->text, 0, K_FSLABEL_MAX - 1), QUOTE_USUAL);
	strace_text(writer, label->marks & MARK_CUT ? "..." : "");
}

#define TARGETS(type) WRITTEN_BY(write_targets, ARRAY(type, .of = "dest_count"))
#define OUTCOMES TRAILING(TARGETS(&dedupe_outcome))

static const struct type clone_range =
	KERNEL_STRUCT("file_clone_range", { "src_fd", FD }, PADDING(4), { "src_offset", U64 },
		      { "src_length", U64 }, { "dest_offset", U64 });
/* Each file_dedupe_range_info holds both a request and its outcome. */
static const struct type dedupe_target =
	KERNEL_STRUCT("file_dedupe_range_info", { "dest_fd", FD }, PADDING(4),
		      { "dest_offset", U64 }, PADDING(12), RESERVED("reserved", 4));
static const struct type dedupe_outcome =
	KERNEL_STRUCT("file_dedupe_range_info", PADDING(16), { "bytes_deduped", U64 },
		      { "status", IN_STRACE(NUMBER_OR(4, dedupe_statuses), INT) }, PADDING(4));
static const struct type dedupe_range = STRUCT_OF(
	{ "src_offset", U64 }, { "src_length", U64 }, { "dest_count", UNSIGNED(2) },
	RESERVED("reserved1", 2), RESERVED("reserved2", 4),
	{ "info", TRAILING(TARGETS(MEMBERS_AS("dest_fd, dest_offset", &dedupe_target))) },
	{ "results", IN_STRACE(AFTER(OUTCOMES),
			       IF_EQUAL("dest_count", 0, HIDDEN(OUTCOMES), AFTER(OUTCOMES))) });
static const struct type trim_range =
	KERNEL_STRUCT_AS("fstrim_range", "start:x, len=$len.in, minlen", { "start", U64 },
			 { "len", CHANGED(U64) }, { "minlen", CLOBBERED(U64) });
static const struct type extent = KERNEL_STRUCT(
	"fiemap_extent", { "fe_logical", U64 }, { "fe_physical", U64 }, { "fe_length", U64 },
	PADDING(16), { "fe_flags", FLAGS(extent_flags) }, PADDING(12));
static const struct type fiemap = KERNEL_STRUCT(
	"fiemap", { "fm_start", U64 }, { "fm_length", U64 },
	{ "fm_flags", GIVEN_AND_FILLED(FLAGS(map_flags)) }, { "fm_mapped_extents", AFTER(UINT) },
	{ "fm_extent_count", UINT }, RESERVED("fm_reserved", 4),
	{ "fm_extents",
	  AFTER(TRAILING(ARRAY(&extent, .of = "fm_mapped_extents", .also = "fm_extent_count"))) });
static const struct type fsxattr = KERNEL_STRUCT_AS(
	"fsxattr", "fsx_xflags, fsx_extsize, fsx_nextents, fsx_projid:x, fsx_cowextsize",
	{ "fsx_xflags", FLAGS(extended_flags) }, { "fsx_extsize", UINT }, { "fsx_nextents", UINT },
	{ "fsx_projid", UINT }, { "fsx_cowextsize", UINT }, RESERVED_ARRAY("fsx_pad", 1, 8));
static const struct type uuid = KERNEL_STRUCT(
	"fsuuid2", { "len", UNSIGNED(1) },
	{ "uuid",
	  IN_STRACE(BYTES(.max = 16), WRITTEN_BY(write_uuid, CUSTOM(decode_counted, .max = 16))) });
static const struct type sysfs_path = KERNEL_STRUCT(
	"fs_sysfs_path", { "len", UNSIGNED(1) },
	{ "name",
	  IN_STRACE(CHARS(.max = SYSFS_PATH_SIZE),
		    WRITTEN_AS("$:w", CUSTOM(decode_sysfs_path, .max = SYSFS_PATH_SIZE))) });
static const struct type entropy = STRUCT_OF({ "entropy_count", INT }, { "buf_size", INT },
					     { "buf", TRAILING(BYTES(.of = "buf_size")) });

#define LABEL WRITTEN_BY(write_label, STRING(K_FSLABEL_MAX))

/* The commands for flags and versions say that they take a long, but they take an int. */
const struct names file_ioctls = NAMES_THEN(
	&network_ioctls, NAME_WITH(, FIONREAD, OUT(INT)), OPAQUE_NAME(FIGETBSZ, OUT(INT)),
	NAME_WITH(, FIONBIO, IN(INT)), NAME_WITH(, FIOASYNC, IN(INT)),
	NAME_WITH(, FIOCLEX, IGNORED), NAME_WITH(, FIONCLEX, IGNORED),
	NAME_WITH(, FIFREEZE, IGNORED), NAME_WITH(, FITHAW, IGNORED),
	OPAQUE_NAME(FIOQSIZE, OUT(S64)), OPAQUE_NAME(FIBMAP, UPDATED(INT)),
	NAME_WITH(, FICLONE, IN_STRACE(FD, INT)), NAME_WITH(, FICLONERANGE, IN(&clone_range)),
	NAME_WITH(, FIDEDUPERANGE,
		  INOUT(GIVEN_THEN_FILLED("src_offset, src_length, dest_count, info",
					  "info=$results", "results", &dedupe_range))),
	NAME_WITH(, FITRIM, INOUT(&trim_range)),
	NAME_WITH(, FS_IOC_FIEMAP,
		  INOUT(GIVEN_THEN_FILLED(
			  "fm_start, fm_length, fm_flags=$fm_flags.in, fm_extent_count",
			  "fm_flags=$fm_flags.out, fm_mapped_extents, +fm_extents, ~...",
			  "fm_flags", &fiemap))),
	NAME_WITH(, FS_IOC_GETFLAGS, OUT(FLAGS(inode_flags))),
	NAME_WITH(, FS_IOC32_GETFLAGS, OUT(FLAGS(inode_flags))),
	NAME_WITH(, FS_IOC_SETFLAGS, IN(FLAGS(inode_flags))),
	NAME_WITH(, FS_IOC32_SETFLAGS, IN(FLAGS(inode_flags))),
	NAME_WITH(, FS_IOC_GETVERSION, IN_STRACE(OUT(UINT), &argument_in_hex)),
	NAME_WITH(, FS_IOC32_GETVERSION, IN_STRACE(OUT(UINT), &argument_in_hex)),
	NAME_WITH(, FS_IOC_SETVERSION, IN_STRACE(IN(UINT), &argument_in_hex)),
	NAME_WITH(, FS_IOC32_SETVERSION, IN_STRACE(IN(UINT), &argument_in_hex)),
	NAME_WITH(, FS_IOC_FSGETXATTR, OUT(&fsxattr)),
	NAME_WITH(
		, FS_IOC_FSSETXATTR,
		IN(MEMBERS_AS("fsx_xflags, fsx_extsize, fsx_projid:x, fsx_cowextsize", &fsxattr))),
	NAME_WITH(, FS_IOC_GETFSLABEL, OUT(LABEL)), NAME_WITH(, FS_IOC_SETFSLABEL, IN(LABEL)),
	NAME_WITH(, FS_IOC_GETFSUUID, OUT(&uuid)),
	NAME_WITH(, FS_IOC_GETFSSYSFSPATH, OUT(&sysfs_path)),
	NAME_WITH(, FS_IOC_SHUTDOWN, IN(ENUM(shutdown_modes))), NAME(, FS_IOC_GETLBMD_CAP),
	NAME(, PAGEMAP_SCAN), NAME(, PROCMAP_QUERY), NAME_WITH(, RNDGETENTCNT, OUT(INT)),
	NAME_WITH(, RNDADDTOENTCNT, IN(INT)), NAME_WITH(, RNDADDENTROPY, IN(&entropy)),
	NAME_WITH(, RNDZAPENTCNT, IGNORED), NAME_WITH(, RNDCLEARPOOL, IGNORED),
	NAME_WITH(, RNDRESEEDCRNG, IGNORED));
