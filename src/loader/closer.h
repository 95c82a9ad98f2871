/* Closing a tracepoint's perf fd waits for the kernel's grace periods: about 0.1 s for each. */
#ifndef AUGTRACE_LOADER_CLOSER_H
#define AUGTRACE_LOADER_CLOSER_H

#include <stddef.h>

void close_in_parallel(const int *fds, size_t count);

/*
 * Leaves the waiting to a detached process that holds nothing else. Returns -1, with the fds still
 * open, if it could not start one.
 */
int close_in_background(const int *fds, size_t count);

#endif
