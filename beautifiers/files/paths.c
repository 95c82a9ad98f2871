/* Making, removing and following names in the file system. */
#include "files/open.h"
#include "files/stat.h"
#include "plan.h"
#include "row.h"

/* Constants from: linux/fcntl.h linux/fs.h linux/stat.h */
#include "constants/paths.h"

static const struct names device_types =
	NAMES(CASE(K_S_IFCHR, DEVICE(4)), CASE(K_S_IFBLK, DEVICE(4)));

/* clang-format off */
#define NODE \
	{ "filename", PATH }, { "mode", FILE_MODE(2) }, \
	{ "dev", SWITCH_MASKED("mode", K_S_IFMT, device_types, IGNORED) }
/* clang-format on */

#define CREATES(name) DOES(EFFECT(CREATES, .path = name))
#define REMOVES DOES(EFFECT(REMOVES, .path = "pathname"))
#define RENAMES DOES(EFFECT(RENAMES, .path = "newname", .other = "oldname"))

SYSCALL(mkdir, INT, CREATES("pathname"), { "pathname", PATH }, { "mode", MODE });
SYSCALL(mkdirat, INT, CREATES("pathname"), { "dfd", DIRECTORY_FD }, { "pathname", PATH },
	{ "mode", MODE });
SYSCALL(mknod, INT, CREATES("filename"), NODE);
SYSCALL(mknodat, INT, CREATES("filename"), { "dfd", DIRECTORY_FD }, NODE);

static const struct names rename_flags =
	NAMES(NAME(RENAME_, NOREPLACE), NAME(RENAME_, EXCHANGE), NAME(RENAME_, WHITEOUT));

/* clang-format off */
#define OLD_AND_NEW_AT \
	{ "olddfd", DIRECTORY_FD }, { "oldname", PATH }, { "newdfd", DIRECTORY_FD }, \
	{ "newname", PATH }
/* clang-format on */

/* What a symbolic link is to hold is not looked up. */
#define LINK_TARGET IN(PATH_TEXT(0))

SYSCALL(link, INT, CREATES("newname"), { "oldname", PATH }, { "newname", PATH });
SYSCALL(linkat, INT, CREATES("newname"), OLD_AND_NEW_AT, { "flags", AT_FLAGS(at_flags) });
SYSCALL(symlink, INT, CREATES("newname"), { "oldname", LINK_TARGET }, { "newname", PATH });
SYSCALL(symlinkat, INT, CREATES("newname"), { "oldname", LINK_TARGET }, { "newdfd", DIRECTORY_FD },
	{ "newname", PATH });
SYSCALL(rename, INT, RENAMES, { "oldname", PATH }, { "newname", PATH });
SYSCALL(renameat, INT, RENAMES, OLD_AND_NEW_AT);
SYSCALL(renameat2, INT, RENAMES, OLD_AND_NEW_AT, { "flags", FLAGS(rename_flags) });

static const struct names unlink_flags = NAMES_THEN(&at_flags, NAME(AT_, REMOVEDIR));

SYSCALL(rmdir, INT, REMOVES, { "pathname", PATH });
SYSCALL(unlink, INT, REMOVES, { "pathname", PATH });
SYSCALL(unlinkat, INT, REMOVES, { "dfd", DIRECTORY_FD }, { "pathname", PATH },
	{ "flag", AT_FLAGS(unlink_flags) });

#define PATH_RETURNED \
	OUT(TYPE(.kind = TYPE_CHARS, .traits = TRAIT_PATH, .noun = "path", \
		 .length = { .of = "ret", .max = PATH_SIZE_MAX }))
#define LINK_RETURNED WRITTEN_AS("$:s", PATH_RETURNED)

SYSCALL(readlink, INT, 0, { "path", PATH }, { "buf", LINK_RETURNED }, { "bufsiz", INT });
SYSCALL(readlinkat, INT, 0, { "dfd", DIRECTORY_FD }, { "pathname", PATH }, { "buf", LINK_RETURNED },
	{ "bufsiz", INT });
SYSCALL(getcwd, INT, CLASS_FILE, { "buf", PATH_RETURNED }, { "size", SIZE });

ROW(chdir, .abis = ON_ALL, .result = INT, .hook_flags = PLAN_REPLACES_FDS,
    .classes = DOES(EFFECT(TESTS_ACCESS, .path = "filename")), .args = { { "filename", PATH } });
SYSCALL(fchdir, INT, 0, { "fd", ROOT_OR_FD });
SYSCALL(chroot, INT, 0, { "filename", PATH });
SYSCALL(fchroot, INT, 0, { "fd", ROOT_OR_FD }, { "flags", HEX(4) });

SYSCALL(acct, INT, 0, { "name", PATH });
SYSCALL(uselib, INT, 0, { "library", PATH });
