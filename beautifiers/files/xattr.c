/* Extended attributes, and the attributes that file systems keep in the inode. */
#include "common/string_list.h"
#include "files/open.h"
#include "io/io.h"
#include "row.h"

/* Constants from: linux/fs.h linux/limits.h linux/xattr.h */
#include "constants/xattr.h"

/* Of a list of names, the first ARRAY_MAX within this many bytes are shown. */
#define NAME_LIST_SIZE_MAX 8192

static const struct names set_flags = NAMES(NAME(XATTR_, CREATE), NAME(XATTR_, REPLACE));

static void decode_names(struct decoder *decoder, UNUSED const struct type *type,
			 const struct place *place)
{
	u64 count = 0;

	for (size_t i = 0; i < place->bytes.size; i++)
		count += !place->bytes.data[i];
	emit_string_list(decoder, place->bytes, place->cut ? UINT64_MAX : count);
}

/* A value is often a C string. */
#define AS_TEXT(pointer) WRITTEN_AS("$:z", pointer)

/* With a size of 0 the call only tells how much room it needs. */
#define UNLESS_PROBING(bytes, type) IF_EQUAL("size", 0, ADDRESS_OF_WIDTH(bytes), type)

/* clang-format off */
#define ATTRIBUTE { "name", IN(STRING(K_XATTR_NAME_MAX + 1)) }
#define NEW_VALUE \
	ATTRIBUTE, { "value", AS_TEXT(IN(BYTES(.of = "size"))) }, { "size", SIZE }, \
	{ "flags", FLAGS(set_flags) }
#define VALUE ATTRIBUTE, { "value", UNLESS_PROBING(WORD, AS_TEXT(BYTES_RETURNED("size"))) }, { "size", SIZE }
#define NAME_LIST \
	{ "list", UNLESS_PROBING(WORD, IN_STRACE(OUT(CUSTOM(decode_names, .of = "ret", \
	  .max = NAME_LIST_SIZE_MAX)), OUT(BYTES(.of = "ret")))) }, { "size", SIZE }
/* clang-format on */

SYSCALL(setxattr, INT, 0, { "pathname", PATH }, NEW_VALUE);
SYSCALL(lsetxattr, INT, 0, { "pathname", PATH }, NEW_VALUE);
SYSCALL(fsetxattr, INT, 0, { "fd", FD }, NEW_VALUE);
SYSCALL(getxattr, LONG, 0, { "pathname", PATH }, VALUE);
SYSCALL(lgetxattr, LONG, 0, { "pathname", PATH }, VALUE);
SYSCALL(fgetxattr, LONG, 0, { "fd", FD }, VALUE);
SYSCALL(listxattr, LONG, 0, { "pathname", PATH }, NAME_LIST);
SYSCALL(llistxattr, LONG, 0, { "pathname", PATH }, NAME_LIST);
SYSCALL(flistxattr, LONG, 0, { "fd", FD }, NAME_LIST);
SYSCALL(removexattr, INT, 0, { "pathname", PATH }, ATTRIBUTE);
SYSCALL(lremovexattr, INT, 0, { "pathname", PATH }, ATTRIBUTE);
SYSCALL(fremovexattr, INT, 0, { "fd", FD }, ATTRIBUTE);

#define XATTR_ARGS(value) \
	KERNEL_STRUCT("xattr_args", { "value", value }, { "size", UINT }, \
		      { "flags", FLAGS(set_flags) })

static const struct type set_args = XATTR_ARGS(AS_TEXT(IN64(BYTES(.of = "size"))));
static const struct type get_args =
	XATTR_ARGS(UNLESS_PROBING(8, AS_TEXT(OUT64(BYTES(.of = "ret")))));

/* clang-format off */
#define FILE_AT { "dfd", DIRECTORY_FD }, { "pathname", PATH }, { "at_flags", FLAGS(at_flags) }
#define ARGS(type) { "uargs", IN(EXTENSIBLE(type, .of = "usize")) }, { "usize", SIZE }
/* clang-format on */

SYSCALL(setxattrat, INT, 0, FILE_AT, ATTRIBUTE, ARGS(&set_args));
SYSCALL(getxattrat, LONG, 0, FILE_AT, ATTRIBUTE, ARGS(&get_args));
SYSCALL(listxattrat, LONG, 0, FILE_AT, NAME_LIST);
SYSCALL(removexattrat, INT, 0, FILE_AT, ATTRIBUTE);

static const struct names file_flags =
	NAMES(NAME(FS_XFLAG_, REALTIME), NAME(FS_XFLAG_, PREALLOC), NAME(FS_XFLAG_, IMMUTABLE),
	      NAME(FS_XFLAG_, APPEND), NAME(FS_XFLAG_, SYNC), NAME(FS_XFLAG_, NOATIME),
	      NAME(FS_XFLAG_, NODUMP), NAME(FS_XFLAG_, RTINHERIT), NAME(FS_XFLAG_, PROJINHERIT),
	      NAME(FS_XFLAG_, NOSYMLINKS), NAME(FS_XFLAG_, EXTSIZE), NAME(FS_XFLAG_, EXTSZINHERIT),
	      NAME(FS_XFLAG_, NODEFRAG), NAME(FS_XFLAG_, FILESTREAM), NAME(FS_XFLAG_, DAX),
	      NAME(FS_XFLAG_, COWEXTSIZE), NAME(FS_XFLAG_, VERITY), NAME(FS_XFLAG_, CASEFOLD),
	      NAME(FS_XFLAG_, CASENONPRESERVING), NAME(FS_XFLAG_, HASATTR));

static const struct type file_attr = KERNEL_STRUCT(
	"file_attr", { "fa_xflags", FLAGS_OF_WIDTH(8, file_flags) }, { "fa_extsize", UINT },
	{ "fa_nextents", UINT }, { "fa_projid", UINT }, { "fa_cowextsize", UINT });

/* clang-format off */
#define FILE_ATTR(direction, type) \
	{ "dfd", DIRECTORY_FD }, { "filename", PATH }, \
	{ "ufattr", direction(EXTENSIBLE(type, .of = "usize")) }, { "usize", SIZE }, \
	{ "at_flags", FLAGS(at_flags) }
/* clang-format on */

SYSCALL(file_getattr, INT, 0, FILE_ATTR(OUT, &file_attr));
SYSCALL(file_setattr, INT, 0, FILE_ATTR(IN, MEMBERS_AS("*, -fa_nextents", &file_attr)));
