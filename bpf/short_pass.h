/* Keeps the same chunks as a pass's steps would, in the usual case. */
#ifndef AUGTRACE_BPF_SHORT_PASS_H
#define AUGTRACE_BPF_SHORT_PASS_H

#include "capture.h"
#include "task.h"

INLINE u64 call_register(const struct record_call *call, u32 index)
{
	_Static_assert(__builtin_offsetof(struct record_call, ret) ==
			       __builtin_offsetof(struct record_call, args) +
				       REGISTER_RET * sizeof(u64),
		       "the result follows the arguments");
	const u64 *registers = call->args;

	return registers[index % (REGISTER_SPARE + 1)];
}

INLINE bool short_describe(UNUSED struct lane *lane, struct record_call *call, UNUSED s32 fd,
			   enum phase phase)
{
	int status = fd_start(lane->batch.lane, fd, current_task(), phase, settings.fd_details);

	if (likely(!status))
		return true;
	if (phase == PHASE_ENTRY && fd_carries_records(status))
		call->head.flags |= CALL_RECORDS;
	return status != FD_UNFINISHED || fd_continue(lane->batch.lane) != FD_UNFINISHED;
}

INLINE bool short_copy(struct lane *lane, struct record_call *call, const struct short_pass *pass,
		       s32 fd, enum phase phase)
{
	u64 address = call_register(call, pass->address), size = pass->most;
	struct chunk *chunk = lane_end(lane);
	long result;

	for (size_t i = 0; i < sizeof(pass->bounds); i++)
		if (pass->bounds[i] != NO_REGISTER && size > call_register(call, pass->bounds[i]))
			size = call_register(call, pass->bounds[i]);
	if (unlikely(call->head.flags & CALL_RECORDS) && pass->is_data && size == pass->most)
		return false;
	if (!address || !size)
		return true;
	size = AT_MOST(size, CHUNK_MAX);
	if (pass->is_string) {
		result = host_read_string((void *)lane, chunk + 1, size + 1, address);
		if ((u64)result <= size)
			size = result;
	} else {
		result = host_read((void *)lane, chunk + 1, size, address);
	}
	if (result < 0)
		return false;
	chunk_label(chunk, CHUNK_MEMORY, phase, address, size);
	host_keep((void *)lane, size);
	return !pass->is_path || fd != OWN_DIRECTORY_ARGUMENT ||
	       *(const char *)(chunk + 1) == '/' ||
	       short_describe(lane, call, OWN_DIRECTORY, phase);
}

/* Returns false, having kept nothing, if the steps must run: for a fault, a deep path or records.
 */
INLINE bool short_pass_run(struct lane *lane, struct record_call *call,
			   const struct short_pass *pass, enum phase phase)
{
	s32 fd = OWN_DIRECTORY_ARGUMENT;
	u32 end = lane->end;

	if (!pass->applies)
		return false;
	if (pass->fd != NO_REGISTER) {
		fd = (s32)call_register(call, pass->fd);
		if (fd >= 0 && !short_describe(lane, call, fd, phase))
			return false;
	}
	if (pass->address == NO_REGISTER || short_copy(lane, call, pass, fd, phase))
		return true;
	lane->end = end;
	return false;
}

#endif
