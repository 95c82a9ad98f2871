/* Runs a capture plan in a lane, adding chunks to the call record that is being built there. */
#ifndef AUGTRACE_BPF_CAPTURE_H
#define AUGTRACE_BPF_CAPTURE_H

#include "interpreter.h"
#include "lanes.h"

#ifdef WITHOUT_BTF
#define fd_describe(lane, lane_index, fd) ((void)(lane), (void)(fd), 0)
#define fd_start(lane_index, fd, task, phase, with_device) 0
#define fd_begin(lane_index, fd, task, phase) 0
#define fd_continue(lane_index) 0
#define interface_describe(lane_index, fd, index) ((void)(lane_index), (void)(fd), (void)(index), 0)
#else
#include "fd.h"
#include "interfaces.h"
#endif

/* In the interpreter, a host is a lane. */
INLINE long host_read(UNUSED struct host *host, void *to, u32 size, u64 address)
{
	return bpf_probe_read_user(to, size, (void *)address);
}

INLINE long host_read_string(UNUSED struct host *host, void *to, u32 size, u64 address)
{
	/* Older kernels, such as 6.1, do not count the NUL of an empty string. */
	return bpf_probe_read_user_str(to, size, (void *)address) ?: 1;
}

INLINE void host_keep(struct host *host, u32 size)
{
	((struct lane *)host)->end += sizeof(struct chunk) + RECORD_ALIGN(size);
}

INLINE int host_name_fd(struct host *host, s32 fd)
{
	struct lane *lane = (void *)host;

	return fd_describe(lane, lane->batch.lane, fd);
}

INLINE int host_name_interface(struct host *host, u32 fd, u32 index)
{
	return interface_describe(((struct lane *)host)->batch.lane, fd, index);
}

enum capture_status { CAPTURE_DONE, CAPTURE_RUNNING, CAPTURE_LANE_FULL };

/* To return from a function costs more than these steps do, and a switch takes a dozen. */
#define COMPUTATIONS_IN_A_ROW 8

GLOBAL int capture_step(u32 lane_index)
{
	struct lane *lane = array_at(&lanes, lane_index);
	const struct step *step;

	if (!lane)
		return CAPTURE_DONE;
	if (lane->end > LANE_FULL)
		return CAPTURE_LANE_FULL;
#pragma nounroll
	for (int i = 0;; i++) {
		if (i == COMPUTATIONS_IN_A_ROW)
			return CAPTURE_RUNNING;
		step = array_at(&steps, lane->machine.pc);
		if (!step || !machine_compute(&lane->machine, step))
			break;
	}
	if (step && machine_act((void *)lane, &lane->machine, step, lane_end(lane)))
		return CAPTURE_RUNNING;
	if (!lane->then_step || lane->machine.dropped)
		return CAPTURE_DONE;
	lane->machine.pc = lane->then_step;
	lane->machine.phase = PHASE_EXIT;
	lane->machine.names_fds = true;
	lane->then_step = 0;
	return CAPTURE_RUNNING;
}

/* Nested short loops: the verifier walks each once, where it would walk one long loop in full. */
#define LOOP_LENGTH 32

GLOBAL int capture_steps(u32 lane_index)
{
	int status = CAPTURE_RUNNING;

#pragma nounroll
	for (int i = 0; i < LOOP_LENGTH && status == CAPTURE_RUNNING; i++)
		status = capture_step(lane_index);
	return status;
}

GLOBAL int capture_many_steps(u32 lane_index)
{
	int status = CAPTURE_RUNNING;

#pragma nounroll
	for (int i = 0; i < 4 * LOOP_LENGTH && status == CAPTURE_RUNNING; i++)
		status = capture_steps(lane_index);
	return status;
}

/* Many passes end with their first step. */
INLINE int capture_advance(const struct lane *lane)
{
	int status = capture_step(lane->batch.lane);

	return status == CAPTURE_RUNNING ? capture_many_steps(lane->batch.lane) : status;
}

/* Turns the record being built into a fragment. */
GLOBAL int fragment_seal(u32 lane_index, u32 slot, u64 time)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct thread *thread = array_at(&threads, slot);
	struct record_call *fragment;

	if (!lane || !thread)
		return 0;
	fragment = lane_record(lane);
	fragment->slot = slot;
	fragment->id = thread->call.id;
	fragment->fragments = thread->call.fragments++;
	lane_seal(lane, RECORD_FRAGMENT, time ? time : bpf_ktime_get_ns());
	return 0;
}

/* Enough for the 2 MiB of arguments that execve usually allows. */
#define CAPTURE_ROUNDS 48

/*
 * `time` stamps the fragments of a record that outgrows the lane; 0 is the present. They cannot
 * leave from a global function, which has no context to give to bpf_perf_event_output().
 */
INLINE void capture_run(void *ctx, struct lane *lane, struct thread *thread, u64 time)
{
	lane->task = thread->task;
#pragma nounroll
	for (int round = 0; round < CAPTURE_ROUNDS; round++) {
		int status = capture_advance(lane);

		if (lane->machine.has_records)
			thread->call.head.flags |= CALL_RECORDS;
		if (status == CAPTURE_DONE)
			return;
		fragment_seal(lane->batch.lane, thread->call.slot, time);
		lane_flush(ctx, lane);
		lane->end = lane->batch.size + sizeof(struct record_call);
	}
	thread->call.head.flags |= CALL_OVERSIZED;
}

#endif
