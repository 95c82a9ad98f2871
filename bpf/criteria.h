/* -C, -u, -G and --name: what a thread can meet at one call and not at the next. */
#ifndef AUGTRACE_BPF_CRITERIA_H
#define AUGTRACE_BPF_CRITERIA_H

#include "task.h"

SHARED_ARRAY(criteria, struct criteria, 1);

struct {
	__uint(type, BPF_MAP_TYPE_CGROUP_ARRAY);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(u32));
	__uint(value_size, sizeof(u32));
} cgroups SEC(".maps");

GLOBAL int criteria_are_met(void)
{
	const struct criteria *wanted = array_at(&criteria, 0);
	u32 cpu = bpf_get_smp_processor_id();
	char comm[COMM_SIZE] __attribute__((aligned(8))) = { 0 };

	if (!wanted ||
	    (settings.by_cpu && !(wanted->cpus[AT_MOST(cpu, CPUS_MAX - 1) / 8] >> cpu % 8 & 1)))
		return false;
	if (settings.by_user && (u32)bpf_get_current_uid_gid() != wanted->uid)
		return false;
	if (settings.by_cgroup && bpf_current_task_under_cgroup(&cgroups, 0) != 1)
		return false;
	if (!settings.by_name)
		return true;
	task_comm(this_task(), comm);
	return name_matches(&wanted->names, comm);
}

/* For the current thread. The slot keeps the answer for hooks that run in other tasks. */
INLINE bool thread_meets_criteria(struct thread *thread)
{
	if (!settings.has_criteria)
		return true;
	thread->met_criteria = criteria_are_met();
	return thread->met_criteria;
}

#endif
