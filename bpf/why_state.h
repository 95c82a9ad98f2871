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

#endif
