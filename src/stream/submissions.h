/* Holds the submissions of an io_uring, and joins each to its completions. */
#ifndef AUGTRACE_STREAM_SUBMISSIONS_H
#define AUGTRACE_STREAM_SUBMISSIONS_H

#include "base/table.h"
#include "stream/assembly.h"

struct submissions {
	/* By their requests, and in the order in which they came. */
	struct table by_request;
	struct submission *oldest, *newest;
	/* The first that has not been shown as unfinished. */
	struct submission *unshown;
	size_t bytes;
	/* The counter of the ids of unfinished lines. */
	u32 *last_id;
	struct assembly whole;
	struct record_lost lost;
};

void submissions_open(struct submissions *submissions, u32 *last_id);
void submissions_close(struct submissions *submissions);

/* These return a record that is valid until the next call, or NULL. */
const struct record *submissions_add(struct submissions *submissions, struct record_call *call);
const struct record *submissions_complete(struct submissions *submissions,
					  struct record_call *call);
/* The next that was submitted before `latest` and is still pending, as of `now`. */
const struct record *submissions_next_pending(struct submissions *submissions, u64 latest, u64 now);

/* Completions may have been lost, so none of those that are held is known to be pending. */
static inline void submissions_doubt(struct submissions *submissions)
{
	submissions->unshown = NULL;
}

#endif
