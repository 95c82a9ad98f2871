/* One line on a terminal that tells how far a long replay has come. */
#ifndef AUGTRACE_SESSION_PROGRESS_H
#define AUGTRACE_SESSION_PROGRESS_H

#include <stdbool.h>

#include "integers.h"

/* All zeroes shows nothing. */
struct progress {
	/* Of the input; 0 if it is not known. */
	u64 size;
	/* When to draw next; 0 for never. */
	u64 due;
	bool is_shown;
};

/* It stays hidden unless standard error is a terminal. */
void progress_start(struct progress *progress, u64 size);
void progress_update(struct progress *progress, u64 position);
void progress_erase(struct progress *progress);

#endif
