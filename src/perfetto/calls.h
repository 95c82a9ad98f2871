/* A slice for each span, such as a call. */
#ifndef AUGTRACE_PERFETTO_CALLS_H
#define AUGTRACE_PERFETTO_CALLS_H

#include "decode/event.h"
#include "perfetto/tracks.h"

/* Past this, an unfinished call is held without its arguments. */
#define HELD_BYTES_MAX (64 * 1024 * 1024)

struct calls {
	struct writer *writer;
	struct tracks *tracks;
	size_t held_bytes;
	/* The end of the flight recorder's last gap, in which any held call may have ended. */
	u64 resumed;
};

/* Takes a span, which may still be running. Returns its thread's track. */
struct track *calls_add(struct calls *calls, const struct event *event);

/* For a held call whose end will not come: an instant; or, if the trace ends, an open slice. */
void calls_abandon(struct calls *calls, struct track *track);
void calls_leave_open(struct calls *calls, struct track *track);

/* Its arguments, its result and its details. */
void annotate_call(struct writer *writer, const struct event *event);

#endif
