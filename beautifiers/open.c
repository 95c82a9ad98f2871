/* Opening and closing files. */
#include "open.h"

#include "plan.h"
#include "row.h"

/* Constants from: linux/fcntl.h */
#include "constants/open.h"

const struct names file_status_flags =
	NAMES(NAME(O_, CREAT), NAME(O_, EXCL), NAME(O_, NOCTTY), NAME(O_, TRUNC), NAME(O_, APPEND),
	      NAME(O_, NONBLOCK), NAME(O_, SYNC), NAME(O_, DSYNC), NAME_AS("ASYNC", K_FASYNC),
	      NAME(O_, DIRECT), NAME(O_, LARGEFILE), NAME(O_, TMPFILE), NAME(O_, DIRECTORY),
	      NAME(O_, NOFOLLOW), NAME(O_, NOATIME), NAME(O_, CLOEXEC), NAME(O_, PATH));

const struct names open_flags = NAMES_THEN(
	&file_status_flags, NAME_IN(K_O_ACCMODE, O_, RDONLY), NAME_IN(K_O_ACCMODE, O_, WRONLY),
	NAME_IN(K_O_ACCMODE, O_, RDWR), NAME_IN(K_O_ACCMODE, O_, ACCMODE));

#define MODE_IF_CREATING IF_ANY("flags", K_O_CREAT | K___O_TMPFILE, MODE, IGNORED)

SYSCALL(open, FD, 0, { "filename", PATH }, { "flags", FLAGS(open_flags) },
	{ "mode", MODE_IF_CREATING });
SYSCALL(openat, FD, 0, { "dfd", DIRECTORY_FD }, { "filename", PATH },
	{ "flags", FLAGS(open_flags) }, { "mode", MODE_IF_CREATING });
SYSCALL(creat, FD, 0, { "pathname", PATH }, { "mode", MODE });
ROW(close, .abis = ON_ALL, .result = INT, .hook_flags = PLAN_REPLACES_FDS,
    .args = { { "fd", FD } });
