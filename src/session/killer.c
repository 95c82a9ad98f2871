#include "session/killer.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/message.h"

/* A thread that is being born has no id yet, and one in a deep sleep may never end. */
#define ROUNDS_MAX 200
#define ROUND_MICROSECONDS 5000

static _Noreturn void wait_and_kill(int fd, const struct capture *capture)
{
	struct id_list tids = { 0 };
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	setsid();
	if (TEMP_FAILURE_RETRY(read(fd, &byte, 1)) < 0)
		_exit(EXIT_TRACER_FAILED);
	for (int round = 0; round < ROUNDS_MAX && capture_has_threads(capture); round++) {
		tids.count = 0;
		capture_list_threads(capture, &tids);
		for (size_t i = 0; i < tids.count; i++)
			kill(tids.ids[i], SIGKILL);
		usleep(ROUND_MICROSECONDS);
	}
	_exit(0);
}

int killer_start(struct killer *killer, const struct capture *capture)
{
	int ends[2];
	pid_t pid = pipe2(ends, O_CLOEXEC) ? -1 : fork();

	if (pid < 0)
		return fail("cannot start a process for --kill-on-exit: %m; check ulimit -a");
	if (!pid) {
		close(ends[1]);
		wait_and_kill(ends[0], capture);
	}
	close(ends[0]);
	*killer = (struct killer){ pid, ends[1] };
	return 0;
}

void killer_finish(struct killer *killer)
{
	if (!killer->pid)
		return;
	close(killer->fd);
	TEMP_FAILURE_RETRY(waitpid(killer->pid, NULL, 0));
	killer->pid = 0;
}
