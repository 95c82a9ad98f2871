/* The structs that hold a time. */
#ifndef AUGTRACE_BEAUTIFIERS_TIMES_H
#define AUGTRACE_BEAUTIFIERS_TIMES_H

#include "types.h"

/* The first and last have longs. The second is what 32-bit programs give the _time64 calls. */
extern const struct type timespec_type, timespec64_type, timeval_type;

#endif
