/* The space that a file takes, on disk and in the page cache. */
#include "row.h"

/* Constants from: linux/fadvise.h linux/falloc.h linux/fs.h */
#include "constants/storage.h"

#define LENGTH(type) WRITTEN_AS("$:u", type)

static const struct names allocation_modes =
	NAMES(NAME(FALLOC_FL_, KEEP_SIZE), NAME(FALLOC_FL_, PUNCH_HOLE),
	      NAME(FALLOC_FL_, NO_HIDE_STALE), NAME(FALLOC_FL_, COLLAPSE_RANGE),
	      NAME(FALLOC_FL_, ZERO_RANGE), NAME(FALLOC_FL_, INSERT_RANGE),
	      NAME(FALLOC_FL_, UNSHARE_RANGE), NAME(FALLOC_FL_, WRITE_ZEROES));

SYSCALL(truncate, INT, DOES(EFFECT(TRUNCATES, .path = "path")), { "path", PATH },
	{ "length", LENGTH(LONG) });
SYSCALL(truncate64, INT, DOES(EFFECT(TRUNCATES, .path = "path")), { "path", PATH },
	{ "length", LENGTH(S64) });
SYSCALL(ftruncate, INT, DOES(EFFECT(TRUNCATES, .fd = "fd")), { "fd", FD },
	{ "length", LENGTH(LONG) });
SYSCALL(ftruncate64, INT, DOES(EFFECT(TRUNCATES, .fd = "fd")), { "fd", FD },
	{ "length", LENGTH(S64) });
SYSCALL(fallocate, INT, 0, { "fd", FD }, { "mode", FLAGS(allocation_modes) }, { "offset", S64 },
	{ "len", S64 });

static const struct names sync_flags =
	NAMES(NAME(SYNC_FILE_RANGE_, WAIT_BEFORE), NAME(SYNC_FILE_RANGE_, WRITE),
	      NAME(SYNC_FILE_RANGE_, WAIT_AFTER));

SYSCALL(sync, INT, 0, NO_ARGUMENTS);
SYSCALL(syncfs, INT, 0, { "fd", FD });
SYSCALL(fsync, INT, 0, { "fd", FD });
SYSCALL(fdatasync, INT, 0, { "fd", FD });
SYSCALL(sync_file_range, INT, 0, { "fd", FD }, { "offset", S64 }, { "nbytes", S64 },
	{ "flags", FLAGS(sync_flags) });
SYSCALL(arm_sync_file_range, INT, 0, { "fd", FD }, { "flags", FLAGS(sync_flags) },
	{ "offset", S64 }, { "nbytes", S64 });

static const struct names advice =
	NAMES(NAME(POSIX_FADV_, NORMAL), NAME(POSIX_FADV_, RANDOM), NAME(POSIX_FADV_, SEQUENTIAL),
	      NAME(POSIX_FADV_, WILLNEED), NAME(POSIX_FADV_, DONTNEED), NAME(POSIX_FADV_, NOREUSE));

SYSCALL(readahead, INT, 0, { "fd", FD }, { "offset", S64 }, { "count", SIZE });
SYSCALL(fadvise64, INT, 0, { "fd", FD }, { "offset", S64 },
	{ "len", BY_WORD_SIZE(LENGTH(S64), SIZE) }, { "advice", ENUM(advice) });
SYSCALL(fadvise64_64, INT, 0, { "fd", FD }, { "offset", S64 }, { "len", S64 },
	{ "advice", ENUM(advice) });
SYSCALL(arm_fadvise64_64, INT, 0, { "fd", FD }, { "advice", ENUM(advice) }, { "offset", S64 },
	{ "len", S64 });

static const struct type cachestat_range =
	KERNEL_STRUCT("cachestat_range", { "off", IN_STRACE(U64, HEX(8)) }, { "len", U64 });
static const struct type cachestat = KERNEL_STRUCT(
	"cachestat", { "nr_cache", U64 }, { "nr_dirty", U64 }, { "nr_writeback", U64 },
	{ "nr_evicted", U64 }, { "nr_recently_evicted", U64 });

SYSCALL(cachestat, INT, 0, { "fd", FD }, { "cstat_range", IN(&cachestat_range) },
	{ "cstat", OUT(&cachestat) }, { "flags", HEX(4) });
