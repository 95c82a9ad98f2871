/*
 * When the kernel skips a hook. It skips a classic program on a CPU where it has preempted any
 * other BPF work, and a raw_tp program where it has preempted another run of that one.
 */
#ifndef AUGTRACE_LOADER_PREEMPTION_H
#define AUGTRACE_LOADER_PREEMPTION_H

#include <stdbool.h>

/* False if in doubt. It needs the privileges raised. */
bool raw_tp_is_never_skipped(void);

/* Warns if this kernel may skip classic programs without counting them. */
void warn_of_uncounted_skips(void);

#endif
