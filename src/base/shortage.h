/*
 * Many look-ups take a failure to mean that the thing is not there. One that failed for want of fds
 * or memory is noted here, so that the user can be told.
 */
#ifndef AUGTRACE_BASE_SHORTAGE_H
#define AUGTRACE_BASE_SHORTAGE_H

#include <stdbool.h>

/* After a failure, in any thread. Returns whether errno tells of a shortage. */
bool shortage_note(void);

/* openat() with O_CLOEXEC, which notes a shortage. */
int open_at(int directory, const char *path, int flags);

/* Returns 0 if none was noted, or -1 after one line. */
int shortage_refuse(void);
void shortage_warn(void);

/* After a failure that ends the run. If errno tells of a shortage, says so and returns -1. */
int shortage_explains(void);

#endif
