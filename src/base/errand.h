/*
 * Work that a dead FUSE or NFS server could hold up for ever. It is done by a child process, since
 * a thread that not even SIGKILL ends would keep all of augtrace from exiting.
 */
#ifndef AUGTRACE_BASE_ERRAND_H
#define AUGTRACE_BASE_ERRAND_H

#include <stddef.h>

enum { ERRAND_FAILED = -1, ERRAND_STUCK = -2 };

/*
 * Returns what `work` does, which must not be negative. The child has only the given fds, of which
 * any may be -1. It is stuck once it has slept for `patience_ms` on end. `proc` is an fd for /proc.
 */
int errand_run(int (*work)(void *context), void *context, int *fds, size_t count, int proc,
	       int patience_ms);

#endif
