/* What each operation of an io_uring takes from its submission entry. */
#include "clocks/times.h"
#include "io/io.h"
#include "io/waits.h"
#include "names.h"
#include "operation_rows.h"

enum {
	IOPRIO = SQE_FIELD(2, 2),
	FILE_FD = SQE_FIELD(4, 4),
	OFF = SQE_FIELD(8, 8),
	COMMAND = SQE_FIELD(8, 4),
	ADDR = SQE_FIELD(16, 8),
	LEN = SQE_FIELD(24, 4),
	OP_FLAGS = SQE_FIELD(28, 4),
	GROUP = SQE_FIELD(40, 2),
	INDEX = SQE_FIELD(44, 4),
	ADDR_LEN = SQE_FIELD(44, 2),
	ADDR3 = SQE_FIELD(48, 8),
};

/* clang-format off */

#define OWN(returns, nature, ...) \
	(&(const struct row){ .result = returns, .classes = nature, .has_wide_registers = true, \
			      .args = { __VA_ARGS__ } })
#define FROM(...) .sources = { __VA_ARGS__ }
#define OPERATION(title, ...) { .name = OPERATION_PREFIX #title, __VA_ARGS__ }
#define LIKE(title, call, ...) OPERATION(title, .like = #call, __VA_ARGS__)

#define AT_OFFSET { "offset", S64 }, { "flags", IF_EQUAL("flags", 0, IGNORED, FLAGS(read_write_flags)) }
#define TRANSFER FROM(FILE_FD, ADDR, LEN, OFF, OP_FLAGS)
#define TO_ADDRESS FROM(FILE_FD, ADDR, LEN, OP_FLAGS, OFF, ADDR_LEN)
#define MESSAGE FROM(FILE_FD, ADDR, OP_FLAGS)
#define TWO_PATHS FROM(FILE_FD, ADDR, LEN, OFF, OP_FLAGS)
#define USER_DATA { "target", HEX(8) }

static const struct names sync_flags = NAMES(NAME_SPELLED("IORING_FSYNC_DATASYNC", "DATASYNC", 1));

#define READING OWN(LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "buf", BYTES_RETURNED("len") }, \
		    { "len", UINT }, AT_OFFSET)
#define WRITING OWN(LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "buf", IN(BYTES(.of = "len")) }, \
		    { "len", UINT }, AT_OFFSET)
#define SCATTERING OWN(LONG, DOES(READS_FROM("fd")), { "fd", FD }, \
		       { "vec", IOVEC_OUT("vlen", "ret") }, { "vlen", UINT }, AT_OFFSET)
#define GATHERING OWN(LONG, DOES(WRITES_TO("fd")), { "fd", FD }, { "vec", IOVEC_IN("vlen") }, \
		      { "vlen", UINT }, AT_OFFSET)
#define TIMING OWN(INT, 0, { "ts", IN(&timespec64_type) }, { "count", U64 }, { "flags", HEX(4) }), \
	FROM(ADDR, OFF, OP_FLAGS)
#define CANCELLING OWN(INT, 0, USER_DATA, { "flags", HEX(4) }), FROM(ADDR, OP_FLAGS)
#define COMMANDING OWN(INT, 0, { "fd", FD }, { "cmd_op", HEX(4) }), FROM(FILE_FD, COMMAND)

/* In the order of their opcodes. */
static const struct operation_row operations[] = {
	OPERATION(nop, .row = OWN(INT, 0, NO_ARGUMENTS)),
	OPERATION(readv, .row = SCATTERING, TRANSFER),
	OPERATION(writev, .row = GATHERING, TRANSFER),
	OPERATION(fsync, .row = OWN(INT, 0, { "fd", FD }, { "flags", FLAGS(sync_flags) }),
		  FROM(FILE_FD, OP_FLAGS)),
	OPERATION(read_fixed, .row = READING, TRANSFER),
	OPERATION(write_fixed, .row = WRITING, TRANSFER),
	OPERATION(poll_add, .row = OWN(FLAGS(poll_events), 0, { "fd", FD }, { "events", FLAGS(poll_events) }),
		  FROM(FILE_FD, OP_FLAGS), .traits = SHOOTS_BY_LENGTH),
	OPERATION(poll_remove, .row = OWN(INT, 0, USER_DATA, { "flags", HEX(4) }), FROM(ADDR, LEN)),
	OPERATION(sync_file_range, .row = OWN(INT, 0, { "fd", FD }, { "offset", S64 }, { "nbytes", UINT },
					      { "flags", HEX(4) }), FROM(FILE_FD, OFF, LEN, OP_FLAGS)),
	LIKE(sendmsg, sendmsg, MESSAGE),
	LIKE(recvmsg, recvmsg, MESSAGE, .traits = SHOOTS_AS_RECEIVE),
	OPERATION(timeout, .row = TIMING, .traits = SHOOTS_AS_TIMEOUT),
	OPERATION(timeout_remove, .row = CANCELLING),
	LIKE(accept, accept4, FROM(FILE_FD, ADDR, OFF, OP_FLAGS), .traits = SHOOTS_AS_ACCEPT | MAY_BE_DIRECT),
	OPERATION(async_cancel, .row = CANCELLING),
	OPERATION(link_timeout, .row = TIMING),
	LIKE(connect, connect, FROM(FILE_FD, ADDR, OFF)),
	LIKE(fallocate, fallocate, FROM(FILE_FD, LEN, OFF, ADDR)),
	LIKE(openat, openat, FROM(FILE_FD, ADDR, OP_FLAGS, LEN), .traits = MAY_BE_DIRECT),
	LIKE(close, close, FROM(FILE_FD, INDEX), .traits = MAY_BE_DIRECT,
	     .direct_row = OWN(INT, 0, { "fd", IGNORED }, { "file_index", UINT })),
	OPERATION(files_update, .row = OWN(INT, 0, { "fds", IN(ARRAY(FD, .of = "nr")) }, { "nr", UINT },
					   { "offset", INT }), FROM(ADDR, LEN, OFF)),
	LIKE(statx, statx, FROM(FILE_FD, ADDR, OP_FLAGS, LEN, OFF)),
	OPERATION(read, .row = READING, TRANSFER, .traits = FILLS_AS_READ),
	OPERATION(write, .row = WRITING, TRANSFER),
	OPERATION(fadvise, .row = OWN(INT, 0, { "fd", FD }, { "offset", S64 }, { "len", UINT },
				      { "advice", INT }), FROM(FILE_FD, OFF, LEN, OP_FLAGS)),
	LIKE(madvise, madvise, FROM(ADDR, LEN, OP_FLAGS)),
	LIKE(send, sendto, TO_ADDRESS),
	LIKE(recv, recvfrom, FROM(FILE_FD, ADDR, LEN, OP_FLAGS), .traits = SHOOTS_AS_RECEIVE | FILLS_AS_RECEIVE),
	LIKE(openat2, openat2, FROM(FILE_FD, ADDR, OFF, LEN), .traits = MAY_BE_DIRECT),
	LIKE(epoll_ctl, epoll_ctl, FROM(FILE_FD, LEN, OFF, ADDR)),
	OPERATION(splice, .row = OWN(LONG, DOES(READS_FROM("fd_in"), WRITES_TO("fd_out")), { "fd_out", FD },
				     { "off_out", S64 }, { "fd_in", IF_ANY("flags", 1U << 31, UINT, FD) },
				     { "off_in", S64 }, { "len", UINT }, { "flags", FLAGS(splice_flags) }),
		  FROM(FILE_FD, OFF, INDEX, ADDR, LEN, OP_FLAGS)),
	OPERATION(provide_buffers, .row = OWN(INT, 0, { "addr", ADDRESS }, { "len", UINT }, { "nr", INT },
					      { "bgid", UINT }, { "bid", UINT }), FROM(ADDR, LEN, FILE_FD, GROUP, OFF)),
	OPERATION(remove_buffers, .row = OWN(INT, 0, { "nr", INT }, { "bgid", UINT }), FROM(FILE_FD, GROUP)),
	OPERATION(tee, .row = OWN(LONG, 0, { "fd_out", FD }, { "fd_in", IF_ANY("flags", 1U << 31, UINT, FD) },
				  { "len", UINT }, { "flags", FLAGS(splice_flags) }),
		  FROM(FILE_FD, INDEX, LEN, OP_FLAGS)),
	LIKE(shutdown, shutdown, FROM(FILE_FD, LEN)),
	LIKE(renameat, renameat2, TWO_PATHS),
	LIKE(unlinkat, unlinkat, FROM(FILE_FD, ADDR, OP_FLAGS)),
	LIKE(mkdirat, mkdirat, FROM(FILE_FD, ADDR, LEN)),
	LIKE(symlinkat, symlinkat, FROM(ADDR, FILE_FD, OFF)),
	LIKE(linkat, linkat, TWO_PATHS),
	OPERATION(msg_ring, .row = OWN(INT, 0, { "fd", FD }, { "cmd", U64 }, { "len", UINT }, { "data", HEX(8) },
				       { "flags", HEX(4) }), FROM(FILE_FD, ADDR, LEN, OFF, OP_FLAGS)),
	LIKE(fsetxattr, fsetxattr, FROM(FILE_FD, ADDR, OFF, LEN, OP_FLAGS)),
	LIKE(setxattr, setxattr, FROM(ADDR3, ADDR, OFF, LEN, OP_FLAGS)),
	LIKE(fgetxattr, fgetxattr, FROM(FILE_FD, ADDR, OFF, LEN)),
	LIKE(getxattr, getxattr, FROM(ADDR3, ADDR, OFF, LEN)),
	LIKE(socket, socket, FROM(FILE_FD, OFF, LEN), .traits = MAY_BE_DIRECT),
	OPERATION(uring_cmd, .row = COMMANDING),
	LIKE(send_zc, sendto, TO_ADDRESS),
	LIKE(sendmsg_zc, sendmsg, MESSAGE),
	OPERATION(read_multishot, .row = READING, TRANSFER, .traits = SHOOTS_ALWAYS | FILLS_AS_READ),
	LIKE(waitid, waitid, FROM(LEN, FILE_FD, OFF, INDEX)),
	LIKE(futex_wait, futex_wait, FROM(ADDR, OFF, ADDR3, FILE_FD)),
	LIKE(futex_wake, futex_wake, FROM(ADDR, ADDR3, OFF, FILE_FD)),
	LIKE(futex_waitv, futex_waitv, FROM(ADDR, LEN)),
	OPERATION(fixed_fd_install, .row = OWN(FD, 0, { "fd", FD }, { "flags", HEX(4) }), FROM(FILE_FD, OP_FLAGS)),
	OPERATION(ftruncate, .row = OWN(INT, DOES(EFFECT(TRUNCATES, .fd = "fd")), { "fd", FD }, { "length", S64 }),
		  FROM(FILE_FD, OFF)),
	LIKE(bind, bind, FROM(FILE_FD, ADDR, OFF)),
	LIKE(listen, listen, FROM(FILE_FD, LEN)),
	OPERATION(recv_zc, .row = OWN(LONG, DOES(READS_FROM("fd")), { "fd", FD }, { "len", UINT }),
		  FROM(FILE_FD, LEN), .traits = SHOOTS_AS_RECEIVE),
	LIKE(epoll_wait, epoll_pwait2, FROM(FILE_FD, ADDR, LEN)),
	OPERATION(readv_fixed, .row = SCATTERING, TRANSFER),
	OPERATION(writev_fixed, .row = GATHERING, TRANSFER),
	LIKE(pipe, pipe2, FROM(ADDR, OP_FLAGS), .traits = MAY_BE_DIRECT),
	OPERATION(nop128, .row = OWN(INT, 0, NO_ARGUMENTS)),
	OPERATION(uring_cmd128, .row = COMMANDING),
};

static const struct operation_row unknown = {
	.row = OWN(INT, 0, { "fd", INT }, { "off", HEX(8) }, { "addr", HEX(8) }, { "len", UINT },
		   { "op_flags", HEX(4) }, { "ioprio", HEX(4) }),
	FROM(FILE_FD, OFF, ADDR, LEN, OP_FLAGS, IOPRIO),
};

static const struct operation_row completion = OPERATION(completion, .row = OWN(INT, 0, NO_ARGUMENTS));

/* clang-format on */

const struct operation_row *operation_by_opcode(u32 opcode)
{
	if (opcode < ARRAY_SIZE(operations))
		return &operations[opcode];
	return opcode == OPCODE_UNKNOWN ? &completion : &unknown;
}

const struct row *operation_row_on(const struct operation_row *operation, enum abi abi,
				   struct row *room)
{
	const struct row *borrowed =
		operation->like ? catalog_by_name(operation->like)->rows[abi] : NULL;

	if (!borrowed)
		return operation->row ?: completion.row;
	if (abi_word_size(abi) == sizeof(u64))
		return borrowed;
	*room = *borrowed;
	room->has_wide_registers = true;
	return room;
}
