/* Opening, duplicating and closing files. */
#include "files/open.h"

#include "decoder.h"
#include "plan.h"
#include "row.h"

/* Constants from: linux/close_range.h linux/fcntl.h linux/watch_queue.h */
#include "constants/open.h"

#define OPEN_ORDER \
	"RDONLY WRONLY RDWR ACCMODE CREAT EXCL NOCTTY TRUNC APPEND NONBLOCK SYNC DSYNC __O_SYNC " \
	"DIRECT LARGEFILE NOFOLLOW NOATIME CLOEXEC PATH TMPFILE __O_TMPFILE DIRECTORY EMPTYPATH ASYNC"

const struct names file_status_flags = {
	NAME_ENTRIES(NAME(O_, CREAT), NAME(O_, EXCL), NAME(O_, NOCTTY), NAME(O_, TRUNC),
		     NAME(O_, APPEND), NAME(O_, NONBLOCK), NAME(O_, SYNC), NAME(O_, DSYNC),
		     NAME(F, ASYNC), NAME(O_, DIRECT), NAME(O_, LARGEFILE), NAME(O_, TMPFILE),
		     NAME(O_, DIRECTORY), NAME(O_, NOFOLLOW), NAME(O_, NOATIME), NAME(O_, CLOEXEC),
		     NAME(O_, PATH), NAME(O_, EMPTYPATH), NAME(OPENAT2_, REGULAR), NAME(, __O_SYNC),
		     NAME(, __O_TMPFILE)),
	.order = OPEN_ORDER
};

const struct names open_flags = {
	NAME_ENTRIES(NAME_IN(K_O_ACCMODE, O_, RDONLY), NAME_IN(K_O_ACCMODE, O_, WRONLY),
		     NAME_IN(K_O_ACCMODE, O_, RDWR), NAME_IN(K_O_ACCMODE, O_, ACCMODE)),
	.more = &file_status_flags, .order = OPEN_ORDER
};

const struct names at_flags =
	NAMES(NAME(AT_, SYMLINK_NOFOLLOW), NAME(AT_, SYMLINK_FOLLOW), NAME(AT_, NO_AUTOMOUNT),
	      NAME(AT_, EMPTY_PATH), NAME(AT_, RECURSIVE));

const struct names at_flags_in_strace = { NAME_ENTRIES(NAME(AT_, REMOVEDIR)), .more = &at_flags,
					  .order = ASCENDING };

static const struct names resolve_flags =
	NAMES(NAME(RESOLVE_, NO_XDEV), NAME(RESOLVE_, NO_MAGICLINKS), NAME(RESOLVE_, NO_SYMLINKS),
	      NAME(RESOLVE_, BENEATH), NAME(RESOLVE_, IN_ROOT), NAME(RESOLVE_, CACHED));

static const struct names close_range_flags =
	NAMES(NAME(CLOSE_RANGE_, UNSHARE), NAME(CLOSE_RANGE_, CLOEXEC));

static const struct names pipe_flags = NAMES_THEN(&file_status_flags, NAME(O_, NOTIFICATION_PIPE));

static const struct names roots =
	NAMES(NAME(FD_, PIDFS_ROOT), NAME(FD_, NSFS_ROOT), NAME(FD_, FAILFS_ROOT));

void show_root_or_fd(struct decoder *decoder, const struct type *type, u64 number)
{
	const struct name *root = names_find(&roots, decoder_abi(decoder), number, UINT32_MAX);

	if (root && decoder_syntax(decoder) != SYNTAX_STRACE)
		emit_constant(decoder, root);
	else
		show_directory_fd(decoder, type, number);
}

#define CREATING (K_O_CREAT | K___O_TMPFILE)

static const struct type open_how = KERNEL_STRUCT(
	"open_how", { "flags", FLAGS_OF_WIDTH(8, open_flags) },
	{ "mode", IN_STRACE(OCTAL(8), IF_ANY("flags", CREATING, OCTAL(8),
					     IF_EQUAL("mode", 0, HIDDEN(U64), OCTAL(8)))) },
	{ "resolve", FLAGS_OF_WIDTH(8, resolve_flags) });

#define MODE_IF_CREATING IF_ANY("flags", CREATING, MODE, IGNORED)

#define OPENING(what, name, ...) EFFECT(what, .path = name, .fd = "ret", __VA_ARGS__)
#define FOR_USE HAS_NONE("flags", K_O_PATH)

const struct effect_rule open_effects[] = {
	OPENING(OPENS, "filename"),
	OPENING(OPENS_TO_READ, "filename", WHEN(FOR_USE, HAS_NONE("flags", K_O_WRONLY))),
	OPENING(OPENS_TO_WRITE, "filename", WHEN(FOR_USE, HAS_ANY("flags", K_O_ACCMODE))),
	OPENING(CREATES, "filename", WHEN(FOR_USE, HAS_ANY("flags", K_O_CREAT))),
	OPENING(CREATES_ANEW, "filename",
		WHEN(HAS_ANY("flags", K_O_CREAT), HAS_ANY("flags", K_O_EXCL))),
	OPENING(TRUNCATES, "filename", WHEN(FOR_USE, HAS_ANY("flags", K_O_TRUNC))),
	CLOEXEC_IF("flags", K_O_CLOEXEC),
	{ 0 },
};

SYSCALL(open, FD, DOES_AS(open_effects), { "filename", PATH }, { "flags", FLAGS(open_flags) },
	{ "mode", MODE_IF_CREATING });
SYSCALL(openat, FD, DOES_AS(open_effects), { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "flags", FLAGS(open_flags) }, { "mode", MODE_IF_CREATING });
SYSCALL(creat, FD,
	DOES(OPENING(OPENS, "pathname"), OPENING(OPENS_TO_WRITE, "pathname"),
	     OPENING(CREATES, "pathname"), OPENING(TRUNCATES, "pathname")),
	{ "pathname", PATH }, { "mode", MODE });
SYSCALL(openat2, FD, DOES_AS(open_effects), { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "how", IN(EXTENSIBLE(&open_how, .of = "usize", .least = 24)) }, { "usize", SIZE });

SYSCALL(pipe, INT, CLASS_DESC | DOES(EFFECT(MAKES_FD, .fd = "fildes")),
	{ "fildes", OUT(ARRAY(FD, .max = 2)) });
SYSCALL(pipe2, INT, CLASS_DESC | DOES(MAKES_FDS("fildes", WHEN(HAS_ANY("flags", K_O_CLOEXEC)))),
	{ "fildes", OUT(ARRAY(FD, .max = 2)) },
	{ "flags", IN_STRACE(FLAGS(pipe_flags), FLAGS(file_status_flags)) });
SYSCALL(dup, FD, DOES(DUPLICATES("fildes")), { "fildes", FD });

#define REPLACES_FDS(call, returns, nature, ...) \
	ROW(call, .abis = ON_ALL, .result = returns, .classes = nature, \
	    .hook_flags = PLAN_REPLACES_FDS, .args = { __VA_ARGS__ })
#define ON_RANGE(what, condition) \
	EFFECT(what, .fd = "fd", .other = "max_fd", WHEN(condition("flags", K_CLOSE_RANGE_CLOEXEC)))

REPLACES_FDS(dup2, FD, DOES(DUPLICATES("oldfd")), { "oldfd", FD }, { "newfd", FD });
REPLACES_FDS(dup3, FD, DOES(DUPLICATES("oldfd"), CLOEXEC_IF("flags", K_O_CLOEXEC)), { "oldfd", FD },
	     { "newfd", FD }, { "flags", FLAGS(file_status_flags) });
REPLACES_FDS(close, INT, DOES(EFFECT(CLOSES, .fd = "fd")), { "fd", FD });
REPLACES_FDS(close_range, INT, DOES(ON_RANGE(CLOSES, HAS_NONE), ON_RANGE(CLOSES_ON_EXEC, HAS_ANY)),
	     { "fd", WRITTEN_AS("$:u", FD) }, { "max_fd", UINT },
	     { "flags", FLAGS(close_range_flags) });
