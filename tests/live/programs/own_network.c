/* own_network COMMAND...: runs it in a new network namespace, which has only its loopback. */
#include <net/if.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

#include "expect.h"

int main(int argc, char **argv)
{
	struct ifreq loopback = { .ifr_name = "lo", .ifr_flags = IFF_UP };

	REQUIRE(argc > 1 && !unshare(CLONE_NEWNET));
	REQUIRE(!ioctl(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), SIOCSIFFLAGS, &loopback));
	execvp(argv[1], argv + 1);
	perror(argv[1]);
	return EXIT_FAILURE;
}
