#include <fcntl.h>
#include <linux/aio_abi.h>
#include <linux/io_uring.h>
#include <signal.h>
#include <stdint.h>
#include <sys/uio.h>

#include "expect.h"

enum {
	SETUP_NO_MMAP = 1 << 14,
	SETUP_REGISTERED_FD_ONLY = 1 << 15,
	ENTER_EXT_ARG = 8,
	ENTER_REGISTERED_RING = 16
};

static uint64_t blocked = 1 << (SIGINT - 1);

static void aio(int fd)
{
	struct iocb request = { .aio_data = 0xabc,
				.aio_lio_opcode = IOCB_CMD_PWRITE,
				.aio_fildes = fd,
				.aio_buf = (uintptr_t) "data",
				.aio_nbytes = 4,
				.aio_offset = 2 };
	struct io_event events[2];
	aio_context_t context = 0;

	if (CALL(io_setup, 2, &context))
		return;
	expect("io_setup(nr_events: 2, ctxp: %#lx) = 0", context);
	CALL(io_submit, context, 1, &(struct iocb *){ &request });
	expect("io_submit(ctx_id: %#lx, nr: 1, iocbpp: [{ aio_data: 0xabc, aio_key: 0, aio_rw_flags: 0, aio_lio_opcode: PWRITE, aio_reqprio: 0, aio_fildes: %d<<*>/file>, aio_buf: \"data\", aio_nbytes: 4, aio_offset: 2, aio_flags: 0 }]) = 1",
	       context, fd);
	CALL(io_getevents, context, 1, 2, events, NULL);
	expect("io_getevents(ctx_id: %#lx, min_nr: 1, nr: 2, events: [{ data: 0xabc, obj: %p, res: 4, res2: 0 }], timeout: NULL) = 1",
	       context, &request);
	CALL(io_pgetevents, context, 0, 2, events, ((long[]){ 0, 1 }),
	     ((long[]){ (long)&blocked, 8 }));
	expect("io_pgetevents(<*> events: [], timeout: { tv_sec: 0, tv_nsec: 1 }, usig: { sigmask: [INT], sigsetsize: 8 }) = 0");
#ifdef __NR_io_pgetevents_time64
	CALL(io_pgetevents_time64, context, 0, 2, events, ((long long[]){ 0, 1 }), NULL);
	expect("io_pgetevents_time64(<*> timeout: { tv_sec: 0, tv_nsec: 1 }, usig: NULL) = 0");
#endif
	CALL(io_cancel, 1, &request, 2);
	expect("io_cancel(ctx_id: 0x1, iocb: { aio_data: 0xabc, <*> }, result: 0x2) = %s",
	       result());
	CALL(io_destroy, context);
	expect("io_destroy(ctx: %#lx) = 0", context);
}

static void registered_ring(void)
{
	static char rings[2][1 << 16] __attribute__((aligned(1 << 16)));
	/* Older headers call the last member of the offsets reserved. */
	union {
		struct io_uring_params parameters;
		uint64_t words[15];
	} setup = { .parameters.flags = SETUP_NO_MMAP | SETUP_REGISTERED_FD_ONLY };

	setup.words[9] = (uintptr_t)rings[0];
	setup.words[14] = (uintptr_t)rings[1];
	if (CALL(io_uring_setup, 1, &setup) < 0)
		return;
	expect("io_uring_setup(<*> flags: NO_MMAP|REGISTERED_FD_ONLY, <*>) = 0");
	CALL(io_uring_enter, 0, 0, 0, ENTER_REGISTERED_RING, NULL, 0);
	expect("io_uring_enter(fd: 0, to_submit: 0, min_complete: 0, flags: REGISTERED_RING, argp: NULL, argsz: 0) = 0");
}

static void io_uring(int fd)
{
	struct io_uring_params parameters = { .flags = IORING_SETUP_CLAMP };
	uint64_t wait[] = { (uintptr_t)&blocked, 8, (uintptr_t)(int64_t[]){ 1, 2 } },
		 probe[4] = { 0 };
	long ring;

	CALL(io_uring_setup, 0, &parameters);
	expect("io_uring_setup(entries: 0, params: { sq_entries: 0, cq_entries: 0, flags: CLAMP, sq_thread_cpu: 0, sq_thread_idle: 0 }) = %s",
	       result());
	CALL(io_uring_enter, -1, 1, 2, IORING_ENTER_GETEVENTS, &blocked, 8);
	expect("io_uring_enter(fd: -1, to_submit: 1, min_complete: 2, flags: GETEVENTS, argp: [INT], argsz: 8) = %s",
	       result());
	CALL(io_uring_enter, -1, 0, 0, ENTER_EXT_ARG, wait, 24);
	expect("io_uring_enter(<*> flags: EXT_ARG, argp: { sigmask: [INT], sigmask_sz: 8, min_wait_usec: 0, ts: { tv_sec: 1, tv_nsec: 2 } }, argsz: 24) = %s",
	       result());
	CALL(io_uring_register, 1, 1u << 31 | IORING_REGISTER_BUFFERS,
	     (&(struct iovec){ (void *)1, 2 }), 1);
	expect("io_uring_register(fd: 1, opcode: REGISTER_BUFFERS|USE_REGISTERED_RING, arg: [{ iov_base: 0x1, iov_len: 2 }], nr_args: 1) = %s",
	       result());
	ring = CALL(io_uring_setup, 3, &parameters);
	if (ring < 0)
		return;
	expect("io_uring_setup(entries: 3, params: { sq_entries: 0 => 4, cq_entries: 0 => 8, <*> features: SINGLE_MMAP|<*> cqes: %u, <*>) = %ld<<*>io_uring<*>>",
	       parameters.cq_off.cqes, ring);
	CALL(io_uring_register, ring, IORING_REGISTER_FILES, ((int[]){ fd, -1 }), 2);
	expect("io_uring_register(<*> opcode: REGISTER_FILES, arg: [%d<<*>/file>, -1], nr_args: 2) = 0",
	       fd);
	CALL(io_uring_register, ring, IORING_REGISTER_PROBE, probe, 2);
	expect("io_uring_register(<*> ops_len: 2, ops: [{ op: NOP, flags: SUPPORTED }, { op: READV, flags: SUPPORTED }] }, nr_args: 2) = 0");
	registered_ring();
}

static void newer_registrations(void)
{
	enum { ZCRX_IFQ = 32, QUERY = 35, ZCRX_CTRL, BPF_FILTER };
	uint32_t answer[12] = { 0 };
	uint64_t query[5] = { 0, (uintptr_t)answer, 8ULL << 32 }, area[6] = { 0x1000, 4096 };
	const uint64_t accept = 6 | 1ULL << 32;

	if (!CALL(io_uring_register, -1, QUERY, query, 0))
		expect("io_uring_register(fd: -1, opcode: REGISTER_QUERY, arg: { next_entry: NULL, query_data: { nr_request_opcodes: %u, nr_register_opcodes: %u }, query_op: OPCODES, size: 8, result: 0 }, nr_args: 0) = 0",
		       answer[0], answer[1]);
	CALL(io_uring_register, -2, ZCRX_IFQ, ((uint64_t[12]){ 7, 8, (uintptr_t)area }), 1);
	expect("io_uring_register(fd: -2, opcode: REGISTER_ZCRX_IFQ, arg: { if_idx: 7, if_rxq: 0, rq_entries: 8, flags: 0, area_ptr: { addr: 0x1000, len: 4096, rq_area_token: 0, flags: 0 }, region_ptr: NULL, <*> }, nr_args: 1) = %s",
	       result());
	CALL(io_uring_register, -2, ZCRX_CTRL, ((uint32_t[18]){ 5, 2, [6] = 1 }), 0);
	expect("io_uring_register(fd: -2, opcode: REGISTER_ZCRX_CTRL, arg: { zcrx_id: 5, op: ARM_EVENT, zc_arm_event: { event_type: COPY } }, nr_args: 0) = %s",
	       result());
	CALL(io_uring_register, -2, BPF_FILTER,
	     ((uint64_t[9]){ 1, 1 | 1ULL << 32, 1, (uintptr_t)&accept }), 1);
	expect("io_uring_register(fd: -2, opcode: REGISTER_BPF_FILTER, arg: { cmd_type: FILTER, cmd_flags: 0, filter: { opcode: READV, flags: DENY_REST, filter_len: 1, pdu_size: 0, filter_ptr: [{ code: RET|K, jt: 0, jf: 0, k: 0x1 }] } }, nr_args: 1) = %s",
	       result());
}

int main(void)
{
	int fd = open("file", O_RDWR | O_CREAT, 0600);

	aio(fd);
	io_uring(fd);
	newer_registrations();
	return 0;
}
