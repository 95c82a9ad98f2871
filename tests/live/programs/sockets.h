/* Set-up that the programs on sockets share. */
#ifndef AUGTRACE_TESTS_SOCKETS_H
#define AUGTRACE_TESTS_SOCKETS_H

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include "expect.h"

#define AGAIN "-1 EAGAIN (Resource temporarily unavailable)"
#define INVALID "-1 EINVAL (Invalid argument)"
#define FAULT "-1 EFAULT (Bad address)"

static inline void wait_for(int fd, short events)
{
	REQUIRE(poll(&(struct pollfd){ .fd = fd, .events = events }, 1, -1) == 1);
}

/* A socket bound to a free port on loopback, which it leaves in `address`. */
static inline int bound_socket(int type, struct sockaddr_in *address)
{
	int fd = socket(AF_INET, type, 0);
	socklen_t length = sizeof(*address);

	*address = (struct sockaddr_in){ .sin_family = AF_INET,
					 .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	REQUIRE(!bind(fd, (struct sockaddr *)address, length));
	REQUIRE(!getsockname(fd, (struct sockaddr *)address, &length));
	return fd;
}

static inline void enable(int fd, int level, int option)
{
	REQUIRE(!setsockopt(fd, level, option, &(int){ 1 }, sizeof(int)));
}

/* As a line shows a socket, of any name. */
#define SOCKET "%d<<*>]>"

#endif
