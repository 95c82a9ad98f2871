/* The signals that augtrace itself gets, read from an fd. */
#ifndef AUGTRACE_SESSION_SIGNALS_H
#define AUGTRACE_SESSION_SIGNALS_H

#include <stdbool.h>
#include <sys/types.h>

#include "base/clock.h"
#include "config/options.h"

/* Requests to end that are this close are one: timeout(1) signals its child, then its group. */
#define SAME_REQUEST_WITHIN SECOND

enum user_request { REQUEST_END = 1 << 0, REQUEST_TRIGGER = 1 << 1 };

/*
 * Call it in the first thread, before any other starts. Should that thread get stuck, a request to
 * end still ends augtrace. `command` is the launched one, or 0. Returns the fd, or -1 after one
 * line.
 */
int signals_open(const struct options *options, pid_t command);

/* Around a wait that cannot watch the fd: lets those that end a trace act as on any program. */
void signals_make_fatal(bool are_fatal);

/*
 * Reads what has arrived, and passes each request to end on to the command, unless that has got
 * it too. Returns a mask of enum user_request.
 */
unsigned int signals_take(int fd);

/* The signal of the last request to end. */
int signals_last_request(void);

/* Exits at once, after this line if standard error takes it. */
_Noreturn void signals_abandon_trace(const char *line);

#endif
