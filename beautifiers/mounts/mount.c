/* Mounting file systems and swap areas. */
#include "mounts/mount.h"

#include "common/spellings.h"
#include "decoder.h"
#include "row.h"

/* Constants from: linux/fcntl.h linux/mount.h libc:sys/mount.h libc:sys/swap.h */
#include "constants/mount.h"

/* A type, a key or options. The kernel takes up to a page of them. */
#define TEXT IN(STRING(PATH_SIZE_MAX))

const struct names mount_flags = NAMES(
	NAME_IN(K_MS_MGC_MSK, MS_, MGC_VAL), NAME(MS_, RDONLY), NAME(MS_, NOSUID), NAME(MS_, NODEV),
	NAME(MS_, NOEXEC), NAME(MS_, SYNCHRONOUS), NAME(MS_, REMOUNT), NAME(MS_, MANDLOCK),
	NAME(MS_, DIRSYNC), NAME(MS_, NOSYMFOLLOW), NAME(MS_, NOATIME), NAME(MS_, NODIRATIME),
	NAME(MS_, BIND), NAME(MS_, MOVE), NAME(MS_, REC), NAME(MS_, SILENT), NAME(MS_, POSIXACL),
	NAME(MS_, UNBINDABLE), NAME(MS_, PRIVATE), NAME(MS_, SLAVE), NAME(MS_, SHARED),
	NAME(MS_, RELATIME), NAME(MS_, KERNMOUNT), NAME(MS_, I_VERSION), NAME(MS_, STRICTATIME),
	NAME(MS_, LAZYTIME), NAME(MS_, SUBMOUNT), NAME(MS_, NOREMOTELOCK), NAME(MS_, NOSEC),
	NAME(MS_, BORN), NAME(MS_, ACTIVE), NAME(MS_, NOUSER));

static const struct names unmount_flags =
	NAMES(NAME(MNT_, FORCE), NAME(MNT_, DETACH), NAME(MNT_, EXPIRE), NAME(UMOUNT_, NOFOLLOW));

#define PROPAGATION (K_MS_SHARED | K_MS_PRIVATE | K_MS_SLAVE | K_MS_UNBINDABLE)
#define MOUNT_FLAGS FLAGS_OF_WIDTH(WORD, mount_flags)
/* Old programs put a magic number where the upper flags are. */
#define IF_MAGIC(then, otherwise) \
	SWITCH_MASKED("flags", K_MS_MGC_MSK, (const struct names)NAMES(CASE(K_MS_MGC_VAL, then)), \
		      otherwise)
/* The kernel ignores these unless it makes a new mount, or changes one's options. */
#define TEXT_OF_NEW_MOUNT \
	IF_MAGIC(IF_ANY("flags", K_MS_BIND | K_MS_MOVE, ADDRESS, TEXT), \
		 IF_ANY("flags", K_MS_BIND | K_MS_MOVE | PROPAGATION, ADDRESS, TEXT))
#define USED_TEXT(in_remount) \
	IN_STRACE(TEXT, IF_ANY("flags", K_MS_REMOUNT, in_remount, TEXT_OF_NEW_MOUNT))

SYSCALL_AS("source:$dev_name, target:$dir_name, filesystemtype:$type, mountflags:$flags, data",
	   mount, INT, 0, { "dev_name", PATH }, { "dir_name", PATH },
	   { "type", USED_TEXT(ADDRESS) },
	   { "flags", IN_STRACE(MOUNT_FLAGS, IF_MAGIC(FIELD_AND_FLAGS(WORD, K_MS_MGC_MSK,
								      mount_flags, &mount_flags),
						      MOUNT_FLAGS)) },
	   { "data", USED_TEXT(TEXT) });
SYSCALL(umount, INT, 0, { "name", PATH });
SYSCALL_AS("target:$name, flags", umount2, INT, 0, { "name", PATH },
	   { "flags", FLAGS(unmount_flags) });
SYSCALL(pivot_root, INT, 0, { "new_root", PATH }, { "put_old", PATH });

static const struct names fsopen_flags = NAMES(NAME(FSOPEN_, CLOEXEC));
static const struct names fsmount_flags = NAMES(NAME(FSMOUNT_, CLOEXEC), NAME(FSMOUNT_, NAMESPACE));
static const struct names fspick_flags =
	NAMES(NAME(FSPICK_, CLOEXEC), NAME(FSPICK_, SYMLINK_NOFOLLOW), NAME(FSPICK_, NO_AUTOMOUNT),
	      NAME(FSPICK_, EMPTY_PATH));

/* RELATIME is 0, which cannot be told from leaving the access times alone. */
#define PLAIN_ATTRIBUTES \
	NAME(MOUNT_ATTR_, RDONLY), NAME(MOUNT_ATTR_, NOSUID), NAME(MOUNT_ATTR_, NODEV), \
		NAME(MOUNT_ATTR_, NOEXEC), NAME(MOUNT_ATTR_, _ATIME), NAME(MOUNT_ATTR_, NOATIME), \
		NAME(MOUNT_ATTR_, STRICTATIME), NAME(MOUNT_ATTR_, NODIRATIME)

const struct names mount_attributes =
	NAMES(PLAIN_ATTRIBUTES, NAME(MOUNT_ATTR_, IDMAP), NAME(MOUNT_ATTR_, NOSYMFOLLOW));
static const struct names fsmount_attributes =
	NAMES(PLAIN_ATTRIBUTES, NAME(MOUNT_ATTR_, NOSYMFOLLOW));

static const struct names fsconfig_commands =
	NAMES(NAME(FSCONFIG_, SET_FLAG), NAME_WITH(FSCONFIG_, SET_STRING, TEXT),
	      NAME_WITH(FSCONFIG_, SET_BINARY, WRITTEN_AS("$:h", IN(BYTES(.of = "aux")))),
	      NAME_WITH(FSCONFIG_, SET_PATH, PATH), NAME_WITH(FSCONFIG_, SET_PATH_EMPTY, PATH),
	      NAME(FSCONFIG_, SET_FD), NAME(FSCONFIG_, CMD_CREATE),
	      NAME(FSCONFIG_, CMD_RECONFIGURE), NAME(FSCONFIG_, CMD_CREATE_EXCL));
static const struct names commands_with_key =
	NAMES(CASE(K_FSCONFIG_SET_FLAG, TEXT), CASE(K_FSCONFIG_SET_STRING, TEXT),
	      CASE(K_FSCONFIG_SET_BINARY, TEXT), CASE(K_FSCONFIG_SET_PATH, TEXT),
	      CASE(K_FSCONFIG_SET_PATH_EMPTY, TEXT), CASE(K_FSCONFIG_SET_FD, TEXT));
static const struct names commands_with_fd =
	NAMES(CASE(K_FSCONFIG_SET_PATH, DIRECTORY_FD),
	      CASE(K_FSCONFIG_SET_PATH_EMPTY, DIRECTORY_FD), CASE(K_FSCONFIG_SET_FD, FD));

SYSCALL_AS("fsname:$_fs_name, flags", fsopen, FD,
	   CLASS_DESC | DOES(CLOEXEC_IF("flags", K_FSOPEN_CLOEXEC)), { "_fs_name", TEXT },
	   { "flags", FLAGS(fsopen_flags) });
SYSCALL_AS("dirfd:$dfd, pathname:$path, flags", fspick, FD,
	   DOES(CLOEXEC_IF("flags", K_FSPICK_CLOEXEC)), { "dfd", DIRECTORY_FD }, { "path", PATH },
	   { "flags", FLAGS(fspick_flags) });
SYSCALL_AS("fd, cmd, key:$_key, value:$_value, aux", fsconfig, INT, CLASS_FILE, { "fd", FD },
	   { "cmd", ENUM(fsconfig_commands) },
	   { "_key", IN_STRACE(TEXT, SWITCH("cmd", commands_with_key, ADDRESS)) },
	   { "_value", SWITCH("cmd", fsconfig_commands, ADDRESS) },
	   { "aux", SWITCH("cmd", commands_with_fd, INT) });
SYSCALL_AS("fd:$fs_fd, *", fsmount, FD, DOES(CLOEXEC_IF("flags", K_FSMOUNT_CLOEXEC)),
	   { "fs_fd", FD }, { "flags", FLAGS(fsmount_flags) },
	   { "attr_flags", FLAGS(fsmount_attributes) });

static const struct names move_flags =
	NAMES(NAME(MOVE_MOUNT_, F_SYMLINKS), NAME(MOVE_MOUNT_, F_AUTOMOUNTS),
	      NAME(MOVE_MOUNT_, F_EMPTY_PATH), NAME(MOVE_MOUNT_, T_SYMLINKS),
	      NAME(MOVE_MOUNT_, T_AUTOMOUNTS), NAME(MOVE_MOUNT_, T_EMPTY_PATH),
	      NAME(MOVE_MOUNT_, SET_GROUP), NAME(MOVE_MOUNT_, BENEATH));
static const struct names lookup_flags = NAMES(NAME(AT_, SYMLINK_NOFOLLOW), NAME(AT_, NO_AUTOMOUNT),
					       NAME(AT_, EMPTY_PATH), NAME(AT_, RECURSIVE));
static const struct names tree_flags =
	NAMES_THEN(&lookup_flags, NAME(OPEN_TREE_, CLONE), NAME(OPEN_TREE_, NAMESPACE),
		   NAME(OPEN_TREE_, CLOEXEC));

static const struct names propagations =
	NAMES(NAME(MS_, UNBINDABLE), NAME(MS_, PRIVATE), NAME(MS_, SLAVE), NAME(MS_, SHARED));

#define USERNS_FD INTEGER(8, show_fd, .traits = TRAIT_FD)
/* An fd's number has only 32 bits. */
#define IF_MAPPED(member, otherwise) \
	IF_ANY(member, K_MOUNT_ATTR_IDMAP, IF_ANY("userns_fd", ~(u64)INT32_MAX, U64, USERNS_FD), \
	       otherwise)

static const struct type mount_attr =
	KERNEL_STRUCT("mount_attr", { "attr_set", FLAGS_OF_WIDTH(8, mount_attributes) },
		      { "attr_clr", FLAGS_OF_WIDTH(8, mount_attributes) },
		      { "propagation",
			IN_STRACE(FLAGS_OF_WIDTH(8, mount_flags), ENUM_OF_WIDTH(8, propagations)) },
		      { "userns_fd", IF_MAPPED("attr_set", IF_MAPPED("attr_clr", U64)) });

/* clang-format off */
#define TREE { "dfd", DIRECTORY_FD }, { "filename", PATH }, { "flags", FLAGS(tree_flags) }
#define ATTRIBUTES \
	{ "uattr", IN(EXTENSIBLE(&mount_attr, .of = "usize", .least = K_MOUNT_ATTR_SIZE_VER0)) }, \
	{ "usize", SIZE }
/* clang-format on */

SYSCALL(move_mount, INT, 0, { "from_dfd", DIRECTORY_FD }, { "from_pathname", PATH },
	{ "to_dfd", DIRECTORY_FD }, { "to_pathname", PATH }, { "flags", FLAGS(move_flags) });
SYSCALL_AS("dirfd:$dfd, pathname:$filename, flags", open_tree, FD,
	   DOES(CLOEXEC_IF("flags", K_OPEN_TREE_CLOEXEC)), TREE);
SYSCALL_AS("dirfd:$dfd, pathname:$filename, flags, attr:$uattr, size:$usize", open_tree_attr, FD,
	   DOES(CLOEXEC_IF("flags", K_OPEN_TREE_CLOEXEC)), TREE, ATTRIBUTES);
SYSCALL_AS("dirfd:$dfd, pathname:$path, flags, attr:$uattr, size:$usize", mount_setattr, INT, 0,
	   { "dfd", DIRECTORY_FD }, { "path", PATH }, { "flags", FLAGS(lookup_flags) }, ATTRIBUTES);

static const struct names sysfs_first = NAMES(CASE(1, TEXT), CASE(2, UINT), CASE(3, IGNORED));
static const struct names sysfs_second =
	NAMES(CASE(1, IGNORED), CASE(2, OUT(STRING(PATH_SIZE_MAX))), CASE(3, IGNORED));

SYSCALL(sysfs, INT, 0, { "option", RAW_IN_STRACE(INT) },
	{ "arg1", RAW_IN_STRACE(SWITCH("option", sysfs_first, HEX(WORD))) },
	{ "arg2", RAW_IN_STRACE(SWITCH("option", sysfs_second, HEX(WORD))) });

static const struct names swap_flags =
	NAMES(NAME(SWAP_FLAG_, PREFER), NAME(SWAP_FLAG_, DISCARD),
	      NAME_PREFIXED("SWAP_FLAG_", "DISCARD_ONCE", 0, NULL, 0x20000),
	      NAME_PREFIXED("SWAP_FLAG_", "DISCARD_PAGES", 0, NULL, 0x40000));

/* The low bits are a priority. */
static void show_swap_flags(struct decoder *decoder, const struct type *type, u64 number)
{
	u64 priority = number & K_SWAP_FLAG_PRIO_MASK, unknown;

	emit_open(decoder, VALUE_FLAGS);
	unknown = emit_flag_names(decoder, type->names, number - priority);
	if (unknown)
		emit_number(decoder, VALUE_HEX, unknown);
	if (priority || number & K_SWAP_FLAG_PREFER)
		emit_number(decoder, VALUE_UNSIGNED, priority);
	emit_close(decoder);
}

static void show_swap_parts(struct decoder *decoder, const struct type *type, u64 number)
{
	u64 priority = number & K_SWAP_FLAG_PRIO_MASK;

	emit_open(decoder, VALUE_ARRAY);
	if (number != priority)
		emit_flags(decoder, type->names, number - priority);
	emit_number(decoder, VALUE_UNSIGNED, priority);
	emit_close(decoder);
}

SYSCALL_AS("path:$specialfile, swapflags:$swap_flags", swapon, INT, 0, { "specialfile", PATH },
	   { "swap_flags",
	     IN_STRACE(INTEGER(4, show_swap_flags, .names = &swap_flags, .noun = "flags"),
		       IN_PARTS(4, show_swap_parts, .names = &swap_flags)) });
SYSCALL(swapoff, INT, 0, { "specialfile", PATH });
