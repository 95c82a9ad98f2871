/* Adds to a record the graph that the hooks on kernel functions have noted. */
#ifndef AUGTRACE_BPF_GRAPH_TAKE_H
#define AUGTRACE_BPF_GRAPH_TAKE_H

#include "capture.h"
#include "span_records.h"

#ifdef WITHOUT_BTF

#define graph_take(lane, thread) ((void)0)

#else

/* One for each of the first slots, and then one for each CPU. */
SHARED_ARRAY(graph_notes, struct graph_notes, 0);

/* While the record in the lane is still small. */
GLOBAL int graph_keep(u32 lane_index, u32 index, u64 entered)
{
	const struct graph_notes *notes = array_at(&graph_notes, index);
	struct lane *lane = array_at(&lanes, lane_index);
	u64 size = sizeof(notes->header);
	struct chunk *chunk;

	if (!settings.graph_depth || !lane || (notes && notes->entered != entered))
		return 0;
	chunk = (void *)lane->data +
		AT_MOST(lane->end, LANE_SIZE - sizeof(*notes) - sizeof(*chunk));
	*(struct graph_header *)(chunk + 1) = (struct graph_header){ .omitted = ~0U };
	if (notes) {
		size += AT_MOST(notes->header.count, GRAPH_CALLS_MAX) * sizeof(*notes->calls);
		bpf_probe_read_kernel(chunk + 1, size, &notes->header);
	}
	chunk_label(chunk, CHUNK_RAW_GRAPH, PHASE_EXIT, 0, size);
	host_keep((void *)lane, size);
	return 0;
}

INLINE void graph_take(struct lane *lane, const struct thread *thread)
{
	u32 slot = thread->call.slot;

	if (settings.graphs_calls && thread->call.entered)
		graph_keep(lane->batch.lane, slot < GRAPH_THREADS_MAX ? slot : ~0U,
			   thread->call.entered);
}

#endif

#endif
