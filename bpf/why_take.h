/* Adds to a call's record what the scheduler's hooks have noted about it. */
#ifndef AUGTRACE_BPF_WHY_TAKE_H
#define AUGTRACE_BPF_WHY_TAKE_H

#include "capture.h"

/* At exit, while the record in the lane is still small. `time` is the call's end. */
INLINE void why_take(UNUSED struct lane *lane, UNUSED struct thread *thread, UNUSED u64 time)
{
}

#endif
