#include <fcntl.h>
#include <linux/time_types.h>

#include "sockets.h"

#define NO_NAME "msg_name: NULL, msg_namelen: 0"
#define NO_CONTROL "msg_control: NULL, msg_controllen: 0"
#define WORD_SIZE ((int)sizeof(long))

static int pair[2];

static void datagrams(void)
{
	struct sockaddr_in address, from;
	int fd = bound_socket(SOCK_DGRAM, &address), port = ntohs(address.sin_port), length = 16;
	char data[8] = "ZZZZZZZ";

	CALL(recvfrom, fd, data, 8, MSG_DONTWAIT, &from, &length);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: %p, size: 8, flags: DONTWAIT, addr: %p, addr_len: 16) = " AGAIN,
	       fd, data, &from);
	CALL(sendto, fd, "hello", 5, MSG_NOSIGNAL, &address, 16);
	expect("sendto(fd: " SOCKET
	       ", buff: \"hello\", len: 5, flags: NOSIGNAL, addr: { .family: INET, port: %d, addr: 127.0.0.1 }, addr_len: 16) = 5",
	       fd, port);
	CALL(recvfrom, fd, data, 2, MSG_PEEK | MSG_TRUNC, NULL, NULL);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: \"he\", size: 2, flags: PEEK|TRUNC, addr: NULL, addr_len: NULL) = 5",
	       fd);
	CALL(recvfrom, fd, data, 8, 0, &from, &length);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: \"hello\", size: 8, flags: 0, addr: { .family: INET, port: %d, addr: 127.0.0.1 }, addr_len: 16) = 5",
	       fd, port);
	CALL(sendto, -1, 1, 3, 0x1000000, NULL, 0);
	expect("sendto(fd: -1, buff: 0x1, len: 3, flags: 0x1000000, addr: NULL, addr_len: 0) = %s",
	       result());
}

/* TCP copies nothing under MSG_TRUNC. */
static void discarding(void)
{
	struct sockaddr_in address;
	int server = bound_socket(SOCK_STREAM, &address), client = socket(AF_INET, SOCK_STREAM, 0),
	    fd;
	char data[2] = "Z";
	struct msghdr message = { .msg_iov = &(struct iovec){ data, 2 }, .msg_iovlen = 1 };

	REQUIRE(!listen(server, 1) &&
		!connect(client, (struct sockaddr *)&address, sizeof(address)));
	fd = accept(server, NULL, NULL);
	REQUIRE(write(client, "abcd", 4) == 4);
	CALL(recvfrom, fd, data, 2, MSG_TRUNC, NULL, NULL);
	expect("recvfrom(fd: " SOCKET
	       ", ubuf: %p, size: 2, flags: TRUNC, addr: NULL, addr_len: NULL) = 2",
	       fd, data);
	CALL(recvmsg, fd, &message, MSG_TRUNC);
	expect("recvmsg(<*>msg_iov: [{ iov_base: %p, iov_len: 2 }], <*>) = 2", data);
	REQUIRE(data[0] == 'Z');
}

static void several(void)
{
	char first[4], second[3], third[4];
	struct iovec out[] = { { "one", 3 }, { "tw", 2 }, { "o!", 2 } };
	struct iovec in[] = { { first, 4 }, { second, 3 }, { third, 4 } };
	struct mmsghdr sent[] = { { { .msg_iov = out, .msg_iovlen = 1 }, 77 },
				  { { .msg_iov = out + 1, .msg_iovlen = 2 }, 77 },
				  { { .msg_iov = (void *)1, .msg_iovlen = 1 }, 77 } };
	struct mmsghdr received[] = { { { .msg_iov = in, .msg_iovlen = 1 }, 77 },
				      { { .msg_iov = in + 1, .msg_iovlen = 2 }, 77 },
				      { { .msg_iov = in, .msg_iovlen = 1 }, 77 } };

	CALL(sendmmsg, pair[0], sent, 3, 0);
	expect("sendmmsg(fd: " SOCKET ", mmsg: ["
	       "{ msg_hdr: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"one\", iov_len: 3 }], msg_iovlen: 1, " NO_CONTROL
	       ", msg_flags: 0 }, msg_len: 3 }, "
	       "{ msg_hdr: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"tw\", iov_len: 2 }, { iov_base: \"o!\", iov_len: 2 }], msg_iovlen: 2, " NO_CONTROL
	       ", msg_flags: 0 }, msg_len: 4 }, "
	       "{ msg_hdr: { " NO_NAME ", msg_iov: 0x1, msg_iovlen: 1, " NO_CONTROL
	       ", msg_flags: 0 } }], vlen: 3, flags: 0) = 2",
	       pair[0]);
	CALL(recvmmsg, pair[1], received, 3, MSG_DONTWAIT, NULL);
	expect("recvmmsg(fd: " SOCKET ", mmsg: ["
	       "{ msg_hdr: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"one\", iov_len: 4 }], msg_iovlen: 1, " NO_CONTROL
	       ", msg_flags: 0 }, msg_len: 3 }, "
	       "{ msg_hdr: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"two\", iov_len: 3 }, { iov_base: \"!\", iov_len: 4 }], msg_iovlen: 2, " NO_CONTROL
	       ", msg_flags: 0 }, msg_len: 4 }], vlen: 3, flags: DONTWAIT, timeout: NULL) = 2",
	       pair[1]);
	CALL(recvmmsg, pair[1], received, 3, MSG_DONTWAIT, ((long[]){ 1, 2 }));
	expect("recvmmsg(fd: " SOCKET
	       ", mmsg: %p, vlen: 3, flags: DONTWAIT, timeout: { tv_sec: 1, tv_nsec: 2 }) = " AGAIN,
	       pair[1], received);
#ifdef __NR_recvmmsg_time64
	CALL(recvmmsg_time64, pair[1], received, 3, MSG_DONTWAIT,
	     (&(struct __kernel_timespec){ 1LL << 32, 2 }));
	expect("recvmmsg_time64(<*>, timeout: { tv_sec: 4294967296, tv_nsec: 2 }) = " AGAIN);
#endif
	CALL(sendmmsg, pair[0], 1, 2, 0);
	expect("sendmmsg(fd: " SOCKET ", mmsg: 0x1, vlen: 2, flags: 0) = " FAULT, pair[0]);
}

/* More than fit in one piece of a capture. */
static void many(void)
{
	static struct mmsghdr messages[1024];
	struct iovec usual = { "a", 1 }, last = { "last", 4 };
	struct sockaddr_in address;
	int fd = bound_socket(SOCK_DGRAM, &address);

	REQUIRE(!connect(fd, (struct sockaddr *)&address, sizeof(address)));
	for (int i = 0; i < 1024; i++)
		messages[i].msg_hdr =
			(struct msghdr){ .msg_iov = i < 1023 ? &usual : &last, .msg_iovlen = 1 };
	CALL(sendmmsg, fd, messages, 1024, 0);
	expect("sendmmsg(<*>iov_base: \"last\", <*>msg_len: 4 }], vlen: 1024, flags: 0) = 1024");
}

static void *add_control(void *at, int type, const void *data, size_t size)
{
	struct cmsghdr *header = at;

	*header = (struct cmsghdr){ CMSG_LEN(size), SOL_SOCKET, type };
	memcpy(CMSG_DATA(header), data, size);
	return (char *)at + CMSG_SPACE(size);
}

static void passing(void)
{
	int fds[] = { open("/dev/null", O_RDONLY), open("/dev/zero", O_RDONLY) }, next = fds[1] + 1;
	struct ucred self = { getpid(), getuid(), getgid() };
	int size = CMSG_SPACE(sizeof(self)) + CMSG_SPACE(sizeof(fds));
	long control[32] = { 0 };
	char data[2];
	struct msghdr message = { .msg_iov = &(struct iovec){ "abc", 3 },
				  .msg_iovlen = 1,
				  .msg_control = control,
				  .msg_controllen = size };
	char credentials[160];

	snprintf(
		credentials, sizeof(credentials),
		"{ cmsg_len: %d, cmsg_level: SOCKET, cmsg_type: CREDENTIALS, cmsg_data: { pid: %d, uid: %u, gid: %u } }",
		WORD_SIZE + 20, self.pid, self.uid, self.gid);
	add_control(add_control(control, SCM_CREDENTIALS, &self, sizeof(self)), SCM_RIGHTS, fds,
		    sizeof(fds));
	enable(pair[1], SOL_SOCKET, SO_PASSCRED);
	CALL(sendmsg, pair[0], &message, 0);
	expect("sendmsg(fd: " SOCKET ", msg: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"abc\", iov_len: 3 }], msg_iovlen: 1, msg_control: [%s, { cmsg_len: %d, cmsg_level: SOCKET, cmsg_type: RIGHTS, cmsg_data: [%d</dev/null>, %d</dev/zero>] }], msg_controllen: %d, msg_flags: 0 }, flags: 0) = 3",
	       pair[0], credentials, WORD_SIZE + 16, fds[0], fds[1], size);
	REQUIRE(sendmsg(pair[0], &message, 0) == 3);

	*message.msg_iov = (struct iovec){ data, 2 };
	message.msg_controllen = 128;
	CALL(recvmsg, pair[1], &message, MSG_TRUNC);
	expect("recvmsg(fd: " SOCKET ", msg: { " NO_NAME
	       ", msg_iov: [{ iov_base: \"ab\", iov_len: 2 }], msg_iovlen: 1, msg_control: [%s, { cmsg_len: %d, cmsg_level: SOCKET, cmsg_type: RIGHTS, cmsg_data: [%d</dev/null>, %d</dev/zero>] }], msg_controllen: 128 => %d, msg_flags: TRUNC }, flags: TRUNC) = 3",
	       pair[1], credentials, WORD_SIZE + 16, next, next + 1, size);
	message.msg_controllen = CMSG_LEN(4);
	CALL(recvmsg, pair[1], &message, 0);
	expect("recvmsg(<*>cmsg_type: CREDENTIALS, cmsg_data: { pid: %d, ... } }], msg_controllen: %d, msg_flags: CTRUNC|TRUNC }, flags: 0) = 2",
	       self.pid, WORD_SIZE + 12);
	CALL(recvmsg, pair[1], &message, MSG_DONTWAIT);
	expect("recvmsg(fd: " SOCKET ", msg: { " NO_NAME
	       ", msg_iov: %p, msg_iovlen: 1, msg_control: %p, msg_controllen: %d }, flags: DONTWAIT) = " AGAIN,
	       pair[1], message.msg_iov, control, WORD_SIZE + 12);

	add_control(control, 999, "wxyz", 4);
	control[0] = 5000;
	CALL(sendmsg, pair[0], &message, 0);
	expect("sendmsg(<*>msg_control: [{ cmsg_len: 5000, cmsg_level: SOCKET, cmsg_type: 0x3e7, cmsg_data: \"wxyz\"... }], <*>) = " INVALID);
	control[0] = 0;
	CALL(sendmsg, pair[0], &message, 0);
	expect("sendmsg(<*>msg_control: [{ cmsg_len: 0, cmsg_level: SOCKET, cmsg_type: 0x3e7 }], <*>) = " INVALID);
}

static void ancillary(void)
{
	struct sockaddr_in address, from;
	int fd = bound_socket(SOCK_DGRAM, &address), port = ntohs(address.sin_port);
	long control[32], *stamp = (long *)CMSG_DATA((struct cmsghdr *)control);
	struct msghdr message = { .msg_name = &from,
				  .msg_namelen = 16,
				  .msg_control = control,
				  .msg_controllen = sizeof(control) };

	enable(fd, SOL_SOCKET, SO_TIMESTAMP_OLD);
	enable(fd, IPPROTO_IP, IP_PKTINFO);
	enable(fd, IPPROTO_IP, IP_RECVTTL);
	enable(fd, IPPROTO_IP, IP_TTL);
	REQUIRE(!sendto(fd, "", 0, 0, (struct sockaddr *)&address, sizeof(address)));
	CALL(recvmsg, fd, &message, 0);
	expect("recvmsg(<*>msg_name: { .family: INET, port: %d, addr: 127.0.0.1 }, msg_namelen: 16, <*>cmsg_type: TIMESTAMP_OLD, cmsg_data: { tv_sec: %ld, tv_usec: %ld } }, <*>cmsg_level: IP, cmsg_type: PKTINFO, cmsg_data: { ipi_ifindex: 1<lo>, ipi_spec_dst: 127.0.0.1, ipi_addr: 127.0.0.1 } }, <*>cmsg_type: TTL, cmsg_data: 1 }], <*>) = 0",
	       port, stamp[0], stamp[1]);

	/* Once connected elsewhere, our first socket keeps its port but refuses what comes to it.
	 */
	REQUIRE(!connect(fd, (struct sockaddr *)&address, sizeof(address)));
	fd = socket(AF_INET, SOCK_DGRAM, 0);
	enable(fd, IPPROTO_IP, IP_RECVERR);
	REQUIRE(!sendto(fd, "", 0, 0, (struct sockaddr *)&address, sizeof(address)));
	wait_for(fd, POLLERR);
	message.msg_controllen = sizeof(control);
	CALL(recvmsg, fd, &message, MSG_ERRQUEUE);
	expect("recvmsg(<*>cmsg_type: RECVERR, cmsg_data: { ee_errno: ECONNREFUSED, ee_origin: ICMP, ee_type: 3, ee_code: 3, ee_info: 0, ee_data: 0, offender: { .family: INET, port: 0, addr: 127.0.0.1 } } }], <*>msg_flags: ERRQUEUE }, flags: ERRQUEUE) = 0");
}

/* SO_PASSPIDFD and SO_PEERPIDFD, of Linux 6.5. */
static void pidfds(void)
{
	long control[32];
	struct msghdr message = { .msg_control = control, .msg_controllen = sizeof(control) };
	int fd, length = sizeof(fd);

	if (setsockopt(pair[0], SOL_SOCKET, 76, &(int){ 1 }, sizeof(int)))
		return;
	REQUIRE(write(pair[1], "x", 1) == 1);
	CALL(recvmsg, pair[0], &message, 0);
	memcpy(&fd, CMSG_DATA((struct cmsghdr *)control), sizeof(fd));
	expect("recvmsg(<*>cmsg_type: PIDFD, cmsg_data: %d<anon_inode:[pidfd]> }], <*>) = 0", fd);
	CALL(getsockopt, pair[0], SOL_SOCKET, 77, &fd, &length);
	expect("getsockopt(<*>optname: PEERPIDFD, optval: %d<anon_inode:[pidfd]>, optlen: 4) = 0",
	       fd);
}

int main(void)
{
	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
	datagrams();
	discarding();
	several();
	many();
	passing();
	ancillary();
	pidfds();
	return 0;
}
