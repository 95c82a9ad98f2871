/* Setting up and entering an io_uring. Its requests pass through shared memory, unseen. */
#include "io/io_uring.h"

#include "clocks/times.h"
#include "common/reserved.h"
#include "io/waits.h"
#include "planner.h"
#include "row.h"
#include "signals/signals.h"

/* Constants from: linux/io_uring.h */
#include "constants/io_uring.h"

/* Where io_uring_setup has its flags. */
#define PARAMS_REGISTER 1
#define FLAGS_OFFSET 8
#define ADDRESS64 ADDRESS_OF_WIDTH(8)

const struct names ring_setup_flags = NAMES(
	NAME(IORING_SETUP_, IOPOLL), NAME(IORING_SETUP_, SQPOLL), NAME(IORING_SETUP_, SQ_AFF),
	NAME(IORING_SETUP_, CQSIZE), NAME(IORING_SETUP_, CLAMP), NAME(IORING_SETUP_, ATTACH_WQ),
	NAME(IORING_SETUP_, R_DISABLED), NAME(IORING_SETUP_, SUBMIT_ALL),
	NAME(IORING_SETUP_, COOP_TASKRUN), NAME(IORING_SETUP_, TASKRUN_FLAG),
	NAME(IORING_SETUP_, SQE128), NAME(IORING_SETUP_, CQE32), NAME(IORING_SETUP_, SINGLE_ISSUER),
	NAME(IORING_SETUP_, DEFER_TASKRUN), NAME(IORING_SETUP_, NO_MMAP),
	NAME(IORING_SETUP_, REGISTERED_FD_ONLY), NAME(IORING_SETUP_, NO_SQARRAY),
	NAME(IORING_SETUP_, HYBRID_IOPOLL), NAME(IORING_SETUP_, CQE_MIXED),
	NAME(IORING_SETUP_, SQE_MIXED), NAME(IORING_SETUP_, SQ_REWIND));
const struct names ring_features =
	NAMES(NAME(IORING_FEAT_, SINGLE_MMAP), NAME(IORING_FEAT_, NODROP),
	      NAME(IORING_FEAT_, SUBMIT_STABLE), NAME(IORING_FEAT_, RW_CUR_POS),
	      NAME(IORING_FEAT_, CUR_PERSONALITY), NAME(IORING_FEAT_, FAST_POLL),
	      NAME(IORING_FEAT_, POLL_32BITS), NAME(IORING_FEAT_, SQPOLL_NONFIXED),
	      NAME(IORING_FEAT_, EXT_ARG), NAME(IORING_FEAT_, NATIVE_WORKERS),
	      NAME(IORING_FEAT_, RSRC_TAGS), NAME(IORING_FEAT_, CQE_SKIP),
	      NAME(IORING_FEAT_, LINKED_FILE), NAME(IORING_FEAT_, REG_REG_RING),
	      NAME(IORING_FEAT_, RECVSEND_BUNDLE), NAME(IORING_FEAT_, MIN_TIMEOUT),
	      NAME(IORING_FEAT_, RW_ATTR), NAME(IORING_FEAT_, NO_IOWAIT));
const struct names ring_enter_flags =
	NAMES(NAME(IORING_ENTER_, GETEVENTS), NAME(IORING_ENTER_, SQ_WAKEUP),
	      NAME(IORING_ENTER_, SQ_WAIT), NAME(IORING_ENTER_, EXT_ARG),
	      NAME(IORING_ENTER_, REGISTERED_RING), NAME(IORING_ENTER_, ABS_TIMER),
	      NAME(IORING_ENTER_, EXT_ARG_REG), NAME(IORING_ENTER_, NO_IOWAIT));
const struct names ring_operations = {
	.unknown = "IORING_OP_???",
	NAME_ENTRIES(
		NAME(IORING_OP_, NOP), NAME(IORING_OP_, READV), NAME(IORING_OP_, WRITEV),
		NAME(IORING_OP_, FSYNC), NAME(IORING_OP_, READ_FIXED),
		NAME(IORING_OP_, WRITE_FIXED), NAME(IORING_OP_, POLL_ADD),
		NAME(IORING_OP_, POLL_REMOVE), NAME(IORING_OP_, SYNC_FILE_RANGE),
		NAME(IORING_OP_, SENDMSG), NAME(IORING_OP_, RECVMSG), NAME(IORING_OP_, TIMEOUT),
		NAME(IORING_OP_, TIMEOUT_REMOVE), NAME(IORING_OP_, ACCEPT),
		NAME(IORING_OP_, ASYNC_CANCEL), NAME(IORING_OP_, LINK_TIMEOUT),
		NAME(IORING_OP_, CONNECT), NAME(IORING_OP_, FALLOCATE), NAME(IORING_OP_, OPENAT),
		NAME(IORING_OP_, CLOSE), NAME(IORING_OP_, FILES_UPDATE), NAME(IORING_OP_, STATX),
		NAME(IORING_OP_, READ), NAME(IORING_OP_, WRITE), NAME(IORING_OP_, FADVISE),
		NAME(IORING_OP_, MADVISE), NAME(IORING_OP_, SEND), NAME(IORING_OP_, RECV),
		NAME(IORING_OP_, OPENAT2), NAME(IORING_OP_, EPOLL_CTL), NAME(IORING_OP_, SPLICE),
		NAME(IORING_OP_, PROVIDE_BUFFERS), NAME(IORING_OP_, REMOVE_BUFFERS),
		NAME(IORING_OP_, TEE), NAME(IORING_OP_, SHUTDOWN), NAME(IORING_OP_, RENAMEAT),
		NAME(IORING_OP_, UNLINKAT), NAME(IORING_OP_, MKDIRAT), NAME(IORING_OP_, SYMLINKAT),
		NAME(IORING_OP_, LINKAT), NAME(IORING_OP_, MSG_RING), NAME(IORING_OP_, FSETXATTR),
		NAME(IORING_OP_, SETXATTR), NAME(IORING_OP_, FGETXATTR), NAME(IORING_OP_, GETXATTR),
		NAME(IORING_OP_, SOCKET), NAME(IORING_OP_, URING_CMD), NAME(IORING_OP_, SEND_ZC),
		NAME(IORING_OP_, SENDMSG_ZC), NAME(IORING_OP_, READ_MULTISHOT),
		NAME(IORING_OP_, WAITID), NAME(IORING_OP_, FUTEX_WAIT),
		NAME(IORING_OP_, FUTEX_WAKE), NAME(IORING_OP_, FUTEX_WAITV),
		NAME(IORING_OP_, FIXED_FD_INSTALL), NAME(IORING_OP_, FTRUNCATE),
		NAME(IORING_OP_, BIND), NAME(IORING_OP_, LISTEN), NAME(IORING_OP_, RECV_ZC),
		NAME(IORING_OP_, EPOLL_WAIT), NAME(IORING_OP_, READV_FIXED),
		NAME(IORING_OP_, WRITEV_FIXED), NAME(IORING_OP_, PIPE), NAME(IORING_OP_, NOP128),
		NAME(IORING_OP_, URING_CMD128))
};
const struct names ring_request_flags =
	NAMES(NAME(IOSQE_, FIXED_FILE), NAME(IOSQE_, IO_DRAIN), NAME(IOSQE_, IO_LINK),
	      NAME(IOSQE_, IO_HARDLINK), NAME(IOSQE_, ASYNC), NAME(IOSQE_, BUFFER_SELECT),
	      NAME(IOSQE_, CQE_SKIP_SUCCESS));

static const struct type sq_offsets = KERNEL_STRUCT(
	"io_sqring_offsets", { "head", UINT }, { "tail", UINT }, { "ring_mask", UINT },
	{ "ring_entries", UINT }, { "flags", UINT }, { "dropped", UINT }, { "array", UINT },
	PADDING(4), { "user_addr", IN_STRACE(ADDRESS64, HEX(8)) });
static const struct type cq_offsets = KERNEL_STRUCT(
	"io_cqring_offsets", { "head", UINT }, { "tail", UINT }, { "ring_mask", UINT },
	{ "ring_entries", UINT }, { "overflow", UINT }, { "cqes", UINT }, { "flags", UINT },
	PADDING(4), { "user_addr", IN_STRACE(ADDRESS64, HEX(8)) });
const struct type ring_parameters = KERNEL_STRUCT_AS(
	"io_uring_params",
	"flags, sq_thread_cpu:x, sq_thread_idle, wq_fd, resv, sq_entries=$sq_entries.out, "
	"cq_entries=$cq_entries.out, features, sq_off, cq_off",
	{ "sq_entries", CHANGED(UINT) }, { "cq_entries", CHANGED(UINT) },
	{ "flags", FLAGS(ring_setup_flags) }, { "sq_thread_cpu", UINT }, { "sq_thread_idle", UINT },
	{ "features", AFTER(FLAGS(ring_features)) },
	{ "wq_fd", IF_ANY("flags", K_IORING_SETUP_ATTACH_WQ, FD, HIDDEN(INT)) },
	RESERVED_ARRAY("resv", 4, 3), { "sq_off", AFTER(&sq_offsets) },
	{ "cq_off", AFTER(&cq_offsets) });

static const struct type wait_arguments = KERNEL_STRUCT(
	"io_uring_getevents_arg", { "sigmask", IN64(&sigset_type) }, { "sigmask_sz", UINT },
	{ "min_wait_usec", UINT }, { "ts", IN64(&timespec64_type) });

#define WAIT_ARGUMENT \
	IF_ANY("flags", K_IORING_ENTER_EXT_ARG, \
	       IF_ANY("flags", K_IORING_ENTER_EXT_ARG_REG, IN_STRACE(ULONG, ADDRESS), \
		      IN(&wait_arguments)), \
	       SIGNAL_MASK_OF("argsz"))

/* With REGISTERED_FD_ONLY the result is an index, which must not be named as an fd. */
static void plan_ring(struct planner *planner, const struct type *type, struct location location)
{
	struct location flags = { .reg = PARAMS_REGISTER,
				  .in_memory = true,
				  .offset = FLAGS_OFFSET };
	u8 bits = plan_load(planner, flags, sizeof(u32));
	u32 is_index;

	plan_step(planner, (struct step){ .op = OP_BITS,
					  .to = bits,
					  .a = bits,
					  .y = K_IORING_SETUP_REGISTERED_FD_ONLY });
	is_index = plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL,
						     .a = bits,
						     .y = K_IORING_SETUP_REGISTERED_FD_ONLY });
	plan_type(planner, type->target, location);
	plan_land(planner, is_index);
}

static void decode_ring(struct decoder *decoder, const struct type *type, const struct place *place)
{
	decode_type(decoder, type->target, place);
}

#define RING \
	TYPE(.kind = TYPE_CUSTOM, .noun = "fd", .target = FD, .decode = decode_ring, \
	     .plan = plan_ring)

SYSCALL(io_uring_setup, RING, CLASS_DESC | DOES(CLOEXEC_ALWAYS), { "entries", UINT },
	{ "params", INOUT(&ring_parameters) });
SYSCALL(io_uring_enter, INT, CLASS_DESC | CLASS_SIGNAL,
	{ "fd", IF_ANY("flags", K_IORING_ENTER_REGISTERED_RING, INT, FD) }, { "to_submit", UINT },
	{ "min_complete", UINT }, { "flags", FLAGS(ring_enter_flags) }, { "argp", WAIT_ARGUMENT },
	{ "argsz", SIZE });
