/* Adds the user stack to a signal that kills, or that an instruction has caused. */
#ifndef AUGTRACE_BPF_SIGNAL_STACK_H
#define AUGTRACE_BPF_SIGNAL_STACK_H

#include "user_stack.h"

#ifdef WITHOUT_BTF

#define signal_stack_add(lane, signo, action) ((void)0)

#else

#define SIGNAL_BIT(number) (1ULL << ((number)-1) % 64)
/* SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV and SIGSYS. */
#define FAULT_SIGNALS \
	(SIGNAL_BIT(4) | SIGNAL_BIT(5) | SIGNAL_BIT(7) | SIGNAL_BIT(8) | SIGNAL_BIT(11) | \
	 SIGNAL_BIT(31))
/* SIGCHLD to SIGURG, and SIGWINCH. */
#define HARMLESS_SIGNALS ((SIGNAL_BIT(24) - SIGNAL_BIT(17)) | SIGNAL_BIT(28))

GLOBAL int stack_page_keep(u32 lane_index, u64 address, u64 end)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 size = AT_MOST(end - address, SMALLEST_PAGE);
	struct chunk *chunk;

	if (!lane || address >= end)
		return 0;
	chunk = lane_end(lane);
	if (bpf_probe_read_user(chunk + 1, size, (void *)address))
		return 0;
	chunk_label(chunk, CHUNK_MEMORY, PHASE_STACK, address, size);
	host_keep((void *)lane, size);
	return 0;
}

/* Without the machine, which the verifier would otherwise have to check once more. */
INLINE void signal_stack_add(struct lane *lane, u32 signo, u64 action)
{
	u64 bit = SIGNAL_BIT(signo), handler = kernel_word(action, 0), address, top;
	struct user_registers *registers;
	struct chunk *chunk;

	if (!(bit & FAULT_SIGNALS) && (handler || bit & HARMLESS_SIGNALS))
		return;
	__builtin_memset(lane_record(lane) + sizeof(struct record_signal), 0,
			 sizeof(struct record_call) - sizeof(struct record_signal));
	lane->end = lane->batch.size + sizeof(struct record_call);
	chunk = lane_end(lane);
	registers = (void *)(chunk + 1);
	chunk_label(chunk, CHUNK_USER_REGISTERS, PHASE_STACK, 0, sizeof(*registers));
	user_registers_read(registers, current_task());
	stack_ends_by(registers, registers->bottom + STACK_COPY_ONCE);
	host_keep((void *)lane, sizeof(*registers));
	address = registers->bottom;
	top = registers->top;
#pragma nounroll
	for (int i = 0; i <= STACK_COPY_ONCE / SMALLEST_PAGE; i++) {
		u64 end = (address | (SMALLEST_PAGE - 1)) + 1;

		stack_page_keep(lane->batch.lane, address, end < top ? end : top);
		address = end;
	}
}

#endif

#endif
