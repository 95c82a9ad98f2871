/* Sends and receives with awkward values, for the comparison with strace's text. */
#include <linux/if_packet.h>
#include <sys/un.h>

#include "sockets.h"

#define BAD 1
#define MANY 40

union control {
	struct cmsghdr header;
	unsigned char bytes[2048];
};

static void send_control(const void *control, size_t size)
{
	CALL(sendmsg, -1,
	     &((struct msghdr){ .msg_control = (void *)control, .msg_controllen = size }), 0);
}

static void send_one(int level, int type, size_t size)
{
	union control control = { { CMSG_LEN(size), level, type } };

	for (size_t i = 0; i < size; i++)
		CMSG_DATA(&control.header)[i] = i % 4 || i % 16 == 12 ? 0 : i / 4 + 1;
	send_control(&control, CMSG_SPACE(size));
}

static void send_every_kind(void)
{
	static const int levels[] = { SOL_SOCKET, SOL_IP,      SOL_IPV6, IPPROTO_TCP, IPPROTO_UDP,
				      SOL_PACKET, SOL_NETLINK, SOL_TLS,	 SOL_ALG,     999 };
	static const size_t sizes[] = { 0, 1, 4, 12, 16, 20, 64 };

	for (size_t i = 0; i < sizeof(levels) / sizeof(*levels); i++)
		for (int type = 0; type < (i < 3 ? 90 : 10); type++)
			for (size_t j = 0; j < sizeof(sizes) / sizeof(*sizes); j++)
				send_one(levels[i], type, sizes[j]);
}

static void send_malformed(void)
{
	union control control = { { CMSG_LEN(4), SOL_SOCKET, SCM_RIGHTS } };

	for (size_t size = 0; size <= CMSG_SPACE(4) + CMSG_LEN(1); size++)
		send_control(&control, size);
	control.header.cmsg_len = 3;
	send_control(&control, 64);
	send_control((void *)BAD, 64);
	send_one(SOL_SOCKET, SCM_RIGHTS, MANY * sizeof(int));
	for (int i = 0; i < MANY; i++)
		memcpy(control.bytes + i * CMSG_SPACE(0), &(struct cmsghdr){ CMSG_LEN(0), 999, i },
		       CMSG_LEN(0));
	send_control(&control, MANY * CMSG_SPACE(0));
}

static void send_headers(void)
{
	struct sockaddr_un path = { AF_UNIX, "/none" };
	struct iovec parts[] = { { "abc", 3 }, { "de", 2 } };

	CALL(sendmsg, -1, NULL, -1);
	CALL(sendmsg, -1, BAD, 0x100000);
	CALL(sendmsg, -1, &((struct msghdr){ &path, sizeof(path), parts, 2, .msg_flags = -1 }), 0);
	CALL(sendmsg, -1, &((struct msghdr){ &path, 0, parts, 0, .msg_flags = 0 }), 0);
	CALL(sendmsg, -1, &((struct msghdr){ (void *)BAD, -1, (void *)BAD, 1, .msg_flags = 0 }), 0);
	CALL(sendto, -1, "abc", 3, MSG_NOSIGNAL, &path, sizeof(path));
	CALL(sendto, -1, "abc", 0, 0, &path, 1);
	CALL(recvmsg, -1, &((struct msghdr){ &path, sizeof(path), parts, 2, .msg_flags = 0 }), 0);
	CALL(recvmsg, -1, BAD, 0);
	CALL(recvfrom, -1, &path, 1, 0, &path, &(int){ 16 });
	CALL(recvfrom, -1, &path, 1, 0, NULL, &(int){ 16 });
	CALL(recvfrom, -1, &path, 1, 0, &path, BAD);
	CALL(sendmmsg, -1, BAD, 1, 0);
	CALL(recvmmsg, -1, BAD, 1, 0, BAD);
}

static void receive(int fd, size_t name_size, size_t control_size, int flags)
{
	struct sockaddr_storage name = { 0 };
	union control control = { 0 };
	char data[4] = "";

	CALL(recvmsg, fd,
	     &((struct msghdr){ name_size ? &name : NULL, name_size,
				(struct iovec[]){ { data, 1 }, { data + 1, 3 } }, 2,
				control_size ? &control : NULL, control_size, 0 }),
	     flags);
}

static void pass_fds(void)
{
	union control control = { { CMSG_LEN(2 * sizeof(int)), SOL_SOCKET, SCM_RIGHTS } };
	struct msghdr message = { .msg_iov = &(struct iovec){ "ab", 2 },
				  .msg_iovlen = 1,
				  .msg_control = &control,
				  .msg_controllen = CMSG_SPACE(2 * sizeof(int)) };
	int pair[2];

	CALL(socketpair, AF_UNIX, SOCK_DGRAM, 0, pair);
	enable(pair[1], SOL_SOCKET, SO_PASSCRED);
	for (int i = 0; i < 3; i++)
		CALL(sendmsg, pair[0], &message, 0);
	receive(pair[1], 128, sizeof(control), MSG_CMSG_CLOEXEC);
	receive(pair[1], 0, CMSG_LEN(4), 0);
	receive(pair[1], 0, 0, 0);
}

static void exchange_datagrams(void)
{
	static const int options[] = { IP_PKTINFO, IP_RECVTTL, IP_RECVTOS, IP_RECVORIGDSTADDR,
				       IP_RECVERR };
	struct sockaddr_in address, from;
	int fd = bound_socket(SOCK_DGRAM, &address), closed;
	char data[8] = "abcdefg";
	struct iovec part = { data, 6 };
	struct mmsghdr batch[3] = { { { &address, sizeof(address), &part, 1, NULL, 0, 0 }, 0 } };

	for (size_t i = 0; i < sizeof(options) / sizeof(*options); i++)
		enable(fd, SOL_IP, options[i]);
	enable(fd, SOL_SOCKET, SO_TIMESTAMP);
	batch[1] = batch[0];
	CALL(sendmmsg, fd, batch, 3, 0);
	CALL(sendmmsg, -1, batch, 2, 0);
	CALL(sendmmsg, fd, batch, 0, 0);
	wait_for(fd, POLLIN);
	receive(fd, 128, 512, MSG_PEEK);
	receive(fd, 8, 0, MSG_PEEK | MSG_TRUNC);
	CALL(recvfrom, fd, data, 2, MSG_PEEK | MSG_TRUNC, &from, &(int){ 128 });
	CALL(recvfrom, fd, data, 8, MSG_PEEK, &from, &(int){ 4 });
	CALL(recvfrom, fd, data, 8, MSG_PEEK, &from, &(int){ 0 });
	CALL(recvfrom, fd, data, 8, MSG_PEEK, NULL, &(int){ 16 });
	CALL(recvfrom, fd, data, 8, MSG_PEEK, NULL, NULL);
	CALL(recvmmsg, fd, batch, 1, MSG_PEEK, NULL);
	CALL(recvmmsg, fd, batch, 0, 0, &((struct timespec){ 5, 0 }));
	CALL(recvmmsg, fd, batch, 3, MSG_WAITFORONE, &((struct timespec){ 5, 0 }));
	CALL(recvmmsg, -1, batch, 3, 0, &((struct timespec){ 5, 0 }));
	closed = bound_socket(SOCK_DGRAM, &address);
	close(closed);
	CALL(sendto, fd, data, 2, 0, &address, sizeof(address));
	wait_for(fd, POLLERR);
	receive(fd, 16, 512, MSG_ERRQUEUE);
}

static void use_connection(void)
{
	struct sockaddr_in address, peer;
	int listener = bound_socket(SOCK_STREAM, &address), client, server;
	char data[8] = "";

	CALL(listen, listener, 1);
	client = (int)CALL(socket, AF_INET, SOCK_STREAM | SOCK_CLOEXEC, IPPROTO_TCP);
	CALL(connect, client, &address, sizeof(address));
	server = (int)CALL(accept4, listener, &peer, &(int){ 128 }, SOCK_CLOEXEC | SOCK_NONBLOCK);
	CALL(getpeername, server, &peer, &(int){ 8 });
	CALL(getpeername, listener, &peer, &(int){ 16 });
	CALL(getsockname, server, NULL, &(int){ 0 });
	CALL(getsockname, server, &peer, NULL);
	CALL(sendto, client, "abcdef", 6, 0, NULL, 0);
	wait_for(server, POLLIN);
	CALL(recvfrom, server, data, 2, 0, &peer, &(int){ 16 });
	receive(server, 16, 64, MSG_PEEK);
	CALL(recvfrom, server, data, 2, MSG_TRUNC, NULL, NULL);
	CALL(shutdown, client, SHUT_WR);
}

int main(void)
{
	send_every_kind();
	send_malformed();
	send_headers();
	pass_fds();
	exchange_datagrams();
	use_connection();
}
