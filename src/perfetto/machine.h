/* The CPUs' tracks, from the scheduler's own tracepoints on the whole machine. */
#ifndef AUGTRACE_PERFETTO_MACHINE_H
#define AUGTRACE_PERFETTO_MACHINE_H

#include "decode/event.h"
#include "perfetto/tracks.h"

/* Returns whether the tracepoint is one that Perfetto knows, and has been written as such. */
bool machine_add(struct tracks *tracks, const struct event *event);

#endif
