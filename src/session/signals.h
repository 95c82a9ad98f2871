/* The signals that augtrace itself gets, read from an fd. */
#ifndef AUGTRACE_SESSION_SIGNALS_H
#define AUGTRACE_SESSION_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

/* Call it before any thread starts. Returns the fd, or -1 after one line. */
int signals_open(void);

/*
 * Reads what has arrived, and passes each request to end on to `command`, unless that is 0.
 * Returns whether there was such a request.
 */
bool signals_take(int fd, pid_t command);

#endif
