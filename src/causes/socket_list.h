/* The sockets of a network namespace. */
#ifndef AUGTRACE_CAUSES_SOCKET_LIST_H
#define AUGTRACE_CAUSES_SOCKET_LIST_H

#include <netinet/in.h>

#include "causes/census.h"

/* An IPv4 address is in its mapped form. */
struct host_and_port {
	struct in6_addr host;
	u16 port;
};

struct listed_socket {
	struct host_and_port local, peer;
	/* As in <netinet/tcp.h>. */
	u32 state;
	/* 0 if no process has it. */
	u64 inode;
	/* Of a UNIX socket: its path, or "@" and its abstract name. It may be empty. */
	const char *name;
};

struct socket_list {
	struct listed_socket *sockets;
	size_t count, capacity;
	char *text;
};

enum socket_protocol { SOCKETS_TCP, SOCKETS_UDP, SOCKETS_UNIX };

struct table socket_lists_new(void);

/* Of the namespace that this thread is in, or augtrace for 0. NULL if it cannot be read. */
const struct socket_list *socket_list_of(struct census *census, pid_t tid,
					 enum socket_protocol protocol);

/* That namespace's number, or 0. */
u32 network_of(const struct census *census, pid_t tid);

/* Takes "127.0.0.1:80" or "[::1]:80". Returns false for anything else. */
bool host_and_port_parse(struct view text, struct host_and_port *parsed);

static inline bool host_and_port_equal(const struct host_and_port *a, const struct host_and_port *b)
{
	return a->port == b->port && IN6_ARE_ADDR_EQUAL(&a->host, &b->host);
}

static inline bool host_is_any(const struct in6_addr *host)
{
	return IN6_IS_ADDR_UNSPECIFIED(host) || (IN6_IS_ADDR_V4MAPPED(host) && !host->s6_addr32[3]);
}

static inline bool host_is_loopback(const struct in6_addr *host)
{
	return IN6_IS_ADDR_LOOPBACK(host) ||
	       (IN6_IS_ADDR_V4MAPPED(host) && host->s6_addr[12] == IN_LOOPBACKNET);
}

#endif
