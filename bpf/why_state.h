/* What the tracer's object and that of --why have in common. */
#ifndef AUGTRACE_BPF_WHY_STATE_H
#define AUGTRACE_BPF_WHY_STATE_H

#include "kernel.h"
#include "maps.h"
#include "why_ledger.h"

SHARED_ARRAY(why_notes, struct why_notes, 0);

struct task_struct___scheduled {
	unsigned long nvcsw, nivcsw;
	unsigned int in_iowait : 1;
	/* NOLINTNEXTLINE(*-reserved-identifier,cert-dcl*): the kernel's name. */
	unsigned int __state;
	/* Its name before Linux 5.14. */
	long state;
} __attribute__((preserve_access_index));

/* The kernel counts a switch just before its tracepoint. */
INLINE u64 task_switches(u64 task)
{
	return KREAD(task_struct___scheduled, task, nvcsw) +
	       KREAD(task_struct___scheduled, task, nivcsw);
}

/* sched_switch's own prev_state says "asleep" of a task that a signal has kept awake. */
INLINE u64 task_state(u64 task)
{
	return KHAS(task_struct___scheduled, __state) ?
		       KREAD(task_struct___scheduled, task, __state) :
		       KREAD(task_struct___scheduled, task, state);
}

INLINE bool task_is_in_io_wait(u64 task)
{
	return BPF_CORE_READ_BITFIELD_PROBED((struct task_struct___scheduled *)task, in_iowait);
}

#endif
