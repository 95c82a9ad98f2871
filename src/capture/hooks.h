/* Attaches the BPF programs to the kernel's tracepoints. */
#ifndef AUGTRACE_CAPTURE_HOOKS_H
#define AUGTRACE_CAPTURE_HOOKS_H

#include "loader/object.h"

/* All zeroes is none. */
struct hooks {
	int *fds;
	size_t count;
};

/* Fills in what the programs need to know of the tracepoints. Returns 0, or -1 after one line. */
int hooks_read_formats(int events, struct settings *settings);

/* Returns 0, or -1 after one line. Either way the hooks are to be detached. */
int hooks_attach(struct hooks *hooks, int events, const struct object *object, enum hook hook,
		 const struct selection *selection);

/* Takes another fd that is slow to close. `hooks` is a struct hooks. */
void hooks_adopt(void *context, int fd);

/* Unless it `waits`, the hooks outlive this call by a moment: see closer.h. */
void hooks_detach(struct hooks *hooks, bool waits);

/* How often the kernel has skipped one of the programs, for any task. */
u64 hooks_skipped(const struct object *object);

#endif
