/* Spares the output of calls that user space would certainly filter out. */
#ifndef AUGTRACE_BPF_FILTER_H
#define AUGTRACE_BPF_FILTER_H

#include "criteria.h"

/* A call whose entry was not seen has no duration to go by. */
INLINE bool filter_passes(const struct record_call *call, u64 time)
{
	const struct criteria *wanted = array_at(&criteria, 0);
	u32 error;

	if (!wanted || call->head.flags & CALL_ENTRY_UNSEEN)
		return true;
	if (time - call->entered < wanted->least_duration)
		return false;
	error = is_error(call->ret) ? -call->ret : 0;
	return wanted->results[AT_MOST(error, ERRNO_MAX) / 8] >> error % 8 & 1;
}

#endif
