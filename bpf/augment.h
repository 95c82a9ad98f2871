/* Takes over what the augmenters made of a call. */
#ifndef AUGTRACE_BPF_AUGMENT_H
#define AUGTRACE_BPF_AUGMENT_H

#define AUGTRACE_LAYOUTS_ONLY
#include <augtrace/augmenter.h>

#include "capture.h"

/* Augmenters share these two, by name. */
struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(max_entries, 0);
	__type(key, u32);
	__type(value, struct augtrace_calls);
} augtrace_calls SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_PROG_ARRAY);
	__uint(max_entries, 0);
	__uint(key_size, sizeof(u32));
	__uint(value_size, sizeof(u32));
} augtrace_links SEC(".maps");

#define ALL_AUGMENTERS 0xffff

/* The first link of the chain that runs at a call's exit, or 0. */
INLINE u32 exit_link_of(const struct plan *plan, bool retries)
{
	return retries ? plan->retry_link : plan->exit_link;
}

/* After an execve, the addresses in its arguments mean something else. */
INLINE u16 augmenters_to_retry(const struct thread *thread)
{
	return thread->has_new_image ? 0 : thread->augmenters_faulted;
}

/* Room for one small struct, which is copied much faster without a helper. */
struct short_output {
	u64 words[12];
};

/* Keeps their output as one chunk, which only the decoder looks into. */
GLOBAL int augment_take(u32 lane_index, u32 slot)
{
	struct augtrace_calls *calls = array_at(&augtrace_calls, lane_index / LANE_KINDS);
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);
	bool at_entry = lane_index % LANE_KINDS == LANE_ENTER;
	struct augtrace_call *call;
	struct chunk *chunk;
	u64 size;

	if (!calls || !lane || !thread)
		return 0;
	call = at_entry ? &calls->at_entry : &calls->at_exit;
	/* After a skipped hook, the gate may have taken this exit for that of an earlier call. */
	if (call->number != thread->call.number || call->args[0] != thread->call.args[0] ||
	    call->args[1] != thread->call.args[1])
		return 0;
	thread->augmenters_faulted = call->faulted;
	if (call->dropped) {
		lane->machine.dropped = true;
		lane->machine.pc = 0;
		lane->then_step = 0;
	}
	if (call->dropped || !call->used)
		return 0;
	size = AT_MOST(call->used, AUGTRACE_DATA_SIZE);
	chunk = (void *)(lane->data + AT_MOST(lane->end, LANE_SIZE / 2));
	chunk_label(chunk, CHUNK_AUGMENTED, at_entry ? PHASE_ENTRY : PHASE_EXIT, 0, size);
	if (size > sizeof(struct short_output))
		bpf_probe_read_kernel(chunk + 1, size, call->data);
	else
		*(struct short_output *)(chunk + 1) = *(const struct short_output *)call->data;
	host_keep((void *)lane, size);
	return 0;
}

#endif
