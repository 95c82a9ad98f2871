/* Reading and writing. */
#include "io.h"

#include "row.h"

/* Constants from: linux/fs.h */
#include "constants/io.h"

const struct type iovec_read_by_kernel =
	KERNEL_STRUCT("iovec", { "iov_base", IN(BYTES(.of = "iov_len")) }, { "iov_len", SIZE });
const struct type iovec_filled_by_kernel =
	KERNEL_STRUCT("iovec", { "iov_base", OUT(SHARE("iov_len")) }, { "iov_len", SIZE });

static const struct names whences = NAMES(NAME(SEEK_, SET), NAME(SEEK_, CUR), NAME(SEEK_, END),
					  NAME(SEEK_, DATA), NAME(SEEK_, HOLE));

SYSCALL(read, LONG, 0, { "fd", FD }, { "buf", BYTES_RETURNED("count") }, { "count", SIZE });
SYSCALL(write, LONG, 0, { "fd", FD }, { "buf", IN(BYTES(.of = "count")) }, { "count", SIZE });
SYSCALL(pread64, LONG, 0, { "fd", FD }, { "buf", BYTES_RETURNED("count") }, { "count", SIZE },
	{ "pos", S64 });
SYSCALL(pwrite64, LONG, 0, { "fd", FD }, { "buf", IN(BYTES(.of = "count")) }, { "count", SIZE },
	{ "pos", S64 });
SYSCALL(readv, LONG, 0, { "fd", FD }, { "vec", IOVEC_OUT("vlen", "ret") }, { "vlen", ULONG });
SYSCALL(writev, LONG, 0, { "fd", FD }, { "vec", IOVEC_IN("vlen") }, { "vlen", ULONG });
SYSCALL(lseek, LONG, 0, { "fd", FD }, { "offset", LONG }, { "whence", ENUM(whences) });
