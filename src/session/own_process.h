/* augtrace's own fds and limits. The command is forked by now, so none of this reaches it. */
#ifndef AUGTRACE_SESSION_OWN_PROCESS_H
#define AUGTRACE_SESSION_OWN_PROCESS_H

#include <stddef.h>

/* All but standard error. */
struct inherited_fds {
	int *fds;
	size_t count;
};

/* Before anything is opened. Each step is only worth trying. */
void own_process_prepare(struct inherited_fds *inherited);

/* Once the output is open: lets go of them, so that a pipe ends when the command closes it. */
void own_process_release(struct inherited_fds *inherited);

#endif
