/* The permissions, owner and times of a file. */
#include "clocks/times.h"
#include "common/ids.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h libc:sys/stat.h libc:unistd.h */
#include "constants/inode.h"

static const struct names access_modes = NAMES(NAME_AS("F", K_F_OK), NAME_AS("R", K_R_OK),
					       NAME_AS("W", K_W_OK), NAME_AS("X", K_X_OK));
static const struct names access_flags = NAMES_THEN(&at_flags, NAME(AT_, EACCESS));

/* clang-format off */
#define FILE_AT { "dfd", DIRECTORY_FD }, { "filename", PATH }
/* clang-format on */

SYSCALL(access, INT, 0, { "filename", PATH }, { "mode", FLAGS(access_modes) });
SYSCALL(faccessat, INT, 0, FILE_AT, { "mode", FLAGS(access_modes) });
SYSCALL(faccessat2, INT, 0, FILE_AT, { "mode", FLAGS(access_modes) },
	{ "flags", FLAGS(access_flags) });

SYSCALL(umask, OCTAL(4), 0, { "mask", OCTAL(4) });
SYSCALL(chmod, INT, 0, { "filename", PATH }, { "mode", MODE });
SYSCALL(fchmod, INT, 0, { "fd", FD }, { "mode", MODE });
SYSCALL(fchmodat, INT, 0, FILE_AT, { "mode", MODE });
SYSCALL(fchmodat2, INT, 0, FILE_AT, { "mode", MODE }, { "flags", FLAGS(at_flags) });

/* clang-format off */
#define OWNER(id) { "user", id }, { "group", id }
/* clang-format on */

SYSCALL(chown, INT, 0, { "filename", PATH }, OWNER(OLD_UID));
SYSCALL(lchown, INT, 0, { "filename", PATH }, OWNER(OLD_UID));
SYSCALL(fchown, INT, 0, { "fd", FD }, OWNER(OLD_UID));
SYSCALL(chown32, INT, 0, { "filename", PATH }, OWNER(UID));
SYSCALL(lchown32, INT, 0, { "filename", PATH }, OWNER(UID));
SYSCALL(fchown32, INT, 0, { "fd", FD }, OWNER(UID));
SYSCALL(fchownat, INT, 0, FILE_AT, OWNER(UID), { "flag", FLAGS(at_flags) });

static const struct names special_times = NAMES(NAME(UTIME_, NOW), NAME(UTIME_, OMIT));

static const struct type utimbuf =
	KERNEL_STRUCT("utimbuf", { "actime", LONG }, { "modtime", LONG });
static const struct type file_time =
	STRUCT_OF({ "tv_sec", LONG }, { "tv_nsec", NUMBER_OR(WORD, special_times) });
static const struct type file_time64 =
	STRUCT_OF({ "tv_sec", S64 }, { "tv_nsec", NUMBER_OR(4, special_times) }, PADDING(4));

/* clang-format off */
#define BOTH_TIMES(type) { "utimes", IN(ARRAY(type, .max = 2)) }
/* clang-format on */

SYSCALL(utime, INT, 0, { "filename", PATH }, { "times", IN(&utimbuf) });
SYSCALL(utimes, INT, 0, { "filename", PATH }, BOTH_TIMES(&timeval_type));
SYSCALL(futimesat, INT, 0, FILE_AT, BOTH_TIMES(&timeval_type));
SYSCALL(utimensat, INT, 0, FILE_AT, BOTH_TIMES(&file_time), { "flags", FLAGS(at_flags) });
SYSCALL(utimensat_time64, INT, 0, FILE_AT, BOTH_TIMES(&file_time64), { "flags", FLAGS(at_flags) });
