/* The tracepoints that -e names. They are plain perf events on the traced tasks. */
#ifndef AUGTRACE_TRACEPOINTS_TRACEPOINTS_H
#define AUGTRACE_TRACEPOINTS_TRACEPOINTS_H

#include "loader/source.h"

/* It queues a RECORD_FORMAT for each. A launched command's events begin with its execve. */
extern const struct event_source tracepoints_source;

#endif
