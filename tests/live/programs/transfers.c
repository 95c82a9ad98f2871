/* Moves data in each form that a dump tells apart: one buffer, a vector, and a batch. */
#include <linux/netlink.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "expect.h"

int main(void)
{
	static char first[5], second[40], third[9];
	struct iovec sent[] = { { "abc", 3 }, { "a buffer of two rows\n\377", 22 } };
	struct iovec room[] = { { first, sizeof(first) },
				{ second, sizeof(second) },
				{ third, sizeof(third) } };
	struct mmsghdr outgoing[] = { { .msg_hdr = { .msg_iov = sent, .msg_iovlen = 1 } },
				      { .msg_hdr = { .msg_iov = sent, .msg_iovlen = 2 } } };
	struct mmsghdr incoming = { .msg_hdr = { .msg_iov = room, .msg_iovlen = 3 } };
	struct nlmsghdr nothing = { .nlmsg_len = sizeof(nothing), .nlmsg_type = NLMSG_NOOP };
	int pair[2];

	closefrom(3);
	REQUIRE(!socketpair(AF_UNIX, SOCK_DGRAM, 0, pair));
	REQUIRE(writev(pair[0], sent, 2) > 0);
	REQUIRE(readv(pair[1], room, 3) > 0);
	REQUIRE(sendmmsg(pair[0], outgoing, 2, 0) == 2);
	REQUIRE(recv(pair[1], second, sizeof(second), 0) > 0);
	REQUIRE(recvmmsg(pair[1], &incoming, 1, 0, NULL) == 1);
	REQUIRE(send(socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE), &nothing, sizeof(nothing), 0) >
		0);
	REQUIRE(write(99, "refused", 7) < 0);
	return 0;
}
