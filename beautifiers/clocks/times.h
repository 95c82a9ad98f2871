/* The structs that hold a time. */
#ifndef AUGTRACE_BEAUTIFIERS_TIMES_H
#define AUGTRACE_BEAUTIFIERS_TIMES_H

#include "types.h"

/* The first and last have longs. The second is what 32-bit programs give the _time64 calls. */
extern const struct type timespec_type, timespec64_type, timeval_type;

/* A clockid_t: a fixed clock, the CPU time of a task, or the clock behind an fd. */
extern const struct type clock_id_type;
#define CLOCK_ID (&clock_id_type)

#endif
