/* Reading and writing. */
#include "io/io.h"

#include "io/records.h"
#include "row.h"

/* Constants from: linux/errno.h linux/fs.h libc:fcntl.h */
#include "constants/io.h"

/* Data whose form depends on the fd. */
#define DATA(sharing, ...) \
	TYPE(.kind = TYPE_BYTES, .traits = (sharing), .recognize = recognize_records, \
	     .length = { __VA_ARGS__ })

const struct type iovec_read_by_kernel =
	KERNEL_STRUCT("iovec", { "iov_base", IN(DATA(0, .of = "iov_len")) }, { "iov_len", SIZE });
const struct type iovec_filled_by_kernel = KERNEL_STRUCT(
	"iovec", { "iov_base", OUT(DATA(TRAIT_SHARE, .of = "iov_len")) }, { "iov_len", SIZE });

const struct names whences = NAMES(NAME(SEEK_, SET), NAME(SEEK_, CUR), NAME(SEEK_, END),
				   NAME(SEEK_, DATA), NAME(SEEK_, HOLE));

const struct names read_write_flags =
	NAMES(NAME(RWF_, HIPRI), NAME(RWF_, DSYNC), NAME(RWF_, SYNC), NAME(RWF_, NOWAIT),
	      NAME(RWF_, APPEND), NAME(RWF_, NOAPPEND), NAME(RWF_, ATOMIC), NAME(RWF_, DONTCACHE),
	      NAME(RWF_, NOSIGNAL));

const struct names splice_flags = NAMES(NAME(SPLICE_F_, MOVE), NAME(SPLICE_F_, NONBLOCK),
					NAME(SPLICE_F_, MORE), NAME(SPLICE_F_, GIFT));

static void show_joined_offset(struct decoder *decoder, const struct type *type, u64 low)
{
	u64 high;

	if (decoder_lookup(decoder, type->length.of, &high))
		emit_number(decoder, VALUE_SIGNED, high << 32 | low);
	else
		emit_number(decoder, VALUE_UNKNOWN, 0);
}

/* The whole of an offset whose upper half is the argument `high`, which 64-bit kernels ignore. */
#define JOINED_OFFSET(high) BY_WORD_SIZE(S64, INTEGER(4, show_joined_offset, .length.of = high))
/* clang-format off */
#define POSITION { "pos_l", JOINED_OFFSET("pos_h") }, { "pos_h", IGNORED }
/* clang-format on */

SYSCALL(read, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	{ "buf", OUT(DATA(0, .of = "ret", .also = "count")) }, { "count", SIZE });
SYSCALL(write, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "buf", IN(DATA(0, .of = "count")) },
	{ "count", SIZE });
SYSCALL(pread64, LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "buf", BYTES_RETURNED("count") },
	{ "count", SIZE }, { "pos", S64 });
SYSCALL(pwrite64, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "buf", IN(BYTES(.of = "count")) },
	{ "count", SIZE }, { "pos", S64 });
SYSCALL(readv, LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "vec", IOVEC_OUT("vlen", "ret") },
	{ "vlen", UINT });
SYSCALL(writev, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "vec", IOVEC_IN("vlen") },
	{ "vlen", UINT });
/* In files such as /proc/PID/mem, any offset is valid. */
#define NEW_OFFSET \
	BY_CONVENTION(LONG, .flags = CONVENTION_VALUES | CONVENTION_SELECTS | CONVENTION_REPEATS, \
		      .selector = 2, .selected = K_SEEK_SET, .repeated = 1, \
		      .errors = { K_EBADF, K_EINVAL, K_ESPIPE, K_EOVERFLOW })

SYSCALL(lseek, NEW_OFFSET, 0, { "fd", FD }, { "offset", LONG }, { "whence", ENUM(whences) });
SYSCALL(_llseek, INT, 0, { "fd", FD }, { "offset_high", IGNORED },
	{ "offset", JOINED_OFFSET("offset_high") }, { "result", OUT(S64) },
	{ "whence", ENUM(whences) });

SYSCALL(preadv, LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "vec", IOVEC_OUT("vlen", "ret") },
	{ "vlen", UINT }, POSITION);
SYSCALL(pwritev, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "vec", IOVEC_IN("vlen") },
	{ "vlen", UINT }, POSITION);
SYSCALL(preadv2, LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "vec", IOVEC_OUT("vlen", "ret") },
	{ "vlen", UINT }, POSITION, { "flags", FLAGS(read_write_flags) });
SYSCALL(pwritev2, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "vec", IOVEC_IN("vlen") },
	{ "vlen", UINT }, POSITION, { "flags", FLAGS(read_write_flags) });

SYSCALL(sendfile, LONG, CLASS_NET | DOES(READS_FROM("in_fd"), WRITES_TO("out_fd")),
	{ "out_fd", FD }, { "in_fd", FD }, { "offset", UPDATED(LONG) }, { "count", SIZE });
SYSCALL(sendfile64, LONG, CLASS_NET | DOES(READS_FROM("in_fd"), WRITES_TO("out_fd")),
	{ "out_fd", FD }, { "in_fd", FD }, { "offset", UPDATED(S64) }, { "count", SIZE });

/* clang-format off */
#define BETWEEN_FILES(offset) \
	{ "fd_in", FD }, { "off_in", offset }, { "fd_out", FD }, \
	{ "off_out", offset }, { "len", SIZE }
/* clang-format on */

SYSCALL(splice, LONG, DOES(READS_FROM("fd_in"), WRITES_TO("fd_out")), BETWEEN_FILES(UPDATED(S64)),
	{ "flags", FLAGS(splice_flags) });
SYSCALL(copy_file_range, LONG, DOES(READS_FROM("fd_in"), WRITES_TO("fd_out")),
	BETWEEN_FILES(INOUT(CHANGED_IF("ret", S64))), { "flags", HEX(4) });
SYSCALL(tee, LONG, 0, { "fdin", FD }, { "fdout", FD }, { "len", SIZE },
	{ "flags", FLAGS(splice_flags) });
/* The pipe's end decides which way the data goes. Either way, the buffers hold it afterwards. */
SYSCALL(vmsplice, LONG, 0, { "fd", FD }, { "uiov", IOVEC_OUT("nr_segs", "ret") },
	{ "nr_segs", UINT }, { "flags", FLAGS(splice_flags) });
