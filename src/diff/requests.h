/* Compares the outcomes and the times of calls that ask for the same thing in both runs. */
#ifndef AUGTRACE_DIFF_REQUESTS_H
#define AUGTRACE_DIFF_REQUESTS_H

#include "diff/steady.h"

/* Where a call stands in its recording. A serial of 0 is none. */
struct call_place {
	u64 serial;
	u32 tid;
};

struct requests {
	struct differences *differences;
	const struct steadier *steadier;
	struct table table;
	/* After the comparison: the first call whose outcome differs. */
	struct call_place first[SIDES];
};

void requests_init(struct requests *requests, struct differences *differences,
		   const struct steadier *steadier);
void requests_take(struct requests *requests, const struct side *side, const struct event *event);
/* Also frees them. */
void requests_compare(struct requests *requests);

#endif
