/* Buffers and vectors of them. */
#ifndef AUGTRACE_BEAUTIFIERS_IO_H
#define AUGTRACE_BEAUTIFIERS_IO_H

#include "types.h"

extern const struct type iovec_read_by_kernel, iovec_filled_by_kernel;
/* What lseek() and locks count from, and the flags of preadv2() and of asynchronous I/O. */
extern const struct names whences, read_write_flags;
extern const struct names splice_flags;

#define IOVEC_IN(count) IN(ARRAY(&iovec_read_by_kernel, .of = count))
/* The kernel put `total` bytes in all into the buffers. */
#define IOVEC_OUT(count, total) SCATTERED(total, IN(ARRAY(&iovec_filled_by_kernel, .of = count)))

/* A buffer of `size` bytes, of which the kernel filled as many as the call returns. */
#define BYTES_RETURNED(size) OUT(BYTES(.of = "ret", .also = size))

#endif
