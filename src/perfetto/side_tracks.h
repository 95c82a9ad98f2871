/* Spans that do not nest with their thread's calls, and the kernel's functions that do. */
#ifndef AUGTRACE_PERFETTO_SIDE_TRACKS_H
#define AUGTRACE_PERFETTO_SIDE_TRACKS_H

#include "decode/event.h"
#include "perfetto/tracks.h"

/* Each goes on a track below its thread's that is free at the time. */
void side_add_span(struct tracks *tracks, const struct event *event);
void side_add_request(struct tracks *tracks, const struct event *event);

/* Between the two ends of the event's own slice on that track. */
void graph_add(struct writer *writer, u64 track, const struct event *event);

#endif
