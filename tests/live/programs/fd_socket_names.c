/* Sockets are named by protocol and ends, which getsockname() and fstat() confirm. */
#include <arpa/inet.h>
#include <linux/netlink.h>
#include <sys/stat.h>
#include <sys/un.h>

#include "fd_names.h"

static unsigned long long inode_of(int fd)
{
	struct stat64 status;

	REQUIRE(!fstat64(fd, &status));
	return status.st_ino;
}

/* Both families keep the port at the same place. */
static int port_of(int fd)
{
	struct sockaddr_in6 address = { 0 };

	REQUIRE(!getsockname(fd, (void *)&address, &(socklen_t){ sizeof(address) }));
	return ntohs(address.sin6_port);
}

static void inet_sockets(int type, const char *protocol, void *loopback, const char *host)
{
	int family = ((struct sockaddr *)loopback)->sa_family;
	int server = socket(family, type, 0), client = socket(family, type, 0), port;
	struct sockaddr_storage address;
	socklen_t size =
		family == AF_INET ? sizeof(struct sockaddr_in) : sizeof(struct sockaddr_in6);

	expect_name(server, "<%s:[%llu]>", protocol, inode_of(server));
	REQUIRE(!bind(server, loopback, size) && (type == SOCK_DGRAM || !listen(server, 1)));
	port = port_of(server);
	expect_name(server, "<%s:[%s:%d]>", protocol, host, port);
	REQUIRE(!getsockname(server, (void *)&address, &size));
	REQUIRE(!connect(client, (void *)&address, size));
	expect_name(client, "<%s:[%s:%d->%s:%d]>", protocol, host, port_of(client), host, port);
	if (type == SOCK_STREAM)
		expect_name(accept(server, NULL, NULL), "<%s:[%s:%d->%s:%d]>", protocol, host, port,
			    host, port_of(client));
}

static void unix_pair(int type, const char *protocol)
{
	int ends[2];

	REQUIRE(!socketpair(AF_UNIX, type, 0, ends));
	expect_name(ends[0], "<%s:[%llu->%llu]>", protocol, inode_of(ends[0]), inode_of(ends[1]));
	close(ends[0]);
	expect_name(ends[1], "<%s:[%llu]>", protocol, inode_of(ends[1]));
}

static void unix_server(const char *name)
{
	int server = socket(AF_UNIX, SOCK_STREAM, 0), client = socket(AF_UNIX, SOCK_STREAM, 0), fd;
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	socklen_t size = sizeof(address.sun_family) + strlen(name);

	memcpy(address.sun_path, name, size - sizeof(address.sun_family));
	if (*name == '@')
		address.sun_path[0] = '\0';
	REQUIRE(!bind(server, (void *)&address, size) && !listen(server, 1));
	expect_name(server, "<UNIX-STREAM:[%llu,%s]>", inode_of(server), name);
	REQUIRE(!connect(client, (void *)&address, size));
	fd = accept(server, NULL, NULL);
	expect_name(client, "<UNIX-STREAM:[%llu->%llu]>", inode_of(client), inode_of(fd));
	expect_name(fd, "<UNIX-STREAM:[%llu->%llu,%s]>", inode_of(fd), inode_of(client), name);
}

static void netlink_socket(void)
{
	struct sockaddr_nl address = { .nl_family = AF_NETLINK };
	int fd = socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE);

	expect_name(fd, "<NETLINK:[%llu]>", inode_of(fd));
	REQUIRE(!bind(fd, (void *)&address, sizeof(address)));
	REQUIRE(!getsockname(fd, (void *)&address, &(socklen_t){ sizeof(address) }));
	expect_name(fd, "<NETLINK:[ROUTE:%u]>", address.nl_pid);
}

int main(void)
{
	struct sockaddr_in v4 = { .sin_family = AF_INET,
				  .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
	struct sockaddr_in6 v6 = { .sin6_family = AF_INET6, .sin6_addr = IN6ADDR_LOOPBACK_INIT };
	char name[sizeof(((struct sockaddr_un *)NULL)->sun_path) + 1] = "";

	inet_sockets(SOCK_STREAM, "TCP", &v4, "127.0.0.1");
	inet_sockets(SOCK_DGRAM, "UDP", &v4, "127.0.0.1");
	inet_sockets(SOCK_STREAM, "TCPv6", &v6, "[::1]");
	inet_sockets(SOCK_DGRAM, "UDPv6", &v6, "[::1]");
	unix_pair(SOCK_STREAM, "UNIX-STREAM");
	unix_pair(SOCK_DGRAM, "UNIX-DGRAM");
	unix_pair(SOCK_SEQPACKET, "UNIX-SEQPACKET");
	unix_server("socket");
	unix_server(memset(name, 's', sizeof(name) - 1));
	snprintf(name, sizeof(name), "@augtrace-test-%d", getpid());
	unix_server(name);
	netlink_socket();
	return 0;
}
