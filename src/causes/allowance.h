/* Bounds the time that goes into looking at the whole machine: a second at once, and a tenth. */
#ifndef AUGTRACE_CAUSES_ALLOWANCE_H
#define AUGTRACE_CAUSES_ALLOWANCE_H

#include <stdbool.h>

#include "base/clock.h"

#define ALLOWANCE_AT_ONCE SECOND
#define ALLOWANCE_SHARE 10

/* All zeroes is a full one. */
struct allowance {
	/* When all that was spent will have been earned back. */
	u64 repaid;
	bool ran_out;
};

/* Takes the time at which the work began. Returns whether there is any left. */
static inline bool allowance_spend(struct allowance *allowance, u64 *since)
{
	u64 now = clock_ns(CLOCK_MONOTONIC);

	if (allowance->repaid < now)
		allowance->repaid = now;
	allowance->repaid += *since ? (now - *since) * ALLOWANCE_SHARE : 0;
	*since = now;
	if (allowance->repaid - now < ALLOWANCE_AT_ONCE * ALLOWANCE_SHARE)
		return true;
	allowance->ran_out = true;
	return false;
}

#endif
