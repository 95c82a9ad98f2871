/* Spares the output of calls that user space would certainly filter out. */
#ifndef AUGTRACE_BPF_FILTER_H
#define AUGTRACE_BPF_FILTER_H

#include "criteria.h"

/* A call whose entry was not seen has no duration to go by. */
GLOBAL int filter_passes(u32 slot, u64 time)
{
	const struct criteria *wanted = array_at(&criteria, 0);
	const struct thread *thread = array_at(&threads, slot);
	u32 error;

	if (!wanted || !thread || thread->call.head.flags & CALL_ENTRY_UNSEEN)
		return true;
	if (time - thread->call.entered < wanted->least_duration)
		return false;
	error = is_error(thread->call.ret) ? -thread->call.ret : 0;
	return wanted->results[AT_MOST(error, ERRNO_MAX) / 8] >> error % 8 & 1;
}

#endif
