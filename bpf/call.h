/* A call waits in its thread's slot from its entry until its record is made. */
#ifndef AUGTRACE_BPF_CALL_H
#define AUGTRACE_BPF_CALL_H

#include "lanes.h"
#include "task.h"

/* A helper would cost more than copying a few of these. */
struct payload_block {
	u64 words[6];
};

INLINE void payload_copy(void *to, const void *from, u64 size)
{
	const struct payload_block *source = from;
	struct payload_block *blocks = to;

	if (!size)
		return;
	blocks[0] = source[0];
	if (size <= sizeof(*blocks))
		return;
	blocks[1] = source[1];
	if (size <= 2 * sizeof(*blocks))
		return;
	blocks[2] = source[2];
	if (unlikely(size > 3 * sizeof(*blocks)))
		bpf_probe_read_kernel(to, AT_MOST(size, THREAD_PAYLOAD), from);
}

/* Starts the record of a thread's call in the lane, from what its slot holds. */
INLINE struct record_call *call_record_begin(struct lane *lane, struct thread *thread)
{
	struct record_call *call = lane_record(lane);
	u64 size = thread->call.head.size - sizeof(*call);

	*call = thread->call;
	payload_copy(call + 1, thread->payload, size);
	lane->end = lane->batch.size + sizeof(*call) + size;
	return call;
}

/* Adds the call that a thread is in, as one that will not return. The caller flushes the lane. */
GLOBAL int call_abandon(u32 lane_index, u32 slot)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);

	if (!lane || !thread)
		return 0;
	WRITE_ONCE(thread->state, THREAD_IDLE);
	call_record_begin(lane, thread)->head.flags |= CALL_EXIT_UNSEEN;
	lane_seal(lane, RECORD_CALL, bpf_ktime_get_ns());
	return 0;
}

INLINE void call_begin(struct thread *thread, const struct task_struct *task, u32 abi, s32 number,
		       u32 plan_index)
{
	struct record_call *call = &thread->call;

	/* First, since user space tells by it that the slot has changed under its copy. */
	barrier();
	call->id++;
	barrier();
	thread->plan = plan_index;
	thread->input_faulted = false;
	thread->has_new_image = false;
	thread->augmenters_faulted = 0;
	call->head.size = sizeof(*call);
	call->head.flags = 0;
	call->entered = 0;
	call->ret = 0;
	call->number = number;
	call->abi = abi;
	call->cpu = bpf_get_smp_processor_id();
	call->fragments = 0;
	task_comm(task, call->task.comm);
}

#endif
