/* Turns the samples of one CPU's ring into the records of its lane. */
#ifndef AUGTRACE_TRACEPOINTS_SAMPLES_H
#define AUGTRACE_TRACEPOINTS_SAMPLES_H

#include "target/scope.h"
#include "tracepoints/choice.h"
#include "tracepoints/tasks.h"

/* Without the period, a tracepoint that counts nanoseconds would give a sample for each. */
#define SAMPLE_CONTENT \
	(PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_ID | PERF_SAMPLE_STREAM_ID | \
	 PERF_SAMPLE_PERIOD | PERF_SAMPLE_RAW)

/* What the lanes have in common. */
struct sampling {
	struct queue *queue;
	struct tasks *tasks;
	/* If there are any, other processes are left out. */
	struct id_list only_pids;
	/* Later samples are left out. */
	u64 end;
	/* By the tracepoint's id: see struct tracepoint. */
	u16 subject_offsets[UINT16_MAX + 1];
	bool are_of_cpu[UINT16_MAX + 1];
	bool is_by_cpu;
	/* NULL unless the events are on whole CPUs, or are narrowed by criteria. */
	const struct trace_scope *scope;
	u64 buffer[RING_RECORD_MAX / sizeof(u64)];
	struct batch batch;
	_Alignas(8) u8 records[2 * RING_RECORD_MAX];
};

/* A sample that was kept, by which its copies are known. */
struct original {
	u64 digest, id, stream_id;
	bool was_echoed;
};

/* Interrupts can come between a sample and its copy. */
#define ORIGINALS_KEPT 16

struct sample_lane {
	u32 cpu, index;
	/* Of the last record. */
	u64 time;
	/* Running totals: what the ring has said it lost, and what has been reported. */
	u64 lost_in_ring, lost_reported;
	struct original originals[ORIGINALS_KEPT];
	u32 next_original;
};

bool ids_include(const struct id_list *list, pid_t id);

/* Reads up to the ring's mark. */
void samples_read(struct sampling *sampling, struct sample_lane *lane, struct ring *ring);

/* Reports whatever part of `total` is news. */
void samples_note_lost(struct sampling *sampling, struct sample_lane *lane, u64 time, u64 total);

#endif
