#include "base/errand.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/close_all.h"
#include "base/kernel_files.h"
#include "base/shortage.h"

#define LOOK_INTERVAL_MS 50

/* Whether it has had a CPU since the last look, or waits for one. */
static bool is_moving(int proc, pid_t child, u64 *time_used)
{
	char *stat = read_text_at(proc, "%d/stat", child);
	bool is_runnable = stat && strstr(stat, ") R ");
	u64 before = *time_used;
	clockid_t clock;

	free(stat);
	if (!clock_getcpuclockid(child, &clock))
		*time_used = clock_ns(clock);
	return is_runnable || *time_used != before;
}

static bool has_ended_in_time(int proc, pid_t child, int patience_ms)
{
	struct pollfd end = { (int)syscall(SYS_pidfd_open, child, 0), POLLIN, 0 };
	u64 time_used = 0;
	int slept = 0;

	while (slept < patience_ms && !waitpid(child, NULL, WNOHANG)) {
		poll(&end, 1, LOOK_INTERVAL_MS);
		slept = end.revents || is_moving(proc, child, &time_used) ?
				0 :
				slept + LOOK_INTERVAL_MS;
	}
	if (end.fd >= 0)
		close(end.fd);
	return slept < patience_ms;
}

int errand_run(int (*work)(void *context), void *context, int *fds, size_t count, int proc,
	       int patience_ms)
{
	/* An exit status would be lost if SIGCHLD was ignored when augtrace began. */
	int *shared =
		mmap(NULL, sizeof(int), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	int result = ERRAND_FAILED;
	pid_t child;

	if (shared == MAP_FAILED) {
		shortage_note();
		return result;
	}
	*shared = result;
	child = fork();
	if (!child) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		close_all_but(fds, count);
		*shared = work(context);
		_exit(EXIT_SUCCESS);
	}
	if (child < 0) {
		shortage_note();
	} else if (has_ended_in_time(proc, child, patience_ms)) {
		result = *shared;
	} else {
		kill(child, SIGKILL);
		result = ERRAND_STUCK;
	}
	munmap(shared, sizeof(int));
	return result;
}
