/* The controls of an open file, and locks. */
#include "common/ids.h"
#include "common/reserved.h"
#include "files/open.h"
#include "io/io.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/errno.h linux/fcntl.h */
#include "constants/fcntl.h"

static const struct names fd_flags = NAMES(NAME(FD_, CLOEXEC));

/* F_SETFL leaves the access mode alone, so that none is not RDONLY. */
static const struct names new_status_flags =
	NAMES_THEN(&file_status_flags, NAME(O_, WRONLY), NAME(O_, RDWR));

static const struct names lock_types =
	NAMES(NAME(F_, RDLCK), NAME(F_, WRLCK), NAME(F_, UNLCK), NAME(F_, EXLCK), NAME(F_, SHLCK));

static const struct names owner_types =
	NAMES(NAME(F_OWNER_, TID), NAME(F_OWNER_, PID), NAME(F_OWNER_, PGRP));

static const struct names directory_events =
	NAMES(NAME(DN_, ACCESS), NAME(DN_, MODIFY), NAME(DN_, CREATE), NAME(DN_, DELETE),
	      NAME(DN_, RENAME), NAME(DN_, ATTRIB), NAME(DN_, MULTISHOT));

static const struct names seals =
	NAMES(NAME(F_SEAL_, SEAL), NAME(F_SEAL_, SHRINK), NAME(F_SEAL_, GROW), NAME(F_SEAL_, WRITE),
	      NAME(F_SEAL_, FUTURE_WRITE), NAME(F_SEAL_, EXEC));

static const struct names write_lives = NAMES(
	NAME(RWH_WRITE_LIFE_, NOT_SET), NAME(RWH_WRITE_LIFE_, NONE), NAME(RWH_WRITE_LIFE_, SHORT),
	NAME(RWH_WRITE_LIFE_, MEDIUM), NAME(RWH_WRITE_LIFE_, LONG), NAME(RWH_WRITE_LIFE_, EXTREME));

static const struct names commands_without_pid =
	NAMES(CASE(K_F_SETLK, HIDDEN(PID)), CASE(K_F_SETLKW, HIDDEN(PID)),
	      CASE(K_F_SETLK64, HIDDEN(PID)), CASE(K_F_SETLKW64, HIDDEN(PID)));

/* clang-format off */
#define LOCK_FIELDS(offset) \
	{ "l_type", ENUM_OF_WIDTH(2, lock_types) }, { "l_whence", ENUM_OF_WIDTH(2, whences) }, \
	{ "l_start", offset }, { "l_len", offset }, \
	{ "l_pid", SWITCH("cmd", commands_without_pid, PID) }
/* clang-format on */

static const struct type lock = KERNEL_STRUCT("flock", LOCK_FIELDS(LONG));
static const struct type compat_lock64 = KERNEL_STRUCT("compat_flock64", LOCK_FIELDS(S64));

#define LOCK64 BY_WORD_SIZE(&lock, &compat_lock64)
#define LOCK_FOUND(type) IN_STRACE(UPDATED(type), OUT(type))

static const struct type owner =
	KERNEL_STRUCT("f_owner_ex", { "type", ENUM(owner_types) }, { "pid", PID });

#define DELEGATION(lock_type) \
	TYPE(.kind = TYPE_STRUCT, .tag = "delegation", \
	     .fields = FIELDS({ "d_flags", HEX(4) }, { "d_type", lock_type }, \
			      RESERVED_BUT_WRITTEN("__pad", 2)))
#define LEASE_TYPE ENUM_OF_WIDTH(2, lock_types)
#define WRITE_LIFE ENUM_OF_WIDTH(8, write_lives)

/* clang-format off */
static const struct names commands = NAMES(
	NAME_WITH(F_, DUPFD, INT),
	NAME_WITH(F_, GETFD, IGNORED),
	NAME_WITH(F_, SETFD, FLAGS(fd_flags)),
	NAME_WITH(F_, GETFL, IGNORED),
	NAME_WITH(F_, SETFL, IN_STRACE(FLAGS(new_status_flags), FLAGS(open_flags))),
	NAME_WITH(F_, GETLK, LOCK_FOUND(&lock)),
	NAME_WITH(F_, SETLK, IN(&lock)),
	NAME_WITH(F_, SETLKW, IN(&lock)),
	NAME_WITH(F_, SETOWN, PID),
	NAME_WITH(F_, GETOWN, IGNORED),
	NAME_WITH(F_, SETSIG, SIGNAL),
	NAME_WITH(F_, GETSIG, IGNORED),
	NAME_WITH(F_, GETLK64, LOCK_FOUND(LOCK64)),
	NAME_WITH(F_, SETLK64, IN(LOCK64)),
	NAME_WITH(F_, SETLKW64, IN(LOCK64)),
	NAME_WITH(F_, SETOWN_EX, IN(&owner)),
	NAME_WITH(F_, GETOWN_EX, OUT(&owner)),
	NAME_WITH(F_, GETOWNER_UIDS, OUT(ARRAY(UID, .max = 2))),
	NAME_WITH(F_, OFD_GETLK, LOCK_FOUND(LOCK64)),
	NAME_WITH(F_, OFD_SETLK, IN(LOCK64)),
	NAME_WITH(F_, OFD_SETLKW, IN(LOCK64)),
	NAME_WITH(F_, SETLEASE, ENUM(lock_types)),
	NAME_WITH(F_, GETLEASE, IGNORED),
	NAME_WITH(F_, NOTIFY, FLAGS(directory_events)),
	NAME_WITH(F_, DUPFD_QUERY, FD),
	NAME_WITH(F_, CREATED_QUERY, IN_STRACE(IGNORED, HEX(WORD))),
	NAME(F_, CANCELLK),
	NAME_WITH(F_, DUPFD_CLOEXEC, INT),
	NAME_WITH(F_, SETPIPE_SZ, IN_STRACE(UINT, LONG)),
	NAME_WITH(F_, GETPIPE_SZ, IGNORED),
	NAME_WITH(F_, ADD_SEALS, FLAGS(seals)),
	NAME_WITH(F_, GET_SEALS, IGNORED),
	NAME_WITH(F_, GET_RW_HINT, OUT(WRITE_LIFE)),
	NAME_WITH(F_, SET_RW_HINT, IN(WRITE_LIFE)),
	NAME_WITH(F_, GET_FILE_RW_HINT, OUT(WRITE_LIFE)),
	NAME_WITH(F_, SET_FILE_RW_HINT, IN(WRITE_LIFE)),
	NAME_WITH(F_, GETDELEG, IN_STRACE(INOUT(DELEGATION(AFTER(LEASE_TYPE))), OUT(DELEGATION(LEASE_TYPE)))),
	NAME_WITH(F_, SETDELEG, IN(DELEGATION(LEASE_TYPE))));
/* clang-format on */

/* strace names these also where the kernel lacks them. */
static const struct names commands_in_strace = {
	.more = &commands,
	.unknown = "F_???",
	NAME_ENTRIES(NAME_SPELLED("F_GETLK64", "GETLK64", 12),
		     NAME_SPELLED("F_SETLK64", "SETLK64", 13),
		     NAME_SPELLED("F_SETLKW64", "SETLKW64", 14))
};

#define SET_OF(word, table) \
	IN_STRACE(FLAGS(table), \
		  IF_EQUAL("ret", 0, INT, WRITTEN_AS("$:x (" word " $)", FLAGS(table))))

static const struct names results = NAMES(
	CASE(K_F_GETOWN, PID), CASE(K_F_DUPFD, FD), CASE(K_F_DUPFD_CLOEXEC, FD),
	CASE(K_F_GETFD, SET_OF("flags", fd_flags)), CASE(K_F_GETFL, FLAGS(open_flags)),
	CASE(K_F_GETSIG, SIGNAL), CASE(K_F_GETLEASE, WRITTEN_AS("$:x ($:n)", ENUM(lock_types))),
	CASE(K_F_GET_SEALS, SET_OF("seals", seals)));

/* clang-format off */
#define SETS_FD_FLAG(what, condition) \
	EFFECT(what, .fd = "fd", WHEN(IS("cmd", K_F_SETFD), condition("arg", K_FD_CLOEXEC)))
#define CONTROLS_FD \
	DOES(DUPLICATES("fd", WHEN(IS("cmd", K_F_DUPFD))), \
	     DUPLICATES("fd", WHEN(IS("cmd", K_F_DUPFD_CLOEXEC))), \
	     EFFECT(CLOSES_ON_EXEC, .fd = "ret", WHEN(IS("cmd", K_F_DUPFD_CLOEXEC))), \
	     SETS_FD_FLAG(CLOSES_ON_EXEC, HAS_ANY), SETS_FD_FLAG(KEEPS_ON_EXEC, HAS_NONE), \
	     EFFECT(LOCKS, .fd = "fd", .other = "arg", WHEN(HAS_NONE("l_type", K_F_UNLCK))), \
	     EFFECT(LOCKS_TO_SHARE, .fd = "fd", WHEN(IS("l_type", K_F_RDLCK))))
/* clang-format on */

/* An owner that is a process group is negative. */
#define FCNTL(call) \
	SYSCALL(call, ONLY_ERROR_IF(1, K_F_GETOWN, K_EBADF, SWITCH("cmd", results, INT)), \
		CONTROLS_FD, { "fd", FD }, \
		{ "cmd", IN_STRACE(ENUM(commands), ENUM(commands_in_strace)) }, \
		{ "arg", SWITCH("cmd", commands, HEX(WORD)) })

FCNTL(fcntl);
FCNTL(fcntl64);

static const struct names flock_operations = {
	NAME_ENTRIES(NAME(LOCK_, SH), NAME(LOCK_, EX), NAME(LOCK_, UN), NAME(LOCK_, NB),
		     NAME(LOCK_, MAND), NAME(LOCK_, READ), NAME(LOCK_, WRITE)),
	.order = "SH EX NB"
};

SYSCALL(flock, INT,
	DOES(EFFECT(LOCKS, .fd = "fd", WHEN(HAS_ANY("cmd", K_LOCK_SH | K_LOCK_EX))),
	     EFFECT(LOCKS_TO_SHARE, .fd = "fd", WHEN(HAS_ANY("cmd", K_LOCK_SH)))),
	{ "fd", FD }, { "cmd", FLAGS(flock_operations) });
