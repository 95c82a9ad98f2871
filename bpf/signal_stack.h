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

INLINE void signal_stack_add(struct lane *lane, u32 signo, u64 action)
{
	u64 bit = SIGNAL_BIT(signo), handler = kernel_word(action, 0);

	if (!(bit & FAULT_SIGNALS) && (handler || bit & HARMLESS_SIGNALS))
		return;
	__builtin_memset(lane_record(lane) + sizeof(struct record_signal), 0,
			 sizeof(struct record_call) - sizeof(struct record_signal));
	lane->end = lane->batch.size + sizeof(struct record_call);
	user_stack_take_at_once(lane, true);
}

#endif

#endif
