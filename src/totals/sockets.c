#include "totals/sockets.h"

/* A close tells nothing, as another process may have the socket too. The idle are forgotten. */
#define SOCKETS_PER_GENERATION 32768

struct route route_of(const struct open_file *file, enum direction direction, struct endpoint peer)
{
	struct route route = { .peer = peer, .direction = direction };
	struct view protocol = view_slice(file->protocol, 0, sizeof(route.protocol));

	if (protocol.size)
		memcpy(route.protocol, protocol.data, protocol.size);
	/* Elsewhere the local port is one that the kernel picked, and would part what is alike. */
	if (direction == DIRECTION_IN || !peer.size)
		route.local = endpoint_named(file->local);
	return route;
}

struct socket *sockets_remember(struct sockets *sockets, u64 inode, struct socket socket)
{
	if (sockets->recent.count == SOCKETS_PER_GENERATION) {
		table_clear(&sockets->older);
		sockets->older = sockets->recent;
		sockets->recent = (struct table){ 0 };
	}
	sockets->recent.value_size = sizeof(socket);
	return memcpy(table_get(&sockets->recent, KEY_OF(inode)), &socket, sizeof(socket));
}

struct socket *sockets_recall(struct sockets *sockets, u64 inode)
{
	struct socket *socket = table_find(&sockets->recent, KEY_OF(inode));

	if (socket)
		return socket;
	socket = table_find(&sockets->older, KEY_OF(inode));
	return socket ? sockets_remember(sockets, inode, *socket) : NULL;
}

void sockets_clear(struct sockets *sockets)
{
	table_clear(&sockets->recent);
	table_clear(&sockets->older);
}
