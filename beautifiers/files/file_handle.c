/* Handles, which name a file without a path. */
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h */
#include "constants/file_handle.h"

static const struct names handle_flags =
	NAMES_THEN(&at_flags, NAME(AT_, HANDLE_FID), NAME(AT_, HANDLE_MNT_ID_UNIQUE),
		   NAME(AT_, HANDLE_CONNECTABLE));

static const struct names handle_flags_in_strace =
	NAMES(NAME(AT_, HANDLE_MNT_ID_UNIQUE), NAME(AT_, HANDLE_CONNECTABLE), NAME(AT_, HANDLE_FID),
	      NAME(AT_, SYMLINK_FOLLOW), NAME(AT_, EMPTY_PATH));

#define HANDLE_DATA TRAILING(WRITTEN_AS("$:h", BYTES(.of = "handle_bytes")))

static const struct type handle =
	KERNEL_STRUCT("file_handle", { "handle_bytes", UINT }, { "handle_type", INT },
		      { "f_handle", HANDLE_DATA });
static const struct type new_handle =
	KERNEL_STRUCT("file_handle", { "handle_bytes", CHANGED(UINT) },
		      { "handle_type", AFTER(INT) }, { "f_handle", AFTER(HANDLE_DATA) });
/* With EOVERFLOW, the kernel says how much room it needs. */
static const struct type refused_handle = STRUCT_OF({ "handle_bytes", CHANGED(UINT) }, PADDING(4));

SYSCALL(name_to_handle_at, INT, 0, { "dfd", DIRECTORY_FD }, { "name", PATH },
	{ "handle", IF_EQUAL("ret", 0, INOUT(&new_handle),
			     POINTER(WORD, TRAIT_IN | TRAIT_OUT_IF_FAILED, &refused_handle)) },
	{ "mnt_id", IF_ANY("flag", K_AT_HANDLE_MNT_ID_UNIQUE, OUT(U64), OUT(INT)) },
	{ "flag", IN_STRACE(FLAGS(handle_flags), FLAGS(handle_flags_in_strace)) });
SYSCALL(open_by_handle_at, FD, DOES_AS(open_effects), { "mountdirfd", ROOT_OR_FD },
	{ "handle", IN(&handle) }, { "flags", FLAGS(open_flags) });
