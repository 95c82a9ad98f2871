/* One trace, from starting or finding its target to the exit status. */
#ifndef AUGTRACE_SESSION_SESSION_H
#define AUGTRACE_SESSION_SESSION_H

#include "config/options.h"

/* Returns augtrace's exit status. */
int session_run(struct options *options);

#endif
