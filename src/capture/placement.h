/*
 * Keeps the draining thread out of the traced threads' way. The kernel wakes a real-time thread
 * where it last ran, even if that CPU is busy and another is idle.
 */
#ifndef AUGTRACE_CAPTURE_PLACEMENT_H
#define AUGTRACE_CAPTURE_PLACEMENT_H

#include "integers.h"

/*
 * `sent` has the bytes that each of `cpus` has sent of late. Returns whether to go from `here` to
 * `there`; either may be -1 for a CPU that is not known.
 */
bool placement_is_better(const u64 *sent, u32 cpus, int here, int there);

/* Moves the calling thread if it may run there. It is not bound to that CPU afterwards. */
void placement_move_to(int cpu);

#endif
