/*
 * Reads what belongs to another process without waiting for it. Its pages may never arrive, as
 * with userfaultfd or a dead file server, and meanwhile it may hold the locks that /proc needs.
 * These need no privileges raised.
 */
#ifndef AUGTRACE_TARGET_PEEK_H
#define AUGTRACE_TARGET_PEEK_H

#include <sys/types.h>

#include "integers.h"

/* Returns how many bytes it got. If that is too few, errno is EAGAIN where more would mean a wait.
 */
size_t peek_memory(pid_t tid, void *to, size_t size, u64 address);

/* A text file in the thread's folder of /proc, to be freed; or NULL and errno, which may be EAGAIN.
 */
char *peek_text(pid_t tid, const char *name);

#endif
