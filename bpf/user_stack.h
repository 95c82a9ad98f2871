/* Adds to a call's record what is needed to unwind the thread's user stack. */
#ifndef AUGTRACE_BPF_USER_STACK_H
#define AUGTRACE_BPF_USER_STACK_H

#include "capture.h"

/* After the call's own plan has run. `time` is as for capture_run(). */
INLINE void user_stack_take(UNUSED void *ctx, UNUSED struct lane *lane,
			    UNUSED struct thread *thread, UNUSED u64 time)
{
}

#endif
