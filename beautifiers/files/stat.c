/* The status of a file, in each of its layouts. */
#include "files/stat.h"

#include "clocks/times.h"
#include "common/ids.h"
#include "decoder.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h linux/stat.h */
#include "constants/stat.h"

#define PERMISSION_BITS 07777

static const struct names file_types =
	NAMES(NAME(S_IF, REG), NAME(S_IF, DIR), NAME(S_IF, LNK), NAME(S_IF, CHR), NAME(S_IF, BLK),
	      NAME(S_I, FIFO), NAME(S_IF, SOCK));

void show_file_mode(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_FLAGS);
	if (number & ~PERMISSION_BITS)
		emit_enum(decoder, &file_types, number & ~PERMISSION_BITS);
	emit_number(decoder, VALUE_OCTAL, number & PERMISSION_BITS);
	emit_close(decoder);
}

static void write_mode_names(struct strace_writer *writer, const struct value *mode)
{
	const struct value *type = value_first(mode);

	if (type && type->kind == VALUE_WORD)
		strace_template(writer, type, "$|");
	strace_text(writer, mode->number & K_S_ISUID ? "S_ISUID|" : "");
	strace_text(writer, mode->number & K_S_ISGID ? "S_ISGID|" : "");
	strace_text(writer, mode->number & K_S_ISVTX ? "S_ISVTX|" : "");
	strace_template(writer, &(struct value){ .number = mode->number & 0777 }, "$:o");
}

static void write_mode(struct strace_writer *writer, const struct value *mode)
{
	const struct value *type = value_first(mode);

	if (type && type->kind == VALUE_HEX)
		strace_template(writer, mode, "$:o");
	else
		strace_constant(writer, mode, "$:o", write_mode_names);
}

const struct idiom file_mode_idiom = { .write = write_mode };

static void write_time_member(struct strace_writer *writer, const struct value *status,
			      const char *name, const char *fraction_name)
{
	const struct value *seconds = value_member(status, name);
	const struct value *fraction = value_member(status, fraction_name);

	if (!seconds)
		return;
	strace_printf(writer, ", %s=%lld", name, (long long)seconds->number);
	strace_date(writer, (s64)seconds->number, fraction ? fraction->number : 0, 9);
	if (fraction)
		strace_printf(writer, ", %s=%llu", fraction_name,
			      (unsigned long long)fraction->number);
}

/* A device has its number where any other file has its size. */
static void write_status(struct strace_writer *writer, const struct value *status)
{
	const struct value *mode = value_member(status, "st_mode");
	u64 type = mode ? mode->number & K_S_IFMT : 0;

	strace_text(writer, "{");
	strace_members(
		writer, status,
		strace_abbreviates(writer) ?
			"st_mode" :
			"st_dev, st_ino, st_mode, st_nlink, st_uid, st_gid, st_blksize, st_blocks");
	strace_template(writer, status,
			type == K_S_IFCHR || type == K_S_IFBLK ? ", st_rdev=$st_rdev" :
								 ", st_size=$st_size:u");
	if (strace_abbreviates(writer)) {
		strace_text(writer, ", ...}");
		return;
	}
	write_time_member(writer, status, "st_atime", "st_atime_nsec");
	write_time_member(writer, status, "st_mtime", "st_mtime_nsec");
	write_time_member(writer, status, "st_ctime", "st_ctime_nsec");
	strace_text(writer, "}");
}

/* clang-format off */
#define STATUS(layout) OUT(WRITTEN_BY(write_status, layout))
#define TIME(name) { name, LONG }, { name "_nsec", ULONG }
#define TIMES TIME("st_atime"), TIME("st_mtime"), TIME("st_ctime")
#define MODE_AND_OWNER_16 \
	{ "st_mode", FILE_MODE(2) }, { "st_nlink", UNSIGNED(2) }, { "st_uid", OLD_UID }, \
	{ "st_gid", OLD_UID }
#define MODE_AND_OWNER_32 \
	{ "st_mode", FILE_MODE(4) }, { "st_nlink", UINT }, { "st_uid", UID }, { "st_gid", UID }
/* clang-format on */

static const struct type stat_x86_64 =
	KERNEL_STRUCT("stat", { "st_dev", DEVICE(8) }, { "st_ino", U64 }, { "st_nlink", U64 },
		      { "st_mode", FILE_MODE(4) }, { "st_uid", UID }, { "st_gid", UID }, PADDING(4),
		      { "st_rdev", DEVICE(8) }, { "st_size", S64 }, { "st_blksize", S64 },
		      { "st_blocks", S64 }, TIMES, PADDING(24));

static const struct type stat_arm64 =
	KERNEL_STRUCT("stat", { "st_dev", DEVICE(8) }, { "st_ino", U64 }, MODE_AND_OWNER_32,
		      { "st_rdev", DEVICE(8) }, PADDING(8), { "st_size", S64 },
		      { "st_blksize", INT }, PADDING(4), { "st_blocks", S64 }, TIMES, PADDING(8));

static const struct type stat_32_bit =
	KERNEL_STRUCT("compat_stat", { "st_dev", DEVICE(4) }, { "st_ino", UINT }, MODE_AND_OWNER_16,
		      { "st_rdev", DEVICE(4) }, { "st_size", UINT }, { "st_blksize", UINT },
		      { "st_blocks", UINT }, TIMES, PADDING(8));

/* The first padding holds the lower half of the inode number as well. */
static const struct type stat64 =
	KERNEL_STRUCT("stat64", { "st_dev", DEVICE(8) }, PADDING(8), MODE_AND_OWNER_32,
		      { "st_rdev", DEVICE(8) }, PADDING(4), { "st_size", S64 },
		      { "st_blksize", UINT }, { "st_blocks", U64 }, TIMES, { "st_ino", U64 });

static const struct type old_stat =
	KERNEL_STRUCT("__old_kernel_stat", { "st_dev", DEVICE(2) }, { "st_ino", UNSIGNED(2) },
		      MODE_AND_OWNER_16, { "st_rdev", DEVICE(2) }, { "st_size", UINT },
		      { "st_atime", INT }, { "st_mtime", INT }, { "st_ctime", INT });

#define STAT BY_ABI(&stat_x86_64, &stat_32_bit, &stat_arm64, &stat_32_bit)

static const struct names stat_flags =
	NAMES_THEN(&at_flags, NAME(AT_, STATX_FORCE_SYNC), NAME(AT_, STATX_DONT_SYNC));
static const struct names sync_kinds = NAMES(
	NAME(AT_, STATX_SYNC_AS_STAT), NAME(AT_, STATX_FORCE_SYNC), NAME(AT_, STATX_DONT_SYNC));
static const struct names lookup_flags = { NAME_ENTRIES(NAME(AT_, REMOVEDIR)), .more = &at_flags,
					   .order = ASCENDING, .unknown = "" };

static void show_sync_then_lookup(struct decoder *decoder, UNUSED const struct type *type, u64 bits)
{
	emit_open(decoder, VALUE_ARRAY);
	emit_flags(decoder, &sync_kinds, bits & K_AT_STATX_SYNC_TYPE);
	if (bits & ~K_AT_STATX_SYNC_TYPE)
		emit_flags(decoder, &lookup_flags, bits & ~K_AT_STATX_SYNC_TYPE);
	emit_close(decoder);
}

/* Under -X raw, strace writes nothing at all for a first part of 0. */
static void write_sync_then_lookup(struct strace_writer *writer, const struct value *parts)
{
	const struct value *sync = value_first(parts), *lookup = value_next(sync);

	if (sync && (sync->number || strace_constants(writer) != CONSTANTS_RAW))
		strace_value(writer, sync);
	strace_text(writer, lookup ? "|" : "");
	strace_value(writer, lookup);
}

#define STATX_FLAGS \
	IN_STRACE(FLAGS(stat_flags), \
		  WRITTEN_BY(write_sync_then_lookup, INTEGER(4, show_sync_then_lookup)))

SYSCALL(stat, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", STATUS(STAT) });
SYSCALL(lstat, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", STATUS(STAT) });
SYSCALL(fstat, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", STATUS(STAT) });
SYSCALL(newfstatat, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "statbuf", STATUS(STAT) }, { "flag", AT_FLAGS(stat_flags) });
SYSCALL(stat64, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", STATUS(&stat64) });
SYSCALL(lstat64, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", STATUS(&stat64) });
SYSCALL(fstat64, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", STATUS(&stat64) });
SYSCALL(fstatat64, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "statbuf", STATUS(&stat64) }, { "flag", AT_FLAGS(stat_flags) });
SYSCALL(oldstat, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", STATUS(&old_stat) });
SYSCALL(oldlstat, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", STATUS(&old_stat) });
SYSCALL(oldfstat, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", STATUS(&old_stat) });

static const struct names statx_mask =
	NAMES(NAME(STATX_, BASIC_STATS), NAME(STATX_, TYPE), NAME(STATX_, MODE),
	      NAME(STATX_, NLINK), NAME(STATX_, UID), NAME(STATX_, GID), NAME(STATX_, ATIME),
	      NAME(STATX_, MTIME), NAME(STATX_, CTIME), NAME(STATX_, INO), NAME(STATX_, SIZE),
	      NAME(STATX_, BLOCKS), NAME(STATX_, BTIME), NAME(STATX_, MNT_ID),
	      NAME(STATX_, DIOALIGN), NAME(STATX_, MNT_ID_UNIQUE), NAME(STATX_, SUBVOL),
	      NAME(STATX_, WRITE_ATOMIC), NAME(STATX_, DIO_READ_ALIGN));

static const struct names statx_mask_in_strace = NAMES_THEN(&statx_mask, NAME(STATX_, ALL));

#define STATX_PARTS IN_STRACE(FLAGS(statx_mask), FLAGS(statx_mask_in_strace))

static const struct names statx_attributes =
	NAMES(NAME(STATX_ATTR_, COMPRESSED), NAME(STATX_ATTR_, IMMUTABLE),
	      NAME(STATX_ATTR_, APPEND), NAME(STATX_ATTR_, NODUMP), NAME(STATX_ATTR_, ENCRYPTED),
	      NAME(STATX_ATTR_, AUTOMOUNT), NAME(STATX_ATTR_, MOUNT_ROOT),
	      NAME(STATX_ATTR_, VERITY), NAME(STATX_ATTR_, DAX), NAME(STATX_ATTR_, WRITE_ATOMIC));

static const struct type statx_timestamp =
	KERNEL_STRUCT("statx_timestamp", { "tv_sec", S64 }, { "tv_nsec", UINT }, PADDING(4));

/* The kernel fills the members of the older stat() whatever the mask says, but not the others. */
#define REPORTED(bits, type) VALID_IF("stx_mask", bits, type)

#define ASKED_FOR(bits, type) IN_STRACE(type, REPORTED(bits, type))
#define STATX_TIME DATE_NS(&statx_timestamp)

static const struct type statx = KERNEL_STRUCT_AS(
	"statx",
	"stx_mask, +stx_blksize, stx_attributes, +stx_nlink, +stx_uid, +stx_gid, stx_mode, "
	"+stx_ino, stx_size, +*, ~...",
	{ "stx_mask", STATX_PARTS }, { "stx_blksize", UINT },
	{ "stx_attributes", FLAGS_OF_WIDTH(8, statx_attributes) },
	{ "stx_nlink", ASKED_FOR(K_STATX_NLINK, UINT) }, { "stx_uid", ASKED_FOR(K_STATX_UID, UID) },
	{ "stx_gid", ASKED_FOR(K_STATX_GID, UID) },
	{ "stx_mode", ASKED_FOR(K_STATX_TYPE | K_STATX_MODE, FILE_MODE(2)) }, PADDING(2),
	{ "stx_ino", ASKED_FOR(K_STATX_INO, U64) }, { "stx_size", ASKED_FOR(K_STATX_SIZE, U64) },
	{ "stx_blocks", ASKED_FOR(K_STATX_BLOCKS, U64) },
	{ "stx_attributes_mask", FLAGS_OF_WIDTH(8, statx_attributes) },
	{ "stx_atime", ASKED_FOR(K_STATX_ATIME, STATX_TIME) },
	{ "stx_btime", REPORTED(K_STATX_BTIME, STATX_TIME) },
	{ "stx_ctime", ASKED_FOR(K_STATX_CTIME, STATX_TIME) },
	{ "stx_mtime", ASKED_FOR(K_STATX_MTIME, STATX_TIME) }, { "stx_rdev_major", UINT },
	{ "stx_rdev_minor", UINT }, { "stx_dev_major", UINT }, { "stx_dev_minor", UINT },
	{ "stx_mnt_id", REPORTED(K_STATX_MNT_ID | K_STATX_MNT_ID_UNIQUE, WRITTEN_AS("$:x", U64)) },
	{ "stx_dio_mem_align", REPORTED(K_STATX_DIOALIGN, UINT) },
	{ "stx_dio_offset_align", REPORTED(K_STATX_DIOALIGN, UINT) },
	{ "stx_subvol", REPORTED(K_STATX_SUBVOL, WRITTEN_AS("$:x", U64)) },
	{ "stx_atomic_write_unit_min", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_atomic_write_unit_max", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_atomic_write_segments_max", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_dio_read_offset_align", REPORTED(K_STATX_DIO_READ_ALIGN, UINT) },
	{ "stx_atomic_write_unit_max_opt", REPORTED(K_STATX_WRITE_ATOMIC, UINT) }, PADDING(68));

SYSCALL(statx, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "flags", STATX_FLAGS }, { "mask", STATX_PARTS }, { "buffer", OUT(&statx) });
