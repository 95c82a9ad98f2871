/*
 * The hooks on an io_uring's tracepoints. Every trace loads them, so they only hand their event to
 * the exit hook, whose machine the verifier then checks just once.
 */
#ifndef AUGTRACE_BPF_RING_HOOKS_H
#define AUGTRACE_BPF_RING_HOOKS_H

#ifdef WITHOUT_BTF

#define ring_event_handle(ctx, thread) false

#else

#include "operations.h"
#include "seccomp.h"

/* Where a classic program finds the first fields, in words. */
enum { FIELD_RING = 1, FIELD_REQUEST };

INLINE u64 ring_field(void *ctx, u32 index)
{
	return settings.raw_tp ? raw_argument(ctx, index) : raw_argument(ctx, FIELD_RING + index);
}

/* A raw_tp program gets the result and its flags as two arguments. */
INLINE u64 ring_result(void *ctx, u32 index)
{
	return settings.raw_tp ?
		       (u32)raw_argument(ctx, index) | raw_argument(ctx, index + 1) << 32 :
		       ring_field(ctx, index);
}

/* Returns only if the task is not traced. A thread that has no slot yet gets one that is marked. */
INLINE void hand_over(void *ctx, struct lane *lane, const u16 *slot)
{
	struct thread *thread = array_at(&threads, *slot - 1);

	if (*slot == SLOT_UNTRACED)
		return;
	if (thread)
		thread->seccomp.may_have_ring_event = true;
	lane->ring_event.task = current_task();
	bpf_tail_call(ctx, &exit_hook, 0);
}

INLINE int note_submission(void *ctx, u64 request)
{
	struct lane *lane = array_at(&lanes, lane_index(LANE_EXIT));
	const u16 *slot = slot_of(bpf_get_current_pid_tgid());

	if (!lane || !slot || !READ_ONCE(control.active))
		return KEEP_EVENT;
	lane->ring_event.request = request;
	lane->ring_event.kind = RING_SUBMITS;
	hand_over(ctx, lane, slot);
	return KEEP_EVENT;
}

SEC("tracepoint")
int ring_submit(void *ctx)
{
	return note_submission(ctx, settings.raw_tp ? raw_argument(ctx, 0) :
						      raw_argument(ctx, FIELD_REQUEST));
}

/* One that cannot be prepared is never submitted, but it is completed. */
SEC("tracepoint")
int ring_refuse(void *ctx)
{
	return note_submission(ctx, settings.raw_tp ? raw_argument(ctx, 1) :
						      raw_argument(ctx, FIELD_REQUEST));
}

INLINE int note_completion(void *ctx, u64 ring, u64 request, u64 user_data, u64 result)
{
	struct lane *lane = array_at(&lanes, lane_index(LANE_EXIT));
	const u16 *slot = slot_of(bpf_get_current_pid_tgid());

	if (!lane || !slot || !READ_ONCE(control.active) || result >> 32 & CQE_NOTIFICATION)
		return KEEP_EVENT;
	lane->ring_event = (struct ring_event){
		0, request, ring, user_data, (s32)result, result >> 32, .kind = RING_COMPLETES
	};
	/* A ring's last operations end in the kernel's own threads. */
	if (!task_is_kernel_thread(current_task()))
		hand_over(ctx, lane, slot);
	if (!lane_open(lane_index(LANE_EXIT)))
		return KEEP_EVENT;
	if (operation_complete(lane->batch.lane, THREADS_MAX))
		lane_commit(ctx, lane, RECORD_OPERATION, bpf_ktime_get_ns());
	lane_close(lane);
	return KEEP_EVENT;
}

SEC("parallel")
int ring_complete(void *ctx)
{
	u64 user_data = ring_field(ctx, 2), result;

	if (settings.raw_tp && settings.passes_completions) {
		KERNEL_WORDS(completion, user_data, 2);

		user_data = completion[0];
		result = completion[1];
	} else {
		result = ring_result(ctx, 3);
	}
	return note_completion(ctx, ring_field(ctx, 0), ring_field(ctx, 1), user_data, result);
}

/* The ring had no room for a completion. Nothing tells its request. */
SEC("parallel")
int ring_overflow(void *ctx)
{
	return note_completion(ctx, ring_field(ctx, 0), 0, ring_field(ctx, 1), ring_result(ctx, 2));
}

#endif

#endif
