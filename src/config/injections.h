/* What --inject, and strace's -e inject and -e fault, ask for. */
#ifndef AUGTRACE_CONFIG_INJECTIONS_H
#define AUGTRACE_CONFIG_INJECTIONS_H

#include <stdint.h>

#include "config/selection.h"

struct injection {
	struct selection calls;
	/* The call is not made, and returns `result`. An errno is negative there. */
	bool has_result;
	int64_t result;
	/* Each is 0 for none. */
	int signal;
	uint64_t delay_ns;
	/* Which of a thread's calls of one syscall are hit, counted from 1. */
	uint64_t first, last, step;
};

struct injections {
	struct injection *list;
	size_t count;
};

/* The last one that names the call, or NULL. `syscall` is NULL for a number without a name. */
static inline const struct injection *injection_for(const struct injections *injections,
						    const struct syscall *syscall, enum abi abi)
{
	for (size_t i = injections->count; i--;)
		if (syscall && selection_has_on(&injections->list[i].calls, syscall, abi))
			return &injections->list[i];
	return NULL;
}

#endif
