/*
 * What -e and the filters mean, and on replay -p, -t, --name and --filter-pids. The kernel drops
 * only calls that would certainly be rejected here.
 */
#ifndef AUGTRACE_FILTER_FILTER_H
#define AUGTRACE_FILTER_FILTER_H

#include "config/options.h"
#include "decode/decode.h"

enum verdict {
	/* Of a thread that was not asked for: it is as if it had not been traced. */
	VERDICT_FOREIGN,
	/* Only a report may use it. */
	VERDICT_REJECTED,
	VERDICT_PASSED,
};

struct filter;

struct filter *filter_new(const struct options *options);
void filter_free(struct filter *filter);

/*
 * Give it every event, in order. It may replace `*event` by one that lasts until its next call: a
 * call whose unfinished line was rejected is not a continuation.
 */
enum verdict filter_judge(struct filter *filter, const struct event **event);

/*
 * After the last record of a replay, until it returns NULL: the unfinished calls that were too
 * young for --duration when they were recorded, and never ended. Decode and judge them as usual.
 */
const struct record *filter_leftover(struct filter *filter);

/* At the end. A live trace refuses a process or a tracepoint that does not exist; a replay warns.
 */
void filter_warn_of_misses(const struct filter *filter);

#endif
