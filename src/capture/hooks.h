/* Attaches the BPF programs to the kernel's tracepoints. */
#ifndef AUGTRACE_CAPTURE_HOOKS_H
#define AUGTRACE_CAPTURE_HOOKS_H

#include "loader/source.h"

/* Its records come through the lanes and rings of the object. */
#define NO_RING_TRACEPOINTS \
	"this kernel lacks the tracepoints of io_uring, so its operations are not shown; use a 64-bit Linux 6.1 or later"

extern const struct event_source syscalls_source;

/* Whether the kernel has the kind of hook that was asked for. Returns 0, or -1 after one line. */
int hooks_check(const struct options *options);

/* Fills in what the programs need to know of the tracepoints. Returns 0, or -1 after one line. */
int hooks_read_formats(int events, struct settings *settings);

/* How often the kernel has skipped one of the programs, for any task. */
u64 hooks_skipped(const struct object *object);

#endif
