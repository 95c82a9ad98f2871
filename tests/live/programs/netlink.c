#include <linux/audit.h>
#include <linux/rtnetlink.h>

#include "sockets.h"

#define FILLER "0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"

static _Alignas(struct nlmsghdr) char answer[32768];

/* The second message starts past --string-limit. */
static void two_messages(int fd)
{
	struct {
		struct nlmsghdr first;
		char data[68];
		struct nlmsghdr second;
	} request = { { 16 + 65, NLMSG_NOOP, 0, 1, 0 },
		      FILLER "!",
		      { 16, 0x7000, NLM_F_REQUEST | NLM_F_ACK | 0x100, 2, 0 } };
	int pair[2];

	CALL(sendto, fd, &request, 100, 0, NULL, 0);
	expect("sendto(fd: " SOCKET
	       ", buff: [{ nlmsg_len: 81, nlmsg_type: NOOP, nlmsg_flags: 0, nlmsg_seq: 1, nlmsg_pid: 0, data: \"" FILLER
	       "\"... }, { nlmsg_len: 16, nlmsg_type: 0x7000, nlmsg_flags: REQUEST|ACK|0x100, nlmsg_seq: 2, nlmsg_pid: 0 }], len: 100, flags: 0, addr: NULL, addr_len: 0) = 100",
	       fd);
	CALL(recvfrom, fd, answer, 3, MSG_PEEK | MSG_TRUNC, NULL, NULL);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: \"$\\0\\0\", size: 3, flags: PEEK|TRUNC, addr: NULL, addr_len: NULL) = 36",
	       fd);
	CALL(recvfrom, fd, answer, 16, MSG_PEEK, NULL, NULL);
	expect("recvfrom(<*>ubuf: [{ nlmsg_len: 36, nlmsg_type: ERROR, <*>, data: \"\"... }], size: 16, <*>) = 16");
	CALL(recvfrom, fd, answer, sizeof(answer), 0, NULL, NULL);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: [{ nlmsg_len: 36, nlmsg_type: ERROR, nlmsg_flags: 0, nlmsg_seq: 2, nlmsg_pid: %u, error: -EOPNOTSUPP, msg: { nlmsg_len: 16, nlmsg_type: 0x7000, nlmsg_flags: REQUEST|ACK|0x100, nlmsg_seq: 2, nlmsg_pid: 0 } }], <*>) = 36",
	       fd, ((struct nlmsghdr *)answer)->nlmsg_pid);

	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
	CALL(sendto, pair[0], &request, 100, 0, NULL, 0);
	expect("sendto(fd: " SOCKET ", buff: \"Q\\0<*>\"..., len: 100, <*>) = 100", pair[0]);
}

static void dump(int fd)
{
	struct {
		struct nlmsghdr header;
		struct ifinfomsg link;
	} request = { .header = { 32, RTM_GETLINK, NLM_F_REQUEST | NLM_F_DUMP, 3, 0 } };
	struct iovec data = { &request, sizeof(request) };
	struct mmsghdr message = { .msg_hdr = { .msg_iov = &data, .msg_iovlen = 1 } };
	struct nlmsghdr *first = (struct nlmsghdr *)answer;

	CALL(sendmsg, fd, &message.msg_hdr, 0);
	expect("sendmsg(<*>iov_base: [{ nlmsg_len: 32, nlmsg_type: GETLINK, nlmsg_flags: REQUEST|DUMP, nlmsg_seq: 3, nlmsg_pid: 0, data: { ifi_family: UNSPEC, <*> } }], iov_len: 32 }], <*>) = 32");
	data = (struct iovec){ answer, sizeof(answer) };
	CALL(recvmsg, fd, &message.msg_hdr, MSG_PEEK);
	expect("recvmsg(<*>iov_base: [{ nlmsg_len: %u, nlmsg_type: NEWLINK, nlmsg_flags: MULTI, nlmsg_seq: 3, <*> }], iov_len: 32768 }], <*>) = %s",
	       first->nlmsg_len, result());
	CALL(recvmmsg, fd, &message, 1, 0, NULL);
	expect("recvmmsg(<*>iov_base: [{ nlmsg_len: %u, nlmsg_type: NEWLINK, <*>msg_len: %u }], <*>) = 1",
	       first->nlmsg_len, message.msg_len);
}

/* A header beyond the first pieces of a capture is found, and one beyond the limit is a cut. */
static void long_buffers(int fd)
{
	static struct nlmsghdr buffer[4096];

	buffer[0] = (struct nlmsghdr){ 2000 * 16, NLMSG_NOOP, 0, 5, 0 };
	buffer[2000] = (struct nlmsghdr){ 100 * 16, NLMSG_NOOP, 0, 6, 0 };
	buffer[2100] = (struct nlmsghdr){ 16, NLMSG_NOOP, 0, 7, 0 };
	memset(buffer + 1, 'x', 1999 * 16);
	CALL(sendto, fd, buffer, 2101 * 16, 0, NULL, 0);
	expect("sendto(<*>nlmsg_seq: 5, <*>nlmsg_seq: 6, nlmsg_pid: 0, data: \"<*>\"... }, ...], len: 33616, <*>) = 33616");
}

static void reading_and_writing(int fd)
{
	struct nlmsghdr requests[5] = { { 16, 0x7000, NLM_F_REQUEST, 8, 0 } };
	struct iovec data = { requests, 16 };
	int ends[2];

	CALL(write, fd, requests, 16);
	expect("write(fd: " SOCKET
	       ", buf: [{ nlmsg_len: 16, nlmsg_type: 0x7000, nlmsg_flags: REQUEST, nlmsg_seq: 8, nlmsg_pid: 0 }], count: 16) = 16",
	       fd);
	CALL(read, fd, answer, sizeof(answer));
	expect("read(<*>buf: [{ nlmsg_len: 36, nlmsg_type: ERROR, <*>error: -EOPNOTSUPP, <*> } }], count: 32768) = 36");
	CALL(writev, fd, &data, 1);
	expect("writev(<*>iov_base: [{ nlmsg_len: 16, <*> }], iov_len: 16 }], vlen: 1) = 16");
	data = (struct iovec){ answer, sizeof(answer) };
	CALL(readv, fd, &data, 1);
	expect("readv(<*>iov_base: [{ nlmsg_len: 36, <*> } }], iov_len: 32768 }], vlen: 1) = 36");
	for (int i = 0; i < 5; i++)
		requests[i] = (struct nlmsghdr){ 16, NLMSG_NOOP, 0, i, 0 };
	CALL(write, fd, requests, 80);
	expect("write(<*>nlmsg_seq: 4, nlmsg_pid: 0 }], count: 80) = 80");
	requests[0].nlmsg_len = 80;
	CALL(write, fd, requests, 80);
	expect("write(<*>buf: [{ nlmsg_len: 80, <*>data: \"<*>\" }], count: 80) = 80");
	REQUIRE(!pipe(ends));
	CALL(write, ends[1], requests, 80);
	expect("write(<*>buf: \"P\\0<*>\"..., count: 80) = 80");
}

/* Without REQUEST, the kernel ignores these. */
static void flags_by_context(int protocol, int type, int flags, const char *names)
{
	int fd = socket(AF_NETLINK, SOCK_RAW, protocol);

	if (fd < 0)
		return;
	CALL(sendto, fd, (&(struct nlmsghdr){ 16, type, flags, 0, 0 }), 16, 0, NULL, 0);
	expect("sendto(<*>, nlmsg_flags: %s, <*>", names);
	close(fd);
}

int main(void)
{
	int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);

	two_messages(fd);
	long_buffers(fd);
	reading_and_writing(fd);
	dump(fd);
	flags_by_context(NETLINK_ROUTE, RTM_NEWACTION, 0x100, "REPLACE");
	flags_by_context(NETLINK_ROUTE, RTM_DELACTION, 0x100, "ROOT");
	flags_by_context(NETLINK_ROUTE, RTM_DELNEIGH, 0x200, "BULK");
	flags_by_context(NETLINK_GENERIC, 0x20, 0x300, "DUMP");
	flags_by_context(NETLINK_GENERIC, 0x20, 0x100, "0x100");
	flags_by_context(NETLINK_AUDIT, AUDIT_DEL_RULE, 0x100, "0x100");
	/* The same number means another thing here. Without REQUEST, the kernel ignores it. */
	fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_GENERIC);
	CALL(sendto, fd, (&(struct nlmsghdr){ 16, RTM_NEWLINK, 0, 4, 0 }), 16, 0, NULL, 0);
	expect("sendto(<*>nlmsg_type: CTRL, <*>) = 16");
	return 0;
}
