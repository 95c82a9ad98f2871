/*
 * For strace's --kill-on-exit: a process that kills all that is traced once augtrace ends, even by
 * SIGKILL. Its copies of our fds keep the hooks running, so it also learns of the latest children.
 */
#ifndef AUGTRACE_SESSION_KILLER_H
#define AUGTRACE_SESSION_KILLER_H

#include "capture/capture.h"

/* All zeroes is one that was not started. */
struct killer {
	pid_t pid;
	int fd;
};

/* Returns 0, or -1 after one line. */
int killer_start(struct killer *killer, const struct capture *capture);

/* Has it kill now, and waits for that. Call it before capture_stop(). */
void killer_finish(struct killer *killer);

#endif
