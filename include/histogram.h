/* The buckets in which durations are counted, in the kernel and in user space alike. */
#ifndef AUGTRACE_HISTOGRAM_H
#define AUGTRACE_HISTOGRAM_H

#include "integers.h"

/* Each power of two has 16 buckets, so the middle of one is within 1/32 of anything in it. */
#define BUCKET_BITS 4
#define BUCKETS ((64 - BUCKET_BITS + 1) << BUCKET_BITS)

/* It has no branch, for the sake of the BPF verifier. */
static inline __attribute__((always_inline)) u32 bucket_of(u64 duration)
{
	u64 rest = duration >> BUCKET_BITS | 1, octave = 0;

	for (u32 bits = 32; bits; bits /= 2) {
		u64 shift = (-(rest >> bits) >> 63) * bits;

		rest >>= shift;
		octave += shift;
	}
	return (octave << BUCKET_BITS) + (duration >> octave);
}

/* The shortest duration in a bucket. */
static inline u64 bucket_start(u32 bucket)
{
	u32 octave = bucket >> BUCKET_BITS ? (bucket >> BUCKET_BITS) - 1 : 0;

	return (u64)(bucket - (octave << BUCKET_BITS)) << octave;
}

#endif
