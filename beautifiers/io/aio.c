/* The older interface for asynchronous I/O. */
#include "clocks/times.h"
#include "common/reserved.h"
#include "common/spellings.h"
#include "io/io.h"
#include "io/waits.h"
#include "memory/memory.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/aio_abi.h */
#include "constants/aio.h"

#define CONTEXT IN_STRACE(HEX(WORD), ADDRESS)

static const struct names request_flags = NAMES(NAME(IOCB_FLAG_, RESFD), NAME(IOCB_FLAG_, IOPRIO));
/* Each gives the type of aio_buf. A read fills its buffer only after the call. */
static const struct names operations = {
	.unknown = "IOCB_CMD_???",
	NAME_ENTRIES(NAME(IOCB_CMD_, PREAD), NAME(IOCB_CMD_, FSYNC), NAME(IOCB_CMD_, FDSYNC),
		     NAME(IOCB_CMD_, NOOP),
		     NAME_WITH(IOCB_CMD_, PWRITE, IN64(BYTES(.of = "aio_nbytes"))),
		     NAME_WITH(IOCB_CMD_, POLL, IN_STRACE(HEX(8), FLAGS_OF_WIDTH(8, poll_events))),
		     NAME_WITH(IOCB_CMD_, PREADV, IN64(RANGES("aio_nbytes"))),
		     NAME_WITH(IOCB_CMD_, PWRITEV,
			       IN64(ARRAY(&iovec_read_by_kernel, .of = "aio_nbytes"))),
		     NAME_PREFIXED("IOCB_CMD_", "PREADX", 0, NULL, 4))
};

#define COMMON_MEMBERS "aio_data, ?aio_key, ?aio_rw_flags, aio_lio_opcode, ?aio_reqprio, aio_fildes"
#define LAST_MEMBERS ", ?aio_flags, aio_resfd"

static const char *members_used_by(const struct value *opcode)
{
	switch (opcode ? opcode->number : K_IOCB_CMD_NOOP) {
	case K_IOCB_CMD_PREAD:
	case K_IOCB_CMD_PWRITE:
		return COMMON_MEMBERS ", aio_buf, aio_nbytes, aio_offset" LAST_MEMBERS;
	case K_IOCB_CMD_PREADV:
	case K_IOCB_CMD_PWRITEV:
		return COMMON_MEMBERS ", aio_buf, aio_offset" LAST_MEMBERS;
	case K_IOCB_CMD_POLL:
		return COMMON_MEMBERS ", aio_buf" LAST_MEMBERS;
	default:
		return COMMON_MEMBERS;
	}
}

static void write_submitted(struct strace_writer *writer, const struct value *request)
{
	if (request->kind != VALUE_STRUCT) {
		strace_plain(writer, request);
		return;
	}
	strace_text(writer, "{");
	strace_members(writer, request, members_used_by(value_member(request, "aio_lio_opcode")));
	strace_text(writer, "}");
}

#define UNUSED_FD IN_STRACE(HIDDEN(INT), IF_EQUAL("aio_resfd", 0, HIDDEN(INT), HEX(4)))

static const struct type iocb =
	KERNEL_STRUCT_AS("iocb", COMMON_MEMBERS, { "aio_data", HEX(8) }, { "aio_key", UINT },
			 { "aio_rw_flags", FLAGS(read_write_flags) },
			 { "aio_lio_opcode", IN_DECIMAL(ENUM_OF_WIDTH(2, operations)) },
			 { "aio_reqprio", SIGNED(2) }, { "aio_fildes", FD },
			 { "aio_buf", SWITCH("aio_lio_opcode", operations, ADDRESS_OF_WIDTH(8)) },
			 { "aio_nbytes", U64 }, { "aio_offset", S64 }, RESERVED("aio_reserved2", 8),
			 { "aio_flags", FLAGS(request_flags) },
			 { "aio_resfd", IF_ANY("aio_flags", K_IOCB_FLAG_RESFD, FD, UNUSED_FD) });
static const struct type event =
	KERNEL_STRUCT("io_event", { "data", HEX(8) }, { "obj", ADDRESS_OF_WIDTH(8) },
		      { "res", S64 }, { "res2", S64 });
static const struct type signal_mask = KERNEL_STRUCT(
	"__aio_sigset", { "sigmask", SIGNAL_MASK_OF("sigsetsize") }, { "sigsetsize", SIZE });

#define GET_EVENTS(time) \
	{ "ctx_id", CONTEXT }, { "min_nr", LONG }, { "nr", LONG }, \
		{ "events", OUT(ARRAY(&event, .of = "ret")) }, \
	{ \
		"timeout", IN(time) \
	}

SYSCALL_AS("nr_events, ctx_idp:$ctxp", io_setup, INT, CLASS_MEMORY, { "nr_events", UINT },
	   { "ctxp", OUT(HEX(WORD)) });
SYSCALL_AS("ctx_id:$ctx", io_destroy, INT, CLASS_MEMORY, { "ctx", CONTEXT });
/* Its completion does not tell the file, so the bytes are those that were asked for. */
#define REQUESTS(what, opcode, bytes) \
	EFFECT(what, .batch = "iocbpp", .fd = "aio_fildes", .other = bytes, \
	       WHEN(IS("aio_lio_opcode", K_IOCB_CMD_##opcode)))

SYSCALL(io_submit, LONG,
	DOES(REQUESTS(READS, PREAD, "aio_nbytes"), REQUESTS(WRITES, PWRITE, "aio_nbytes"),
	     REQUESTS(READS, PREADV, "aio_buf"), REQUESTS(WRITES, PWRITEV, "aio_buf")),
	{ "ctx_id", CONTEXT }, { "nr", LONG },
	{ "iocbpp", IN(ARRAY(IN(WRITTEN_BY(write_submitted, &iocb)), .of = "nr")) });
/* The kernel no longer writes `result`. */
SYSCALL(io_cancel, INT, 0, { "ctx_id", CONTEXT }, { "iocb", IN(&iocb) }, { "result", ADDRESS });
SYSCALL(io_getevents, LONG, 0, GET_EVENTS(&timespec_type));
SYSCALL_AS("*, sig:$usig", io_pgetevents, LONG, 0, GET_EVENTS(&timespec_type),
	   { "usig", IN(&signal_mask) });
SYSCALL_AS("*, sig:$usig", io_pgetevents_time64, LONG, 0, GET_EVENTS(&timespec64_type),
	   { "usig", IN(&signal_mask) });
