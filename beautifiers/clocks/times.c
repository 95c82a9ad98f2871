#include "clocks/times.h"

const struct type timespec_type = STRUCT_OF({ "tv_sec", LONG }, { "tv_nsec", LONG });

/* The kernel ignores the upper half of a 32-bit program's tv_nsec, which libc leaves unset. */
const struct type timespec64_type = STRUCT_OF({ "tv_sec", S64 }, { "tv_nsec", LONG },
					      { NULL, HIDDEN(BY_WORD_SIZE(BYTES(.max = 0), INT)) });

const struct type timeval_type = STRUCT_OF({ "tv_sec", LONG }, { "tv_usec", LONG });
