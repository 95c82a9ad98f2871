/* The signals that augtrace itself gets, read from an fd. */
#ifndef AUGTRACE_SESSION_SIGNALS_H
#define AUGTRACE_SESSION_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/clock.h"

/* Requests to end that are this close are one: timeout(1) signals its child, then its group. */
#define SAME_REQUEST_WITHIN SECOND

enum request { REQUEST_END = 1 << 0, REQUEST_TRIGGER = 1 << 1 };

/* Call it before any thread starts. Returns the fd, or -1 after one line. */
int signals_open(bool takes_triggers);

/* Around a wait that cannot watch the fd: lets those that end a trace act as on any program. */
void signals_make_fatal(bool are_fatal);

/*
 * Reads what has arrived, and passes each request to end on to `command`, unless that is 0.
 * Returns a mask of enum request.
 */
unsigned int signals_take(int fd, pid_t command);

#endif
