#include <linux/net.h>

#include "sockets.h"

/* Where there is no socketcall, the same lines must come from the direct calls. */
#ifdef __NR_socketcall
#define SOCKETCALL(name, selector, ...) CALL(socketcall, selector, ((long[]){ __VA_ARGS__ }))
#else
#define SOCKETCALL(name, selector, ...) CALL(name, __VA_ARGS__)
#endif

int main(void)
{
	struct sockaddr_in address;
	int server = bound_socket(SOCK_DGRAM, &address), port = ntohs(address.sin_port), fd;
	char data[8];
	struct msghdr message = { .msg_iov = &(struct iovec){ data, sizeof(data) },
				  .msg_iovlen = 1 };

	fd = SOCKETCALL(socket, SYS_SOCKET, AF_INET, SOCK_DGRAM, 0);
	expect("socket(family: INET, type: DGRAM, protocol: IP) = %d<UDP:[<*>]>", fd);
	SOCKETCALL(connect, SYS_CONNECT, fd, (long)&address, 16);
	expect("connect(fd: " SOCKET
	       ", uservaddr: { .family: INET, port: %d, addr: 127.0.0.1 }, addrlen: 16) = 0",
	       fd, port);
	SOCKETCALL(sendto, SYS_SENDTO, fd, (long)"hi", 2, 0, (long)&address, 16);
	expect("sendto(fd: " SOCKET
	       ", buff: \"hi\", len: 2, flags: 0, addr: { .family: INET, port: %d, addr: 127.0.0.1 }, addr_len: 16) = 2",
	       fd, port);
	SOCKETCALL(recvmsg, SYS_RECVMSG, server, (long)&message, 0);
	expect("recvmsg(fd: " SOCKET
	       ", msg: { msg_name: NULL, msg_namelen: 0, msg_iov: [{ iov_base: \"hi\", iov_len: 8 }], msg_iovlen: 1, msg_control: NULL, msg_controllen: 0, msg_flags: 0 }, flags: 0) = 2",
	       server);
#if defined(__NR_socketcall) || defined(__NR_send)
	SOCKETCALL(send, SYS_SEND, fd, (long)"ho", 2, MSG_NOSIGNAL);
	expect("send(fd: " SOCKET ", buff: \"ho\", len: 2, flags: NOSIGNAL) = 2", fd);
	SOCKETCALL(recv, SYS_RECV, server, (long)data, 8, 0);
	expect("recv(fd: " SOCKET ", ubuf: \"ho\", size: 8, flags: 0) = 2", server);
#endif
	SOCKETCALL(accept, SYS_ACCEPT, -1, 0, 0);
	expect("accept(fd: -1, upeer_sockaddr: NULL, upeer_addrlen: NULL) = %s", result());
#ifdef __NR_socketcall
	CALL(socketcall, 99, NULL);
	expect("socketcall(call: 0x63, args: NULL) = " INVALID);
	CALL(socketcall, SYS_BIND, 1);
	expect("socketcall(call: BIND, args: 0x1) = " FAULT);
#endif
	return 0;
}
