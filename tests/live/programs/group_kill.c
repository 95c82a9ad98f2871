/* group_kill COUNT: ends that many children with one SIGTERM to their group. */
#include <signal.h>
#include <sys/wait.h>

#include "expect.h"

int main(int argc, char **argv)
{
	REQUIRE(argc == 2 && !setpgid(0, 0));
	for (long left = strtol(argv[1], NULL, 10); left > 0; left--) {
		pid_t child = fork();

		REQUIRE(child >= 0);
		if (!child)
			return pause();
	}
	REQUIRE(signal(SIGTERM, SIG_IGN) != SIG_ERR && !kill(0, SIGTERM));
	while (wait(NULL) > 0)
		;
	return 0;
}
