/* Arguments that run into a page that cannot be read, and inputs that are read after the call. */
#include <linux/netlink.h>
#include <linux/perf_event.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <sys/un.h>

#include "untouched.h"

#define ENDS "... /* unreadable at %p */"
#define PAGES 3

static char *edge;

static void *before_edge(const void *bytes, size_t size)
{
	return memcpy(edge - size, bytes, size);
}

static void *untouched_writable(const void *bytes, size_t size)
{
	void *copy = untouched_copy(bytes, size);

	REQUIRE(!mprotect(copy, size, PROT_READ | PROT_WRITE) && !is_present(copy));
	return copy;
}

static void arrays(int fd)
{
	struct iovec parts[] = { { "one", 3 }, { "two", 3 } };
	struct mmsghdr message = { .msg_hdr = { .msg_iov = parts, .msg_iovlen = 1 } };
	char *argv[] = { "zero", "one" };

	CALL(writev, -1, before_edge(parts, sizeof(parts) - 1), 2);
	expect("writev(fd: -1, vec: [{ iov_base: \"one\", iov_len: 3 }, " ENDS "], vlen: 2) = %s",
	       edge, result());
	CALL(writev, -1, edge - 1, 2);
	expect("writev(fd: -1, vec: %p, vlen: 2) = %s", edge - 1, result());
	CALL(sendmmsg, fd, before_edge(&message, sizeof(message)), 2, 0);
	expect("sendmmsg(<*>iov_base: \"one\"<*>msg_len: 3 }, " ENDS "], vlen: 2, flags: 0) = 1",
	       edge);
	CALL(execve, "absent", before_edge(argv, sizeof(argv)), NULL);
	expect("execve(filename: \"absent\", argv: [\"zero\", \"one\", " ENDS "], envp: NULL) = %s",
	       edge, result());
	argv[0] = before_edge("cut", 3);
	argv[1] = NULL;
	CALL(execve, "absent", argv, NULL);
	expect("execve(filename: \"absent\", argv: [\"cut\"" ENDS "], envp: NULL) = %s", edge,
	       result());
}

/* One step copies from three pages, and only the last of them is bad. */
static void string_over_pages(void)
{
	size_t size = getpagesize() + 100;
	char *argv[] = { memset(edge - size, 'a', size), NULL };

	edge[-1] = 'z';
	CALL(execve, "absent", argv, NULL);
	expect("execve(filename: \"absent\", argv: [\"aaa<*>az\"" ENDS "], envp: NULL) = %s", edge,
	       result());
}

static void structs(int fd)
{
	struct sockaddr_un address = { AF_UNIX, "name" };
	long seconds = 7;
	int one = 1;

	CALL(nanosleep, before_edge(&seconds, sizeof(seconds)), NULL);
	expect("nanosleep(rqtp: { tv_sec: 7, " ENDS " }, rmtp: NULL) = %s", edge, result());
	CALL(connect, -1, before_edge(&address, 8), sizeof(address));
	expect("connect(fd: -1, uservaddr: { .family: UNIX, path: \"name\", " ENDS " }<*>", edge);
	CALL(setsockopt, fd, SOL_SOCKET, SO_KEEPALIVE, before_edge(&one, sizeof(one)), 8);
	expect("setsockopt(<*>optname: KEEPALIVE, optval: 1, optlen: 8) = 0");
	CALL(setsockopt, fd, SOL_SOCKET, SO_LINGER, before_edge(&one, sizeof(one)), 8);
	expect("setsockopt(<*>optval: { l_onoff: 1, " ENDS " }, optlen: 8) = %s", edge, result());
	CALL(setsockopt, -1, IPPROTO_IP, IP_TTL, before_edge(&one, 1), 4);
	expect("setsockopt(<*>optval: \"\\1\"" ENDS ", optlen: 4) = %s", edge, result());
}

static void netlink(void)
{
	struct nlmsghdr header = { .nlmsg_len = sizeof(header), .nlmsg_seq = 77 };
	int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);

	CALL(sendto, fd, before_edge(&header, sizeof(header)), 2 * sizeof(header), 0, NULL, 0);
	expect("sendto(<*>nlmsg_seq: 77, nlmsg_pid: 0 }, " ENDS "], len: 32<*>", edge);
}

static void late_inputs(int fd)
{
	const long millisecond[] = { 0, 1000000 };
	struct perf_event_attr attributes = { .size = 1 };
	struct iovec part = { "late", 4 };
	struct mmsghdr message = { .msg_hdr = { .msg_iov = &part, .msg_iovlen = 1 } };
	socklen_t room = 99;
	int value;

	CALL(ppoll, NULL, 0, untouched_writable(millisecond, sizeof(millisecond)), NULL, 8);
	expect("ppoll(<*>tsp: ? => { tv_sec: 0, tv_nsec: 0 }, <*>) = 0");
	CALL(getsockopt, fd, SOL_SOCKET, SO_TYPE, &value, untouched_writable(&room, sizeof(room)));
	expect("getsockopt(<*>optlen: ? => 4) = 0");
	CALL(sendmmsg, fd, untouched_writable(&message, sizeof(message)), 1, 0);
	expect("sendmmsg(<*>iov_base: \"late\"<*>msg_len: 4 }], vlen: 1, flags: 0) = 1");
	/* ppoll counts its timeout down even if it fails. */
	CALL(ppoll, NULL, -1, untouched_writable(millisecond, sizeof(millisecond)), NULL, 8);
	expect("ppoll(<*>tsp: ?, <*>) = -1 EINVAL (Invalid argument)");
	CALL(perf_event_open, untouched_writable(&attributes, sizeof(attributes)), 0, -1, -1, 0);
	expect("perf_event_open(attr_uptr: { type: HARDWARE, size: ?, <*> = -1 E2BIG<*>");
}

/* Only JSON tells an output that equals its input from one that is absent. */
static void unwritten_outputs(int fd)
{
	long no_time[] = { 0, 0 };
	socklen_t room = sizeof(int);
	int value;

	CALL(getsockopt, -1, SOL_SOCKET, SO_TYPE, &value, &room);
	CALL(getsockopt, fd, SOL_SOCKET, SO_ERROR, &value, &room);
	CALL(recvfrom, fd, &value, 1, MSG_DONTWAIT, NULL, &room);
	CALL(ppoll, NULL, 0, no_time, NULL, 8);
}

int main(void)
{
	size_t page = getpagesize();
	char *pages = mmap(NULL, PAGES * page, PROT_READ | PROT_WRITE,
			   MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
	int fds[2];

	edge = pages + (PAGES - 1) * page;
	REQUIRE(pages != MAP_FAILED && !mprotect(edge, page, PROT_NONE));
	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, fds));
	arrays(fds[0]);
	string_over_pages();
	structs(fds[0]);
	netlink();
	late_inputs(fds[0]);
	unwritten_outputs(fds[1]);
	return 0;
}
