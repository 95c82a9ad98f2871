/*
 * Counts calls for the summary. Each CPU has a small cache of counters, and one that has to make
 * way leaves as a record: so counts are exact, and there is no table to fill up.
 */
#ifndef AUGTRACE_BPF_TALLY_H
#define AUGTRACE_BPF_TALLY_H

#include "histogram.h"
#include "lanes.h"

SHARED_ARRAY(tallies, struct record_tally, 0);

/* The caller flushes the lane. */
GLOBAL int tally_add(u32 lane_index, u32 slot, u64 time)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);
	const struct record_call *call;
	struct record_tally *tally;
	u64 duration, hash;
	u32 bucket, error, set;

	if (!lane || !thread)
		return 0;
	call = &thread->call;
	duration = time - call->entered;
	bucket = bucket_of(duration);
	error = call_error(call);
	hash = ((u64)call->task.pid << 32 ^ call->number << 16 ^ error) * GOLDEN_RATIO;
	set = lane_index / LANE_KINDS * TALLY_SETS + READ_ONCE(control.tally_set);
	/* Neighbouring buckets get neighbouring places, and so never displace each other. */
	tally = array_at(&tallies,
			 set * TALLIES_PER_SET + ((hash >> 32) + bucket) % TALLIES_PER_SET);
	if (!tally)
		return 0;

	if (tally->count &&
	    ((tally->task.pid ^ call->task.pid) | (tally->number ^ call->number) |
	     (tally->abi ^ call->abi) | (tally->error ^ error) | (tally->bucket ^ bucket))) {
		*(struct record_tally *)lane_record(lane) = *tally;
		lane->end = lane->batch.size + sizeof(*tally);
		lane_seal(lane, RECORD_TALLY, time);
		lane->batch.calls += tally->count;
		tally->count = 0;
	}
	if (!tally->count++) {
		tally->task = call->task;
		tally->number = call->number;
		tally->abi = call->abi;
		tally->error = error;
		tally->bucket = bucket;
		tally->total = tally->max = 0;
		tally->min = duration;
	}
	tally->total += duration;
	if (duration < tally->min)
		tally->min = duration;
	if (duration > tally->max)
		tally->max = duration;
	return 0;
}

#endif
