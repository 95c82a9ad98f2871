/* Members that should be zero and are not. Structs are words here, as the headers may be too old.
 */
#include <fcntl.h>
#include <stdint.h>
#include <sys/socket.h>

#include "expect.h"

#define FUTEX_WAITV 449
#define LISTNS 470
#define SETDELEG 1040
#define FSSETXATTR 0x401c5820
#define NOTIF_RECV 0xc0502100
#define WORDS(...) ((uint32_t[32]){ __VA_ARGS__ })

enum { RING_PROBE = 8, RING_FILES2 = 13, RING_RELEASE_FDS = 21, RING_BUFFERS = 22 };
enum { OBJ_GET = 7, MAP_GET_FD_BY_ID = 14, STREAM_OPEN = 39, DH_COMPUTE = 23 };

static void single_members(void)
{
	CALL_NUMBER(FUTEX_WAITV, WORDS(1, 0, 8, 0, 2, 0x77, 1, 0, 16, 0, 2, 0), 2);
	expect("futex_waitv(waiters: [{ val: 1, uaddr: 0x8, flags: SIZE_U32, __reserved: 0x77 }, { val: 1, uaddr: 0x10, flags: SIZE_U32 }], <*>) = %s",
	       result());
	CALL_NUMBER(LISTNS, WORDS(32, 1, [5] = 2));
	expect("listns(req: { size: 32, spare: 0x1, ns_id: 0, ns_type: 0, spare2: 0x2, user_ns_id: 0 }, <*>");
	CALL(fcntl, -1, SETDELEG, WORDS(0, 0x90001));
	expect("fcntl(fd: -1, cmd: SETDELEG, arg: { d_flags: 0, d_type: WRLCK, __pad: 0x9 }) = <*>");
	CALL(ioctl, -1, FSSETXATTR, WORDS([6] = 0x300));
	expect("ioctl(<*>fsx_cowextsize: 0, fsx_pad: [0, 0, 0, 0, 0, 0x3, 0, 0] }) = <*>");
	CALL(bind, -1, WORDS(0x50000 | AF_NETLINK), 12);
	expect("bind(fd: -1, umyaddr: { .family: NETLINK, pad: 0x5, pid: 0, groups: 0 }, <*>");
	CALL(connect, -1, WORDS(AF_VSOCK, 1, 7, 0x400), 16);
	expect("connect(<*>port: 1, cid: 7, flags: 0, zero: [0x4, 0, 0] }, <*>");
	CALL(keyctl, DH_COMPUTE, WORDS(1, 2, 3), NULL, 0, WORDS([sizeof(long) / 2 + 8] = 6));
	expect("keyctl(<*>otherinfolen: 0, __spare: [0, 0, 0, 0, 0, 0, 0, 0x6] }) = <*>");
}

static void rings(void)
{
	CALL(io_uring_setup, 1, WORDS([8] = 5));
	expect("io_uring_setup(entries: 1, params: { <*>, resv: [0, 0x5, 0] }) = %s", result());
	CALL(io_uring_register, -1, RING_FILES2, WORDS([3] = 1), 32);
	expect("io_uring_register(<*>flags: 0, resv2: 0x100000000, data: NULL, <*>");
	CALL(io_uring_register, -1, RING_RELEASE_FDS, WORDS(1, 2, 3), 1);
	expect("io_uring_register(<*>arg: [{ offset: 1, resv: 0x2, data: 0x3 }], <*>");
	CALL(io_uring_register, -1, RING_BUFFERS, WORDS([9] = 4), 1);
	expect("io_uring_register(<*>min_left: 0, resv: [0, 0, 0, 0, 0x4] }, <*>");
}

static void bpf_commands(void)
{
	CALL(bpf, OBJ_GET, WORDS([4] = 3, 8), 24);
	expect("bpf(cmd: OBJ_GET, uattr: { <*>file_flags: 0, path_fd: 3<*>, padding: 0x8 }, <*>");
	CALL(bpf, MAP_GET_FD_BY_ID, WORDS(0, 2), 8);
	expect("bpf(cmd: MAP_GET_FD_BY_ID, uattr: { map_id: 0, next_id: 0x2 }, <*>");
	CALL(bpf, STREAM_OPEN, WORDS(-1, 2, 1), 12);
	expect("bpf(cmd: PROG_STREAM_OPEN, uattr: { prog_fd: -1, stream_id: STDERR, flags: NONBLOCK }, <*>");
}

static void outputs_that_must_be_zero(void)
{
	uint32_t *clean = WORDS(0);

	CALL(ioctl, -1, NOTIF_RECV, WORDS(0x11));
	expect("ioctl(fd: -1, cmd: SECCOMP_IOCTL_NOTIF_RECV, arg: { id: 0x11, pid: 0, <*>");
	CALL(ioctl, -1, NOTIF_RECV, clean);
	expect("ioctl(fd: -1, cmd: SECCOMP_IOCTL_NOTIF_RECV, arg: %p) = <*>", clean);
	CALL(io_uring_register, -1, RING_PROBE, WORDS(0, 1), 0);
	expect("io_uring_register(<*>ops_len: 0, resv2: [0x1, 0, 0], ops: [] }, <*>");
}

int main(void)
{
	single_members();
	rings();
	bpf_commands();
	outputs_that_must_be_zero();
	return 0;
}
