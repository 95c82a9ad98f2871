/* Submits operations to an io_uring. It prints the lines that they must get, with <*> for anything.
 */
#include <fcntl.h>
#include <linux/io_uring.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "expect.h"

#define ADDRESS(pointer) ((size_t)(pointer))
/* Older headers lack these. */
#define SKIP_SUCCESS (1 << 6)
#define RECEIVE_MANY (1 << 1)
#define REGISTER_BUFFER_RING 22

static struct io_uring_params ring;
static struct io_uring_sqe *entries;
static char *shared;
static int ring_fd;
static unsigned int queued;

#define WORD(offset) (*(volatile unsigned int *)(shared + (offset)))

static void open_ring(unsigned int flags)
{
	ring = (struct io_uring_params){ .flags = flags, .sq_thread_idle = 100 };
	REQUIRE((ring_fd = (int)CALL(io_uring_setup, 4, &ring)) >= 0);
	shared = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring_fd, IORING_OFF_SQ_RING);
	entries = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_SHARED, ring_fd, IORING_OFF_SQES);
}

/* Backwards, so that the ring's array of indexes matters. */
static struct io_uring_sqe *queue(int opcode, int fd, const void *address, unsigned int length,
				  long offset)
{
	unsigned int tail = WORD(ring.sq_off.tail) + queued++, index = 3 - tail % 4;

	entries[index] = (struct io_uring_sqe){ .opcode = opcode,
						.fd = fd,
						.addr = ADDRESS(address),
						.len = length,
						.off = offset,
						.user_data = opcode };
	WORD(ring.sq_off.array + tail % 4 * 4) = index;
	return &entries[index];
}

static void submit(unsigned int awaited)
{
	__sync_synchronize();
	WORD(ring.sq_off.tail) += queued;
	REQUIRE(CALL(io_uring_enter, ring_fd, queued, awaited,
		     IORING_ENTER_GETEVENTS | IORING_ENTER_SQ_WAKEUP) >= 0);
	queued = 0;
}

/* Returns the result of the last. */
static int run(unsigned int awaited)
{
	const struct io_uring_cqe *completions = (const void *)(shared + ring.cq_off.cqes);

	submit(awaited);
	WORD(ring.cq_off.head) += awaited;
	return completions[(WORD(ring.cq_off.head) - 1) % ring.cq_entries].res;
}

static void files(void)
{
	char first[2], second[8];
	int fd;

	queue(IORING_OP_OPENAT, AT_FDCWD, "data", 0644, 0)->open_flags = O_RDWR | O_CREAT;
	fd = run(1);
	printf("openat(dfd: CWD<<*>>, filename: \"data\", flags: RDWR|CREAT, mode: 0644) = %d<<*>/data>\n",
	       fd);
	queue(IORING_OP_WRITE, fd, "hello", 5, 8192)->flags = IOSQE_IO_LINK;
	queue(IORING_OP_FSYNC, fd, NULL, 0, 0)->fsync_flags = IORING_FSYNC_DATASYNC;
	run(2);
	printf("write(fd: %d<<*>/data>, buf: \"hello\", len: 5, offset: 8192) = 5 (IO_LINK)\n", fd);
	printf("fsync(fd: %d<<*>/data>, flags: DATASYNC) = 0\n", fd);
	queue(IORING_OP_READV, fd, (struct iovec[]){ { first, 2 }, { second, 8 } }, 2, 8192)
		->flags = IOSQE_ASYNC;
	run(1);
	printf("readv(fd: %d<<*>/data>, vec: [{ iov_base: \"he\", iov_len: 2 }, { iov_base: \"llo\", iov_len: 8 }], vlen: 2, offset: 8192) = 5 (ASYNC)\n",
	       fd);
	queue(IORING_OP_UNLINKAT, AT_FDCWD, "/no/such", 0, 0)->flags = IOSQE_IO_LINK;
	queue(IORING_OP_NOP, 0, NULL, 0, 0)->flags = IOSQE_IO_LINK;
	run(2);
	puts("unlinkat(dfd: CWD, pathname: \"/no/such\", flag: 0) = -1 ENOENT (No such file or directory) (IO_LINK)");
	puts("nop() = <*> (IO_LINK)");

	REQUIRE(!CALL(io_uring_register, ring_fd, IORING_REGISTER_FILES, ((int[]){ -1, fd }), 2));
	queue(IORING_OP_READ, 1, second, 8, 8193)->flags = IOSQE_FIXED_FILE;
	run(1);
	puts("read(fd: 1<<*>/data>, buf: \"ello\", len: 8, offset: 8193) = 4 (FIXED_FILE)");
	queue(IORING_OP_OPENAT, AT_FDCWD, "/dev/zero", 0, 0)->splice_fd_in = 1;
	run(1);
	puts("openat(dfd: CWD, filename: \"/dev/zero\", flags: RDONLY) = 0 (direct)");
	queue(IORING_OP_CLOSE, 0, NULL, 0, 0)->splice_fd_in = 1;
	run(1);
	puts("close(file_index: 1) = 0 (direct)");
}

/* Takes the datagram that found no buffer. */
static void receive_from_ring(int fd)
{
	static _Alignas(65536) struct {
		__u64 address;
		__u32 length;
		__u16 id, tail;
	} buffers[2];
	struct {
		__u64 address;
		__u32 entries;
		__u16 group, flags;
		__u64 reserved[3];
	} group = { ADDRESS(buffers), 2, .group = 300 };
	static char bytes[8];
	struct io_uring_sqe *entry = queue(IORING_OP_RECV, fd, NULL, 0, 0);

	buffers[0] = (typeof(*buffers)){ ADDRESS(bytes), sizeof(bytes), 9, 1 };
	REQUIRE(!CALL(io_uring_register, ring_fd, REGISTER_BUFFER_RING, &group, 1));
	entry->flags = IOSQE_BUFFER_SELECT;
	entry->buf_group = group.group;
	run(1);
	puts("recv(fd: <*>, ubuf: \"two\", <*>) = 3 (BUFFER_SELECT, buffer 9)");
}

static void sockets(void)
{
	static char buffers[2][16];
	struct io_uring_sqe *entry;
	int ends[2];

	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, ends));
	queue(IORING_OP_PROVIDE_BUFFERS, 2, buffers, 16, 6)->buf_group = 1;
	run(1);
	puts("provide_buffers(addr: 0x<*>, len: 16, nr: 2, bgid: 1, bid: 6) = 0");
	entry = queue(IORING_OP_RECV, ends[0], NULL, 0, 0);
	entry->flags = IOSQE_BUFFER_SELECT;
	entry->ioprio = RECEIVE_MANY;
	entry->buf_group = 1;
	submit(0);
	for (int i = 0; i < 3; i++) {
		REQUIRE(write(ends[1], i ? "two" : "one", 3) == 3);
		run(1);
	}
	puts("recv(fd: <*><UNIX-DGRAM:<*>, ubuf: \"one\", <*>) = 3 (BUFFER_SELECT, buffer 6, more to come)");
	puts("recv(fd: <*><UNIX-DGRAM:<*>, ubuf: \"two\", <*>) = 3 (BUFFER_SELECT, buffer 7, more to come)");
	puts("recv(fd: <*>) = -1 ENOBUFS (No buffer space available) (BUFFER_SELECT)");
	receive_from_ring(ends[0]);
}

static void oddities(void)
{
	queue(IORING_OP_NOP, 0, NULL, 0, 0)->flags = SKIP_SUCCESS;
	run(0);
	puts("nop() = ? (CQE_SKIP_SUCCESS)");
	queue(100, 7, NULL, 0, 0);
	run(1);
	puts("op_100(fd: 7, <*>) = -1 EINVAL (Invalid argument)");
	for (unsigned int i = 0; i <= ring.cq_entries; i++) {
		queue(IORING_OP_FADVISE, -1, NULL, i, 0);
		submit(0);
		printf("fadvise(fd: -1, offset: 0, len: %u, advice: 0) = -1 EBADF (Bad file descriptor)\n",
		       i);
	}
}

int main(int argc, char **argv)
{
	const char *mode = argc > 1 ? argv[1] : "";
	int ends[2];

	open_ring(strcmp(mode, "polled") ? 0 : IORING_SETUP_SQPOLL);
	if (!strcmp(mode, "later"))
		REQUIRE(read(STDIN_FILENO, ends, 1) == 1);
	if (!strcmp(mode, "pending")) {
		REQUIRE(!pipe(ends));
		queue(IORING_OP_READ, ends[0], &queued, 1, -1);
		submit(0);
		REQUIRE(read(STDIN_FILENO, ends, 1) == 1 && write(ends[1], "x", 1) == 1);
		return run(1) != 1;
	}
	files();
	sockets();
	if (!*mode)
		oddities();
	return 0;
}
