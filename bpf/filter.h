/* Spares the output of calls that user space would certainly filter out. */
#ifndef AUGTRACE_BPF_FILTER_H
#define AUGTRACE_BPF_FILTER_H

#include "criteria.h"

/* Ends a call that is over too soon for --duration, with none of the work that a line takes. */
INLINE bool filter_ends_call(struct thread *thread)
{
	if (!settings.least_duration || thread->state != THREAD_IN_CALL || !thread->is_filtered)
		return false;
	/* Before the clock is read, so that no poll finds a call running after its end. */
	WRITE_ONCE(thread->state, THREAD_IDLE);
	if (likely(bpf_ktime_get_ns() - thread->call.entered < settings.least_duration))
		return true;
	WRITE_ONCE(thread->state, THREAD_IN_CALL);
	return false;
}

/* User space judges a call whose entry was not seen. */
INLINE bool filter_passes_result(const struct record_call *call)
{
	const struct criteria *wanted = array_at(&criteria, 0);
	u32 error = call_error(call);

	return !wanted || call->head.flags & CALL_ENTRY_UNSEEN ||
	       wanted->results[AT_MOST(error, ERRNO_MAX) / 8] >> error % 8 & 1;
}

#endif
