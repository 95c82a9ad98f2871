#include <fcntl.h>
#include <linux/if_packet.h>
#include <linux/if_xdp.h>
#include <linux/netlink.h>
#include <sys/socket.h>
#include <sys/un.h>
/* Its older versions need sys/socket.h first. */
#include <linux/vm_sockets.h>

#include "sockets.h"

static void making(void)
{
	int fd, pair[2];

	fd = CALL(socket, AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, IPPROTO_TCP);
	expect("socket(family: INET, type: STREAM|NONBLOCK|CLOEXEC, protocol: TCP) = %d<TCP:[<*>]>",
	       fd);
	fd = CALL(socket, AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);
	expect("socket(family: NETLINK, type: RAW, protocol: ROUTE) = " SOCKET, fd);
	CALL(socket, AF_PACKET, SOCK_DGRAM | 0x100, htons(0x806));
	expect("socket(family: PACKET, type: DGRAM|0x100, protocol: ARP) = " INVALID);
	CALL(socket, 999, 9, 7);
	expect("socket(family: 0x3e7, type: 0x9, protocol: 7) = %s", result());
	CALL(socketpair, AF_UNIX, SOCK_SEQPACKET, 0, pair);
	expect("socketpair(family: UNIX, type: SEQPACKET, protocol: 0, usockvec: [%d<UNIX-SEQPACKET:[<*>]>, %d<UNIX-SEQPACKET:[<*>]>]) = 0",
	       pair[0], pair[1]);
	CALL(socketpair, AF_INET, SOCK_STREAM, 0, pair);
	expect("socketpair(family: INET, type: STREAM, protocol: IP, usockvec: %p) = %s", pair,
	       result());
}

static void connecting(void)
{
	struct sockaddr_in address, peer;
	int server = bound_socket(SOCK_STREAM, &address), port = ntohs(address.sin_port);
	int client = socket(AF_INET, SOCK_STREAM, 0), length = 99, fd;
	char room[128];

	CALL(listen, server, 5);
	expect("listen(fd: %d<TCP:[127.0.0.1:%d]>, backlog: 5) = 0", server, port);
	CALL(getpeername, client, room, &length);
	expect("getpeername(fd: " SOCKET ", usockaddr: %p, usockaddr_len: 99) = %s", client, room,
	       result());
	CALL(connect, client, &address, sizeof(address));
	expect("connect(fd: " SOCKET
	       ", uservaddr: { .family: INET, port: %d, addr: 127.0.0.1 }, addrlen: 16) = 0",
	       client, port);
	CALL(getpeername, client, room, &length);
	expect("getpeername(fd: " SOCKET
	       ", usockaddr: { .family: INET, port: %d, addr: 127.0.0.1 }, usockaddr_len: 99 => 16) = 0",
	       client, port);
	fd = CALL(accept4, server, &peer, &length, SOCK_CLOEXEC);
	expect("accept4(fd: " SOCKET
	       ", upeer_sockaddr: { .family: INET, port: %d, addr: 127.0.0.1 }, upeer_addrlen: 16, flags: CLOEXEC) = %d<TCP:[127.0.0.1:%d->127.0.0.1:%d]>",
	       server, ntohs(peer.sin_port), fd, port, ntohs(peer.sin_port));
	length = 4;
	CALL(getsockname, server, room, &length);
	expect("getsockname(fd: " SOCKET
	       ", usockaddr: { .family: INET, port: %d, ... }, usockaddr_len: 4 => 16) = 0",
	       server, port);
	CALL(shutdown, client, SHUT_RDWR);
	expect("shutdown(fd: " SOCKET ", how: RDWR) = 0", client);
#ifdef __NR_accept
	CALL(accept, client, NULL, NULL);
	expect("accept(fd: " SOCKET ", upeer_sockaddr: NULL, upeer_addrlen: NULL) = " INVALID,
	       client);
#endif
}

static void naming(void)
{
	struct sockaddr_un address;
	int fd = socket(AF_UNIX, SOCK_DGRAM, 0), length = sizeof(address);

	memset(&address, 'Z', sizeof(address));
	address.sun_family = AF_UNIX;
	memcpy(address.sun_path, "path", 4);
	CALL(bind, fd, &address, 6);
	expect("bind(fd: " SOCKET ", umyaddr: { .family: UNIX, path: \"path\" }, addrlen: 6) = 0",
	       fd);
	CALL(getsockname, fd, &address, &length);
	expect("getsockname(fd: " SOCKET
	       ", usockaddr: { .family: UNIX, path: \"path\" }, usockaddr_len: 110 => 7) = 0",
	       fd);
	length = 4;
	CALL(getsockname, fd, &address, &length);
	expect("getsockname(fd: " SOCKET
	       ", usockaddr: { .family: UNIX, path: \"pa\"..., ... }, usockaddr_len: 4 => 7) = 0",
	       fd);

	/* Every process sees abstract names, so another run of this program may hold this one. */
	fd = socket(AF_UNIX, SOCK_DGRAM, 0);
	memcpy(address.sun_path, "\0ab\0c", 5);
	CALL(bind, fd, &address, 7);
	expect("bind(fd: " SOCKET
	       ", umyaddr: { .family: UNIX, path: @\"ab\\0c\" }, addrlen: 7) = %s",
	       fd, result());
}

/* No fd is given, so that any address is harmless. */
static void shows_as(const void *address, int length, const char *text)
{
	CALL(connect, -1, address, length);
	expect("connect(fd: -1, uservaddr: %s, addrlen: %d) = %s", text, length, result());
}

static void umem_fd(void)
{
	struct sockaddr_xdp address = { AF_XDP, XDP_SHARED_UMEM, 1, 2,
					open("/dev/null", O_RDONLY) };

	CALL(bind, -1, &address, sizeof(address));
	expect("bind(fd: -1, umyaddr: { .family: XDP, flags: SHARED_UMEM, ifindex: 1<lo>, queue_id: 2, shared_umem_fd: %u</dev/null> }, addrlen: 16) = %s",
	       address.sxdp_shared_umem_fd, result());
}

static void families(void)
{
	struct sockaddr_in6 inet6 = { .sin6_family = AF_INET6,
				      .sin6_port = htons(1025),
				      .sin6_addr = IN6ADDR_LOOPBACK_INIT };
	struct sockaddr_ll link = {
		AF_PACKET, htons(0x800), 1, 1, PACKET_BROADCAST, 6, { 2, 0, 0xab, 3, 4, 5, 6, 7 }
	};
	struct sockaddr_vm vsock = { .svm_family = AF_VSOCK,
				     .svm_port = 9,
				     .svm_cid = VMADDR_CID_ANY };

	shows_as(&inet6, 28, "{ .family: INET6, port: 1025, addr: ::1 }");
	inet6.sin6_flowinfo = htonl(0x123);
	inet6.sin6_scope_id = 2;
	shows_as(&inet6, 28,
		 "{ .family: INET6, port: 1025, flowinfo: 0x123, addr: ::1, scope_id: 2 }");
	shows_as(&inet6, 24, "{ .family: INET6, port: 1025, flowinfo: 0x123, addr: ::1 }");
	shows_as(&(struct sockaddr_nl){ AF_NETLINK, 0, 7, 0x11 }, 12,
		 "{ .family: NETLINK, pid: 7, groups: 0x11 }");
	shows_as(
		&link, 20,
		"{ .family: PACKET, protocol: IP, ifindex: 1<lo>, hatype: ETHER, pkttype: BROADCAST, halen: 6, addr: 02:00:ab:03:04:05 }");
	shows_as(&vsock, 16, "{ .family: VSOCK, port: 9, cid: ANY, flags: 0 }");
	shows_as(&(struct sockaddr){ 200, "abc" }, 5, "{ .family: 0xc8, data: \"abc\" }");
	shows_as(&(struct sockaddr){ AF_UNIX, "abc" }, 2, "{ .family: UNIX }");
	shows_as(&(struct sockaddr){ AF_UNIX, "abc" }, 0, "{}");
	shows_as((void *)1, 16, "0x1");
	shows_as(NULL, 16, "NULL");
}

int main(void)
{
	making();
	connecting();
	naming();
	families();
	umem_fd();
	return 0;
}
