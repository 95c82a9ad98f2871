/* Reading and writing. */
#include "io/io.h"

#include "io/records.h"
#include "row.h"

/* Constants from: linux/errno.h linux/fs.h libc:fcntl.h */
#include "constants/io.h"

/* Data whose form depends on the fd. */
#define DATA(sharing, ...) \
	TYPE(.kind = TYPE_BYTES, .traits = (sharing), .recognize = recognize_records, \
	     .names = &files_of_records, .length = { __VA_ARGS__ })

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
#define VECTOR_LENGTH { "vlen", IN_STRACE(UINT, ULONG) }
#define VECTOR_LIST "fd, iov:$vec, iovcnt:$vlen, offset:$pos_l, flags"
#define POSITION { "pos_l", JOINED_OFFSET("pos_h") }, { "pos_h", IGNORED }
/* clang-format on */

SYSCALL(read, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	{ "buf", OUT(DATA(0, .of = "ret", .also = "count")) }, { "count", SIZE });
SYSCALL(write, LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "buf", IN(DATA(0, .of = "count")) },
	{ "count", SIZE });
SYSCALL_AS("fd, buf, count, offset:$pos", pread64, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	   { "buf", BYTES_RETURNED("count") }, { "count", SIZE }, { "pos", S64 });
SYSCALL_AS("fd, buf, count, offset:$pos", pwrite64, LONG, DOES(WRITES_TO("fd")), { "fd", FD },
	   { "buf", IN(BYTES(.of = "count")) }, { "count", SIZE }, { "pos", S64 });
SYSCALL_AS(VECTOR_LIST, readv, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	   { "vec", IOVEC_OUT("vlen", "ret") }, VECTOR_LENGTH);
SYSCALL_AS(VECTOR_LIST, writev, LONG, DOES(WRITES_TO("fd")), { "fd", FD },
	   { "vec", IOVEC_IN("vlen") }, VECTOR_LENGTH);
/* In files such as /proc/PID/mem, any offset is valid. */
#define NEW_OFFSET \
	BY_CONVENTION(LONG, .flags = CONVENTION_VALUES | CONVENTION_SELECTS | CONVENTION_REPEATS, \
		      .selector = 2, .selected = K_SEEK_SET, .repeated = 1, \
		      .errors = { K_EBADF, K_EINVAL, K_ESPIPE, K_EOVERFLOW })

SYSCALL(lseek, NEW_OFFSET, 0, { "fd", FD }, { "offset", LONG }, { "whence", ENUM(whences) });
SYSCALL(_llseek, INT, 0, { "fd", FD }, { "offset_high", IGNORED },
	{ "offset", JOINED_OFFSET("offset_high") }, { "result", OUT(S64) },
	{ "whence", ENUM(whences) });

SYSCALL_AS(VECTOR_LIST, preadv, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	   { "vec", IOVEC_OUT("vlen", "ret") }, VECTOR_LENGTH, POSITION);
SYSCALL_AS(VECTOR_LIST, pwritev, LONG, DOES(WRITES_TO("fd")), { "fd", FD },
	   { "vec", IOVEC_IN("vlen") }, VECTOR_LENGTH, POSITION);
SYSCALL_AS(VECTOR_LIST, preadv2, LONG, DOES(READS_FROM("fd")), { "fd", FD },
	   { "vec", IOVEC_OUT("vlen", "ret") }, VECTOR_LENGTH, POSITION,
	   { "flags", FLAGS(read_write_flags) });
SYSCALL_AS(VECTOR_LIST, pwritev2, LONG, DOES(WRITES_TO("fd")), { "fd", FD },
	   { "vec", IOVEC_IN("vlen") }, VECTOR_LENGTH, POSITION,
	   { "flags", FLAGS(read_write_flags) });

static void write_progress(struct strace_writer *writer, const struct value *offset)
{
	const struct value *after = value_member(offset, "out");

	if (offset->kind != VALUE_CHANGE) {
		strace_plain(writer, offset);
		return;
	}
	strace_template(writer, value_first(offset), "$:u");
	strace_split_here(writer);
	if (after && !(offset->marks & MARK_UNCHANGED))
		strace_template(writer, after, " => $:u");
}

#define PROGRESS(offset) WRITTEN_BY(write_progress, UPDATED(offset))

SYSCALL(sendfile, LONG, CLASS_NET | DOES(READS_FROM("in_fd"), WRITES_TO("out_fd")),
	{ "out_fd", FD }, { "in_fd", FD }, { "offset", PROGRESS(LONG) }, { "count", SIZE });
SYSCALL(sendfile64, LONG, CLASS_NET | DOES(READS_FROM("in_fd"), WRITES_TO("out_fd")),
	{ "out_fd", FD }, { "in_fd", FD }, { "offset", PROGRESS(S64) }, { "count", SIZE });

/* clang-format off */
#define BETWEEN_FILES(offset) \
	{ "fd_in", FD }, { "off_in", IN_STRACE(offset, IN(S64)) }, { "fd_out", FD }, \
	{ "off_out", IN_STRACE(offset, IN(S64)) }, { "len", SIZE }
/* clang-format on */

SYSCALL(splice, LONG, DOES(READS_FROM("fd_in"), WRITES_TO("fd_out")), BETWEEN_FILES(UPDATED(S64)),
	{ "flags", FLAGS(splice_flags) });
SYSCALL(copy_file_range, LONG, DOES(READS_FROM("fd_in"), WRITES_TO("fd_out")),
	BETWEEN_FILES(INOUT(CHANGED_IF("ret", S64))), { "flags", IN_STRACE(HEX(4), UINT) });
SYSCALL_AS("fd_in:$fdin, fd_out:$fdout, *", tee, LONG, 0, { "fdin", FD }, { "fdout", FD },
	   { "len", SIZE }, { "flags", FLAGS(splice_flags) });
/* The pipe's end decides which way the data goes. Either way, the buffers hold it afterwards. */
SYSCALL_AS("fd, iov:$uiov, *", vmsplice, LONG, 0, { "fd", FD },
	   { "uiov", IN_STRACE(IOVEC_OUT("nr_segs", "ret"), IOVEC_IN("nr_segs")) },
	   { "nr_segs", IN_STRACE(UINT, ULONG) }, { "flags", FLAGS(splice_flags) });
