/* The permissions, owner and times of a file. */
#include "clocks/times.h"
#include "common/ids.h"
#include "files/open.h"
#include "row.h"

/* Constants from: linux/fcntl.h libc:sys/stat.h libc:unistd.h */
#include "constants/inode.h"

#define ACCESS(letter) NAME_SPELLED(#letter "_OK", #letter, K_##letter##_OK)

static const struct names access_modes = { NAME_ENTRIES(ACCESS(F), ACCESS(R), ACCESS(W), ACCESS(X)),
					   .unknown = "?_OK" };
static const struct names access_flags = NAMES_THEN(&at_flags, NAME(AT_, EACCESS));
static const struct names link_or_empty = NAMES(NAME(AT_, SYMLINK_NOFOLLOW), NAME(AT_, EMPTY_PATH));
static const struct names access_flags_in_strace = { NAME_ENTRIES(NAME(AT_, EACCESS)),
						     .more = &link_or_empty, .order = ASCENDING };

/* clang-format off */
#define FILE_AT { "dfd", DIRECTORY_FD }, { "filename", PATH }
/* clang-format on */

#define TESTS_ACCESS DOES(EFFECT(TESTS_ACCESS, .path = "filename", .other = "mode"))

SYSCALL(access, INT, TESTS_ACCESS, { "filename", PATH }, { "mode", FLAGS(access_modes) });
SYSCALL(faccessat, INT, TESTS_ACCESS, FILE_AT, { "mode", FLAGS(access_modes) });
SYSCALL(faccessat2, INT, TESTS_ACCESS, FILE_AT, { "mode", FLAGS(access_modes) },
	{ "flags", IN_STRACE(FLAGS(access_flags), FLAGS(access_flags_in_strace)) });

SYSCALL(umask, OCTAL(4), 0, { "mask", IN_STRACE(OCTAL(4), MODE) });
SYSCALL(chmod, INT, 0, { "filename", PATH }, { "mode", MODE });
SYSCALL(fchmod, INT, 0, { "fd", FD }, { "mode", MODE });
SYSCALL(fchmodat, INT, 0, FILE_AT, { "mode", MODE });
SYSCALL(fchmodat2, INT, 0, FILE_AT, { "mode", MODE },
	{ "flags", IN_STRACE(FLAGS(at_flags), FLAGS(link_or_empty)) });

/* clang-format off */
#define OWNER(id) { "user", id }, { "group", id }
/* clang-format on */

SYSCALL(chown, INT, 0, { "filename", PATH }, OWNER(OLD_UID));
SYSCALL(lchown, INT, 0, { "filename", PATH }, OWNER(OLD_UID));
SYSCALL(fchown, INT, 0, { "fd", FD }, OWNER(OLD_UID));
SYSCALL(chown32, INT, 0, { "filename", PATH }, OWNER(UID));
SYSCALL(lchown32, INT, 0, { "filename", PATH }, OWNER(UID));
SYSCALL(fchown32, INT, 0, { "fd", FD }, OWNER(UID));
SYSCALL(fchownat, INT, 0, FILE_AT, OWNER(UID), { "flag", AT_FLAGS(at_flags) });

static const struct names special_times = NAMES(NAME(UTIME_, NOW), NAME(UTIME_, OMIT));

static const struct type utimbuf =
	KERNEL_STRUCT("utimbuf", { "actime", DATE(LONG) }, { "modtime", DATE(LONG) });
static const struct type file_time =
	STRUCT_OF({ "tv_sec", LONG }, { "tv_nsec", NUMBER_OR(WORD, special_times) });
static const struct type file_time64 =
	STRUCT_OF({ "tv_sec", S64 }, { "tv_nsec", NUMBER_OR(4, special_times) }, PADDING(4));

static void write_file_time(struct strace_writer *writer, const struct value *time)
{
	const struct value *special = value_member(time, "tv_nsec");

	if (!special || special->kind != VALUE_WORD) {
		write_date_in_nanoseconds(writer, time);
		return;
	}
	if (strace_constants(writer) != CONSTANTS_NAMED)
		strace_template(writer, time, "{tv_sec=$tv_sec, tv_nsec=$tv_nsec:d}");
	if (strace_constants(writer) != CONSTANTS_RAW)
		strace_template(writer, special,
				strace_constants(writer) == CONSTANTS_NAMED ? "$:n" : " /* $:n */");
}

/* clang-format off */
#define BOTH_TIMES(type) { "utimes", IN(ARRAY(type, .max = 2)) }
/* clang-format on */

SYSCALL(utime, INT, 0, { "filename", PATH }, { "times", IN(&utimbuf) });
SYSCALL(utimes, INT, 0, { "filename", PATH }, BOTH_TIMES(DATE_US(&timeval_type)));
SYSCALL(futimesat, INT, 0, FILE_AT, BOTH_TIMES(DATE_US(&timeval_type)));
SYSCALL(utimensat, INT, 0, FILE_AT, BOTH_TIMES(WRITTEN_BY(write_file_time, &file_time)),
	{ "flags", AT_FLAGS(at_flags) });
SYSCALL(utimensat_time64, INT, 0, FILE_AT, BOTH_TIMES(WRITTEN_BY(write_file_time, &file_time64)),
	{ "flags", AT_FLAGS(at_flags) });
