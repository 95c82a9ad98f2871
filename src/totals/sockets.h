/* Remembers, by its inode, whom each socket talks to and who began it. */
#ifndef AUGTRACE_TOTALS_SOCKETS_H
#define AUGTRACE_TOTALS_SOCKETS_H

#include "base/table.h"
#include "decode/endpoints.h"

enum direction { DIRECTION_UNKNOWN, DIRECTION_OUT, DIRECTION_IN, DIRECTION_NONE };

/* What one row of --report peers is of. It has no padding. */
struct route {
	struct endpoint peer, local;
	u8 protocol[sizeof(((struct fd_socket *)0)->protocol_name)];
	u8 direction;
};

struct socket {
	struct route route;
	/* Its connection is counted, and may yet turn out to have failed. */
	bool is_connecting;
};

/* All zeroes is none. */
struct sockets {
	struct table recent, older;
};

struct route route_of(const struct open_file *file, enum direction direction, struct endpoint peer);

/* What these two return is good until the next call of either. The second may return NULL. */
struct socket *sockets_remember(struct sockets *sockets, u64 inode, struct socket socket);
struct socket *sockets_recall(struct sockets *sockets, u64 inode);

void sockets_clear(struct sockets *sockets);

#endif
