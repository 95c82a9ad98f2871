#include "target/daemon.h"

#include <errno.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

pid_t daemon_fork(enum daemon_kind kind, int *pidfd)
{
	pid_t original = getpid(), pid;

	*pidfd = (int)syscall(SYS_pidfd_open, original, 0);
	pid = *pidfd < 0 ? -1 : fork();
	if (pid > 0)
		TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
	if (pid)
		return pid > 0 ? 0 : -1;

	/* The command would otherwise have a child that it never started. */
	pid = fork();
	if (pid > 0)
		_exit(0);
	if (pid < 0 || (kind == DAEMON_IN_OWN_GROUP && setpgid(0, 0)) ||
	    (kind == DAEMON_IN_OWN_SESSION && setsid() < 0))
		return -1;
	return original;
}
