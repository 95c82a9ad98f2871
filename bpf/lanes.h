/*
 * Records are built in place in a per-CPU lane, and leave for the perf ring a batch at a time.
 * User space empties a lane that has gone quiet by running `flush` on its CPU.
 */
#ifndef AUGTRACE_BPF_LANES_H
#define AUGTRACE_BPF_LANES_H

#include "maps.h"

INLINE u32 lane_index(enum lane_kind kind)
{
	return bpf_get_smp_processor_id() * LANE_KINDS + kind;
}

/*
 * Read the clock only after this: user space takes a flushed lane as proof that nothing older than
 * the present can still come from it.
 */
INLINE struct lane *lane_open(u32 index)
{
	struct lane *lane = array_at(&lanes, index);

	if (!lane)
		return NULL;
	if (READ_ONCE(lane->use) == LANE_BUSY) {
		__sync_fetch_and_add(&control.lane_collisions, 1);
		return NULL;
	}
	WRITE_ONCE(lane->use, LANE_BUSY);
	barrier();
	lane->batch.lane = index;
	return lane;
}

INLINE void lane_close(struct lane *lane)
{
	barrier();
	WRITE_ONCE(lane->use, LANE_USED);
}

/* The record being built. A batch that has reached BATCH_SIZE_MAX has left, so the mask is idle. */
INLINE void *lane_record(struct lane *lane)
{
	return lane->data + (lane->batch.size & (BATCH_SIZE_MAX - 1));
}

/* Where the next chunk goes. The caller has seen to it that the lane is not full. */
INLINE void *lane_end(struct lane *lane)
{
	return lane->data + AT_MOST(lane->end, LANE_FULL);
}

INLINE struct backlog *backlog_of_this_cpu(void)
{
	struct lane *lane = array_at(&lanes, lane_index(LANE_EXIT));

	return lane ? &lane->backlog : NULL;
}

/* A batch that the ring has no room for shrinks to a record of its loss, which keeps its time. */
GLOBAL int lane_reset(u32 index, long output_error)
{
	struct lane *lane = array_at(&lanes, index);
	struct record_lost *lost;

	if (!lane)
		return 0;
	if (!output_error) {
		struct backlog *backlog = settings.hold_mark ? backlog_of_this_cpu() : NULL;

		if (backlog)
			__sync_fetch_and_add(&backlog->sent, ring_bytes_of(&lane->batch));
		lane->batch = (struct batch){ .lane = index };
		return 0;
	}
	lost = (void *)lane->data;
	lost->head.size = sizeof(*lost);
	lost->head.type = RECORD_LOST;
	lost->head.flags = 0;
	lost->calls = lane->batch.calls;
	lost->events = lane->batch.events;
	lost->reason = LOSS_RING;
	lane->batch.size = sizeof(*lost);
	return 0;
}

/* It has no branch, since the verifier would follow each one in every round of a capture. */
INLINE void lane_flush(void *ctx, struct lane *lane)
{
	u64 size = (sizeof(lane->batch) + lane->batch.size) & (LANE_SIZE - 1);

	lane_reset(lane->batch.lane,
		   bpf_perf_event_output(ctx, &rings, BPF_F_CURRENT_CPU, &lane->batch, size));
}

/* Adds the record that ends at lane->end to the batch. */
INLINE void lane_seal(struct lane *lane, enum record_type type, u64 time)
{
	struct record *record = lane_record(lane);

	record->size = lane->end - lane->batch.size;
	record->type = type;
	record->time = time;
	if (type == RECORD_CALL || type == RECORD_OPERATION)
		lane->batch.calls++;
	else if (type != RECORD_FRAGMENT && type != RECORD_TALLY && type != RECORD_SUBMISSION)
		lane->batch.events++;
	lane->batch.size = lane->end;
}

INLINE void lane_flush_if_due(void *ctx, struct lane *lane)
{
	if (lane->batch.size >= settings.batch_size)
		lane_flush(ctx, lane);
}

INLINE void lane_commit(void *ctx, struct lane *lane, enum record_type type, u64 time)
{
	lane_seal(lane, type, time);
	lane_flush_if_due(ctx, lane);
}

#endif
