/* The timeouts of the calls that wait on fds. */
#ifndef AUGTRACE_BEAUTIFIERS_TIMEOUT_H
#define AUGTRACE_BEAUTIFIERS_TIMEOUT_H

#include "clocks/times.h"

/* The kernel replaces it by the time that is left, unless it was 0. */
#define COUNTED_DOWN(time) \
	POINTER(WORD, TRAIT_IN | TRAIT_OUT | TRAIT_OUT_IF_INTERRUPTED | TRAIT_OUT_IF_FAILED, \
		PERHAPS_CHANGED(time))

#endif
