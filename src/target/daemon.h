/* For strace's -D: the command stays the child of whoever started augtrace. */
#ifndef AUGTRACE_TARGET_DAEMON_H
#define AUGTRACE_TARGET_DAEMON_H

#include "config/options.h"

/*
 * Like fork() with the roles swapped: it returns 0 in the calling process, and that one's id in a
 * new grandchild. There `pidfd` becomes readable when it has ended. Returns -1 with errno set.
 */
pid_t daemon_fork(enum daemon_kind kind, int *pidfd);

#endif
