/* What a program writes to trace_marker, as instants, slices and counters. */
#ifndef AUGTRACE_PERFETTO_MARKERS_H
#define AUGTRACE_PERFETTO_MARKERS_H

#include "decode/event.h"
#include "perfetto/tracks.h"

/* Perfetto's own limit is 512. */
#define MARKER_DEPTH_MAX 500

struct markers {
	struct writer *writer;
	struct tracks *tracks;
	/* The uuids of the counters that have been described. */
	struct dictionary counters;
	/* Of all threads. */
	u64 open;
	/* How many markers the string limit has cut, and the full length of the longest. */
	u64 cut, longest_cut;
};

/* Takes any call that has ended. */
void markers_add(struct markers *markers, struct track *track, const struct event *event);

/* Ends the thread's open slices, whose own ends will not come or cannot be told apart. */
void markers_end_all(struct markers *markers, struct track *track);

void markers_warn_of_cuts(const struct markers *markers);
void markers_free(struct markers *markers);

bool writes_marker(const struct event *event);

#endif
