/* The status of a file, in each of its layouts. */
#include "files/stat.h"

#include "common/ids.h"
#include "decoder.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h linux/stat.h */
#include "constants/stat.h"

#define PERMISSION_BITS 07777

static const struct names file_types =
	NAMES(NAME(S_IF, REG), NAME(S_IF, DIR), NAME(S_IF, LNK), NAME(S_IF, CHR), NAME(S_IF, BLK),
	      NAME_AS("FIFO", K_S_IFIFO), NAME(S_IF, SOCK));

void show_file_mode(struct decoder *decoder, UNUSED const struct type *type, u64 number)
{
	emit_open(decoder, VALUE_FLAGS);
	if (number & ~PERMISSION_BITS)
		emit_enum(decoder, &file_types, number & ~PERMISSION_BITS);
	emit_number(decoder, VALUE_OCTAL, number & PERMISSION_BITS);
	emit_close(decoder);
}

/* clang-format off */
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

SYSCALL(stat, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", OUT(STAT) });
SYSCALL(lstat, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", OUT(STAT) });
SYSCALL(fstat, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", OUT(STAT) });
SYSCALL(newfstatat, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "statbuf", OUT(STAT) }, { "flag", FLAGS(stat_flags) });
SYSCALL(stat64, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", OUT(&stat64) });
SYSCALL(lstat64, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", OUT(&stat64) });
SYSCALL(fstat64, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", OUT(&stat64) });
SYSCALL(fstatat64, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "statbuf", OUT(&stat64) }, { "flag", FLAGS(stat_flags) });
SYSCALL(oldstat, INT, CLASS_STAT, { "filename", PATH }, { "statbuf", OUT(&old_stat) });
SYSCALL(oldlstat, INT, CLASS_LSTAT, { "filename", PATH }, { "statbuf", OUT(&old_stat) });
SYSCALL(oldfstat, INT, CLASS_FSTAT, { "fd", FD }, { "statbuf", OUT(&old_stat) });

static const struct names statx_mask =
	NAMES(NAME(STATX_, BASIC_STATS), NAME(STATX_, TYPE), NAME(STATX_, MODE),
	      NAME(STATX_, NLINK), NAME(STATX_, UID), NAME(STATX_, GID), NAME(STATX_, ATIME),
	      NAME(STATX_, MTIME), NAME(STATX_, CTIME), NAME(STATX_, INO), NAME(STATX_, SIZE),
	      NAME(STATX_, BLOCKS), NAME(STATX_, BTIME), NAME(STATX_, MNT_ID),
	      NAME(STATX_, DIOALIGN), NAME(STATX_, MNT_ID_UNIQUE), NAME(STATX_, SUBVOL),
	      NAME(STATX_, WRITE_ATOMIC), NAME(STATX_, DIO_READ_ALIGN));

static const struct names statx_attributes =
	NAMES(NAME(STATX_ATTR_, COMPRESSED), NAME(STATX_ATTR_, IMMUTABLE),
	      NAME(STATX_ATTR_, APPEND), NAME(STATX_ATTR_, NODUMP), NAME(STATX_ATTR_, ENCRYPTED),
	      NAME(STATX_ATTR_, AUTOMOUNT), NAME(STATX_ATTR_, MOUNT_ROOT),
	      NAME(STATX_ATTR_, VERITY), NAME(STATX_ATTR_, DAX), NAME(STATX_ATTR_, WRITE_ATOMIC));

static const struct type statx_timestamp =
	KERNEL_STRUCT("statx_timestamp", { "tv_sec", S64 }, { "tv_nsec", UINT }, PADDING(4));

/* The kernel fills the members of the older stat() whatever the mask says, but not the others. */
#define REPORTED(bits, type) VALID_IF("stx_mask", bits, type)

static const struct type statx = KERNEL_STRUCT(
	"statx", { "stx_mask", FLAGS(statx_mask) }, { "stx_blksize", UINT },
	{ "stx_attributes", FLAGS_OF_WIDTH(8, statx_attributes) }, { "stx_nlink", UINT },
	{ "stx_uid", UID }, { "stx_gid", UID }, { "stx_mode", FILE_MODE(2) }, PADDING(2),
	{ "stx_ino", U64 }, { "stx_size", U64 }, { "stx_blocks", U64 },
	{ "stx_attributes_mask", FLAGS_OF_WIDTH(8, statx_attributes) },
	{ "stx_atime", &statx_timestamp },
	{ "stx_btime", REPORTED(K_STATX_BTIME, &statx_timestamp) },
	{ "stx_ctime", &statx_timestamp }, { "stx_mtime", &statx_timestamp },
	{ "stx_rdev_major", UINT }, { "stx_rdev_minor", UINT }, { "stx_dev_major", UINT },
	{ "stx_dev_minor", UINT },
	{ "stx_mnt_id", REPORTED(K_STATX_MNT_ID | K_STATX_MNT_ID_UNIQUE, U64) },
	{ "stx_dio_mem_align", REPORTED(K_STATX_DIOALIGN, UINT) },
	{ "stx_dio_offset_align", REPORTED(K_STATX_DIOALIGN, UINT) },
	{ "stx_subvol", REPORTED(K_STATX_SUBVOL, U64) },
	{ "stx_atomic_write_unit_min", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_atomic_write_unit_max", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_atomic_write_segments_max", REPORTED(K_STATX_WRITE_ATOMIC, UINT) },
	{ "stx_dio_read_offset_align", REPORTED(K_STATX_DIO_READ_ALIGN, UINT) },
	{ "stx_atomic_write_unit_max_opt", REPORTED(K_STATX_WRITE_ATOMIC, UINT) }, PADDING(68));

SYSCALL(statx, INT, CLASS_FSTAT, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "flags", FLAGS(stat_flags) }, { "mask", FLAGS(statx_mask) }, { "buffer", OUT(&statx) });
