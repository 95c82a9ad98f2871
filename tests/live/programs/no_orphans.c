/* no_orphans COMMAND...: ends as the command does, but fails if that leaves a process behind. */
#include <sys/prctl.h>
#include <sys/wait.h>

#include "expect.h"

int main(int argc, char **argv)
{
	pid_t child;
	int status;

	REQUIRE(argc > 1 && !prctl(PR_SET_CHILD_SUBREAPER, 1));
	child = fork();
	if (!child)
		REQUIRE(!execvp(argv[1], argv + 1));
	REQUIRE(waitpid(child, &status, 0) == child && WIFEXITED(status));
	REQUIRE(waitpid(-1, NULL, WNOHANG) < 0);
	return WEXITSTATUS(status);
}
