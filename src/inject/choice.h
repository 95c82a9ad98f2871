/* Decides which of the intercepted calls are hit. */
#ifndef AUGTRACE_INJECT_CHOICE_H
#define AUGTRACE_INJECT_CHOICE_H

#include <linux/seccomp.h>

#include "loader/object.h"

struct chooser;

struct ruling {
	/* NULL for a call that is passed on. */
	const struct injection *injection;
	const struct thread *thread;
};

/* `proc` is an fd for /proc. */
struct chooser *chooser_new(const struct options *options, const struct object *object, int proc);
void chooser_free(struct chooser *chooser);

/* It counts the call. */
struct ruling chooser_judge(struct chooser *chooser, const struct seccomp_notif *arrival);

#endif
