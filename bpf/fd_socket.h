/* Describes a socket: its protocol and both of its ends. */
#ifndef AUGTRACE_BPF_FD_SOCKET_H
#define AUGTRACE_BPF_FD_SOCKET_H

#include "kernel.h"
#include "record.h"

#define AF_UNIX 1
#define AF_INET 2
#define AF_INET6 10
#define AF_NETLINK 16

/* Returns the length of what it wrote. */
INLINE u32 unix_name_copy(u8 *to, u64 sock)
{
	u64 address = KREAD(unix_sock, sock, addr);
	u64 length = KREAD(unix_address, address, len) - sizeof(u16);

	length = AT_MOST(length, UNIX_NAME_MAX + 1);
	return !address || KCOPY(to, length, unix_address, address + sizeof(u16), name) ? 0 :
											  length;
}

/* Returns the length of the names that it wrote after `socket`. */
INLINE u32 describe_unix_socket(u64 sock, struct fd_socket *socket)
{
	u64 peer = KREAD(unix_sock, sock, peer);
	u64 peer_file = KREAD(socket, KREAD(sock, peer, sk_socket), file);
	u64 length = peer ? unix_name_copy((void *)(socket + 1), peer) : 0;

	socket->peer_inode = KREAD(inode, KREAD(file, peer_file, f_inode), i_ino);
	socket->peer_name_size = length;
	return length +
	       unix_name_copy((u8 *)(socket + 1) + AT_MOST(length, UNIX_NAME_MAX + 1), sock);
}

/* Returns how many bytes it wrote. */
INLINE u32 describe_socket(u64 sock, struct fd_socket *socket)
{
	KERNEL_WORDS(name, KREAD(sock, sock, __sk_common.skc_prot) + KOFFSET(proto, name), 2);

	__builtin_memset(socket, 0, sizeof(*socket));
	((u64 *)socket->protocol_name)[0] = name[0];
	((u64 *)socket->protocol_name)[1] = name[1];
	socket->family = KREAD(sock, sock, __sk_common.skc_family);
	socket->type = KREAD(sock, sock, sk_type);
	socket->protocol = KREAD(sock, sock, sk_protocol);
	switch (socket->family) {
	case AF_UNIX:
		if (KHAS(unix_sock, peer))
			return sizeof(*socket) + describe_unix_socket(sock, socket);
		return sizeof(*socket);
	case AF_NETLINK:
		socket->netlink_port = KREAD(netlink_sock, sock, portid);
		return sizeof(*socket);
	case AF_INET:
		*(u32 *)socket->local = KREAD(sock, sock, __sk_common.skc_rcv_saddr);
		*(u32 *)socket->peer = KREAD(sock, sock, __sk_common.skc_daddr);
		break;
	case AF_INET6:
		if (!KHAS(sock, __sk_common.skc_v6_daddr))
			return sizeof(*socket);
		KCOPY(socket->local, 16, sock, sock, __sk_common.skc_v6_rcv_saddr);
		KCOPY(socket->peer, 16, sock, sock, __sk_common.skc_v6_daddr);
		break;
	default:
		return sizeof(*socket);
	}
	socket->local_port = KREAD(sock, sock, __sk_common.skc_num);
	socket->peer_port = __builtin_bswap16(KREAD(sock, sock, __sk_common.skc_dport));
	/* A connection that has ended gives its port back, though the fd may yet be read. */
	if (!socket->local_port && socket->peer_port)
		socket->local_port = __builtin_bswap16(KREAD(inet_sock, sock, inet_sport));
	return sizeof(*socket);
}

#endif
