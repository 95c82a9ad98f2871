/*
 * Tells whose child a new process is. Only the process itself can give its ids as the tracer sees
 * them, so the note waits in its slot until its first hook.
 */
#ifndef AUGTRACE_BPF_BIRTH_H
#define AUGTRACE_BPF_BIRTH_H

#include "lanes.h"
#include "task.h"

INLINE void birth_note(const struct thread *parent, u32 slot)
{
	struct thread *child = array_at(&threads, slot);
	struct record_birth *birth;

	if (!child)
		return;
	birth = (void *)child->payload;
	birth->parent = parent->call.task;
	task_comm(this_task(), birth->parent.comm);
	birth->forked = bpf_ktime_get_ns();
	child->is_newborn = true;
}

INLINE void birth_report(void *ctx, struct thread *thread)
{
	struct record_birth *birth;
	struct lane *lane;

	if (!thread->is_newborn)
		return;
	thread->is_newborn = false;
	if (thread->call.task.tid != thread->call.task.pid)
		return;
	lane = lane_open(lane_index(LANE_TASK));
	if (!lane)
		return;
	birth = lane_record(lane);
	*birth = *(const struct record_birth *)thread->payload;
	birth->head.flags = 0;
	birth->task = thread->call.task;
	task_comm(this_task(), birth->task.comm);
	lane->end = lane->batch.size + sizeof(*birth);
	lane_commit(ctx, lane, RECORD_BIRTH, bpf_ktime_get_ns());
	lane_close(lane);
}

#endif
