/* on_terminal COMMAND...: types its input on a new terminal, and prints what that shows. */
#include <poll.h>
#include <pty.h>
#include <signal.h>
#include <sys/wait.h>

#include "expect.h"

static int forward(int from, int to)
{
	char bytes[4096];
	ssize_t size = read(from, bytes, sizeof(bytes));

	return size > 0 && write(to, bytes, size) == size;
}

int main(int argc, char **argv)
{
	struct pollfd ends[] = { { STDIN_FILENO, POLLIN, 0 }, { -1, POLLIN, 0 } };
	pid_t child = forkpty(&ends[1].fd, NULL, NULL, NULL);
	int status;

	REQUIRE(argc > 1 && child >= 0);
	if (!child) {
		/* A shell has its background jobs ignore this one. */
		signal(SIGINT, SIG_DFL);
		REQUIRE(!execvp(argv[1], argv + 1));
	}
	while (poll(ends, 2, -1) > 0) {
		if (ends[0].revents && !forward(STDIN_FILENO, ends[1].fd))
			ends[0].fd = -1;
		if (ends[1].revents && !forward(ends[1].fd, STDOUT_FILENO))
			break;
	}
	REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
	return WEXITSTATUS(status);
}
