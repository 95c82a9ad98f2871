/* Finds the id in the trace of a pid that a thread in another pid namespace gives or gets. */
#ifndef AUGTRACE_BPF_PIDS_H
#define AUGTRACE_BPF_PIDS_H

#include "capture.h"
#include "task.h"

INLINE bool needs_pids_named(const struct thread *thread, const struct plan *plan)
{
	return unlikely(thread->in_other_pid_namespace) && plan->flags & PLAN_NAMES_PIDS;
}

#ifdef WITHOUT_BTF

#define pid_translate(namespace, number, may_have_ended) 0
#define pids_note_exit(task) ((void)0)

HOT_INLINE void host_name_pid(UNUSED struct host *host, UNUSED s32 pid, UNUSED enum phase phase)
{
}

#else

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct pid_namespace {
	struct idr {
		struct xarray {
			void *xa_head;
		} idr_rt;
	} idr;
	unsigned int level;
};

struct xa_node {
	unsigned char shift;
	void *slots[1];
};

#pragma clang attribute pop

struct inner_pid {
	u64 namespace, number;
};

/* A wait returns a pid that the kernel has just freed, so the latest to end are remembered. */
struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, ENDED_PIDS_MAX);
	__type(key, struct inner_pid);
	__type(value, u32);
} ended_pids SEC(".maps");

/* A namespace keeps its pids in a radix tree, whose pointers to nodes have a tag. */
#define NODE_TAG 2
#define NODE_SLOTS 64
#define NODE_LEVELS_MAX 4

INLINE u64 namespace_find(u64 namespace, u32 number)
{
	u64 entry, level;

	if (!KHAS(pid_namespace, idr))
		return 0;
	entry = KREAD(pid_namespace, namespace, idr.idr_rt.xa_head);
#pragma nounroll
	for (int i = 0; i < NODE_LEVELS_MAX && entry & NODE_TAG; i++) {
		u64 node = entry - NODE_TAG;

		entry = kernel_word(node + KOFFSET(xa_node, slots),
				    (number >> (u8)KREAD(xa_node, node, shift)) % NODE_SLOTS);
	}
	/* The tree is read without its lock, and may not reach as far as the number. */
	level = KREAD(pid_namespace, namespace, level);
	return pid_id_in(entry, level, namespace) == number ? entry : 0;
}

/* Returns 0 if it is not known. */
GLOBAL int pid_translate(u64 namespace, u32 number, bool may_have_ended)
{
	u32 id = pid_visible_id(namespace_find(namespace, number));
	const u32 *ended;

	if (id || !may_have_ended)
		return id;
	ended = bpf_map_lookup_elem(&ended_pids, &(struct inner_pid){ namespace, number });
	return ended ? *ended : 0;
}

GLOBAL int pid_note_ended(u64 pid, u64 level)
{
	u64 upid = pid_number(pid, level);
	struct inner_pid inner = { KREAD(upid, upid, ns), KREAD(upid, upid, nr) };
	u32 id = pid_visible_id(pid);

	if (id && level > control.pid_level)
		bpf_map_update_elem(&ended_pids, &inner, &id, BPF_ANY);
	return 0;
}

/*
 * For any task that exits, since a traced thread can wait for one that is not traced. Its pid can
 * still turn up in its own namespace, and in its parent's.
 */
GLOBAL int pids_note_exit(u64 task)
{
	u64 pid = KREAD(task_struct, task, thread_pid), level = KREAD(pid, pid, level), parent;

	if (level <= control.pid_level)
		return 0;
	pid_note_ended(pid, level);
	parent = KREAD(task_struct, KREAD(task_struct, task, real_parent), thread_pid);
	if (KREAD(pid, parent, level) != level)
		pid_note_ended(pid, KREAD(pid, parent, level));
	return 0;
}

/* For the task whose call the lane is capturing. */
GLOBAL int pid_describe(u32 lane_index, u32 number, enum phase phase)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 namespace = lane && number ? task_other_namespace(lane->task) : 0;
	struct chunk *chunk;

	if (!lane || !namespace)
		return 0;
	chunk = lane_end(lane);
	chunk_label(chunk, CHUNK_PID, phase, number, sizeof(u64));
	*(u64 *)(chunk + 1) = pid_translate(namespace, number, phase != PHASE_ENTRY);
	host_keep((void *)lane, sizeof(u64));
	return 0;
}

HOT_INLINE void host_name_pid(struct host *host, s32 pid, enum phase phase)
{
	pid_describe(((struct lane *)host)->batch.lane, pid_key(pid), phase);
}

#endif

#endif
