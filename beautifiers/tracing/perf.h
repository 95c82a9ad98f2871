/* What perf_event_open shares with the ioctls of its fds. */
#ifndef AUGTRACE_BEAUTIFIERS_PERF_H
#define AUGTRACE_BEAUTIFIERS_PERF_H

#include "types.h"

/* An argument that points to a struct perf_event_attr. */
extern const struct type perf_attributes;

#endif
