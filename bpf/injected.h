/* Marks the calls that the injector has changed. It answers them as a seccomp supervisor. */
#ifndef AUGTRACE_BPF_INJECTED_H
#define AUGTRACE_BPF_INJECTED_H

#include "capture.h"

SHARED_ARRAY(injection_marks, struct injection_mark, 0);

/* NULL unless the thread's present call has been changed. */
INLINE struct injection_mark *injection_of(const struct thread *thread)
{
	struct injection_mark *mark =
		settings.injects ? array_at(&injection_marks, thread->call.slot) : NULL;

	return mark && mark->kinds ? mark : NULL;
}

/* A delay is part of the call. */
INLINE u64 time_of_entry(const struct thread *thread)
{
	const struct injection_mark *mark = injection_of(thread);

	return mark ? mark->since : bpf_ktime_get_ns();
}

/* At exit, while the record in the lane is still small. */
INLINE void injection_take(struct lane *lane, const struct thread *thread)
{
	const struct injection_mark *mark = injection_of(thread);
	struct chunk *chunk = lane_end(lane);

	if (!mark)
		return;
	chunk_label(chunk, CHUNK_INJECTED, PHASE_EXIT, 0, sizeof(u64));
	*(u64 *)(chunk + 1) = mark->kinds;
	host_keep((void *)lane, sizeof(u64));
}

/* Once the record is whole. No entry hook runs for a call that is not made, but its time is known.
 */
INLINE void injection_label(struct lane *lane, const struct thread *thread)
{
	const struct injection_mark *mark = injection_of(thread);
	struct record_call *call = lane_record(lane);

	if (!mark)
		return;
	call->entered = mark->since;
	call->head.flags &= ~(CALL_ENTRY_UNSEEN | CALL_HELD | CALL_ANSWERED | CALL_WATCHED);
	call->head.flags |= CALL_INJECTED;
}

INLINE void injection_forget(const struct thread *thread)
{
	struct injection_mark *mark = injection_of(thread);

	if (mark)
		mark->kinds = 0;
}

#endif
