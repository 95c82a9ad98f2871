/*
 * Sockets that are hard to find by their address. Each scene moves a number of bytes of its own.
 * Prints the ports of the closed, the plain, the dual-stack and the Fast Open scene.
 */
#include <arpa/inet.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include "expect.h"

static char data[64];

/* Returns a TCP socket, and where it can be reached over IPv4. */
static int bound(int family, struct sockaddr_in *at)
{
	struct sockaddr_in6 any = { .sin6_family = AF_INET6 };
	int fd = socket(family, SOCK_STREAM, 0);

	*at = (struct sockaddr_in){ AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	REQUIRE(inet_pton(AF_INET6, "::ffff:127.0.0.1", &any.sin6_addr));
	REQUIRE(family == AF_INET ? !bind(fd, (void *)at, sizeof(*at)) :
				    !bind(fd, (void *)&any, sizeof(any)));
	REQUIRE(!getsockname(fd, (void *)&any, &(socklen_t){ sizeof(any) }));
	at->sin_port = any.sin6_port;
	printf("%d ", ntohs(at->sin_port));
	return fd;
}

static int connected(int listener, const void *address, socklen_t size, int *server)
{
	int client = socket(((const struct sockaddr *)address)->sa_family, SOCK_STREAM, 0);

	REQUIRE(!listen(listener, 1) && !connect(client, address, size));
	*server = accept(listener, NULL, NULL);
	return client;
}

static void await_hangup(int fd)
{
	REQUIRE(poll(&(struct pollfd){ .fd = fd }, 1, -1) == 1);
}

static void be_refused(void)
{
	struct sockaddr_in at;

	bound(AF_INET, &at);
	REQUIRE(connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&at, sizeof(at)));
	REQUIRE(sendto(socket(AF_INET, SOCK_DGRAM, 0), data, 1, 0, (void *)&at, sizeof(at)) == 1);
}

static void read_after_the_end(void)
{
	struct sockaddr_in at;
	int listener = bound(AF_INET, &at), server;
	int client = connected(listener, &at, sizeof(at), &server);

	REQUIRE(!shutdown(client, SHUT_WR) && !read(server, data, 1));
	REQUIRE(write(server, data, 2) == 2 && !close(server));
	await_hangup(client);
	REQUIRE(read(client, data, sizeof(data)) == 2);

	client = connected(listener, &at, sizeof(at), &server);
	REQUIRE(!setsockopt(server, SOL_SOCKET, SO_LINGER, &(struct linger){ 1, 0 },
			    sizeof(struct linger)) &&
		!close(server));
	await_hangup(client);
	REQUIRE(read(client, data, sizeof(data)) < 0);
}

static void talk(int listener, const void *address, socklen_t size, ssize_t bytes)
{
	int server, client = connected(listener, address, size, &server);

	REQUIRE(write(client, data, bytes) == bytes && read(server, data, sizeof(data)) == bytes);
	REQUIRE(!close(server) && !read(client, data, sizeof(data)));
}

int main(void)
{
	struct sockaddr_un path = { AF_UNIX, "here.sock" };
	int listener = socket(AF_UNIX, SOCK_STREAM, 0);
	struct sockaddr_in at;

	be_refused();
	read_after_the_end();
	talk(bound(AF_INET6, &at), &at, sizeof(at), 3);
	REQUIRE(!bind(listener, (void *)&path, sizeof(path)));
	talk(listener, &path, sizeof(path), 4);

	REQUIRE(!listen(bound(AF_INET, &at), 1));
	REQUIRE(sendto(socket(AF_INET, SOCK_STREAM, 0), data, 5, MSG_FASTOPEN, (void *)&at,
		       sizeof(at)) == 5);
	puts("");
	return 0;
}
