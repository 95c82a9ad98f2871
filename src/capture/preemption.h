/* The kernel skips a hook only on a CPU where it has preempted other BPF work. */
#ifndef AUGTRACE_CAPTURE_PREEMPTION_H
#define AUGTRACE_CAPTURE_PREEMPTION_H

/* Warns if this kernel may skip hooks without counting them. */
void warn_of_uncounted_skips(void);

#endif
