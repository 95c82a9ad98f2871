/* For -u: follows which user each thread has. */
#ifndef AUGTRACE_TRACEPOINTS_USERS_H
#define AUGTRACE_TRACEPOINTS_USERS_H

#include "loader/companion.h"
#include "tracepoints/tasks.h"

/* All zeroes is one that is not open. */
struct user_watch {
	struct companion companion;
	struct ring_buffer *changes;
};

/* Returns 0, or -1 after one line. Either way it is to be closed. */
int user_watch_open(struct user_watch *watch, const struct object *object, struct tasks *tasks);
void user_watch_drain(struct user_watch *watch);
void user_watch_close(struct user_watch *watch);

#endif
