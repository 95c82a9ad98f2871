/* The names that a JIT compiler gives to its code in /tmp/perf-PID.map. */
#ifndef AUGTRACE_UNWIND_PERF_MAPS_H
#define AUGTRACE_UNWIND_PERF_MAPS_H

#include <sys/types.h>

#include "unwind/symbols.h"

struct perf_maps;

struct perf_maps *perf_maps_new(void);
void perf_maps_free(struct perf_maps *maps);

/* For a stack from `time`. It is valid until the next call, or NULL. */
const struct symbol *perf_maps_find(struct perf_maps *maps, pid_t pid, u64 address, u64 time);

/* The process has ended. */
void perf_maps_forget(struct perf_maps *maps, pid_t pid);

#endif
