/* Threads' states and wake-ups, from the switches that --why records. */
#ifndef AUGTRACE_PERFETTO_SCHEDULER_H
#define AUGTRACE_PERFETTO_SCHEDULER_H

#include "perfetto/ftrace.h"
#include "perfetto/tracks.h"
#include "switch_record.h"

struct scheduler {
	struct writer *writer;
	struct tracks *tracks;
	/* Of the wakers that are not traced threads. */
	struct dictionary waker_names;
	/* The last loss, and the end of the last gap. Switches are missing around them. */
	u64 lost, resumed;
	bool has_switches;
	/* What Perfetto was last told runs on each. The tid is 0 for anything that is not traced.
	 */
	struct occupant {
		struct record_task task;
		s32 priority;
		u64 since;
	} cpus[FTRACE_CPUS_MAX];
};

void scheduler_add(struct scheduler *scheduler, const struct record_switch *record);

void scheduler_note_call(struct scheduler *scheduler, struct track *track,
			 const struct record_call *call);

/* Perfetto has no state for "unknown", so running threads are put to sleep, which claims the least.
 */
void scheduler_add_gap(struct scheduler *scheduler, u64 began, u64 ended);

/* The trace may end before the thread's last switch. */
void scheduler_add_exit(struct scheduler *scheduler, struct track *track,
			const struct record_exit *exit);

void scheduler_free(struct scheduler *scheduler);

#endif
