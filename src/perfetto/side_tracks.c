#include "perfetto/side_tracks.h"

#include <sys/param.h>

#include "base/memory.h"
#include "decode/disk.h"
#include "perfetto/annotations.h"
#include "perfetto/calls.h"
#include "value_list.h"

/* Past this many at once, a span is shown by its end alone. */
#define SIDE_TRACKS_MAX 1024

static struct side_track *free_track(struct tracks *tracks, struct track *track,
				     const struct event_kind *kind, u64 *began, u64 ended)
{
	struct side_track *side = track->sides, *end = side + track->side_count;

	while (side != end && (side->name != kind->name || side->free_from > *began))
		side++;
	if (side == end && track->side_count == SIDE_TRACKS_MAX) {
		*began = ended;
		return track->sides;
	}
	if (side == end) {
		track->sides =
			must_reallocarray(track->sides, track->side_count + 1, sizeof(*side));
		side = &track->sides[track->side_count++];
		*side = (struct side_track){ kind->name, ++tracks->last_uuid, 0 };
		writer_describe_track(tracks->writer, *began, side->uuid, track->uuid,
				      text_view(kind->name), false);
	}
	side->free_from = ended;
	return side;
}

static void add_slice(struct tracks *tracks, const struct event *event, const char *name, u64 began,
		      u64 ended)
{
	struct track *track = tracks_get(tracks, event->task, began, true);
	u64 uuid = free_track(tracks, track, event->kind, &began, ended)->uuid;
	struct writer *writer = tracks->writer;

	writer_name_event(writer, event->kind->name, text_view(name));
	annotate_call(writer, event);
	if (event->is_running)
		annotate_true(writer, "unfinished");
	writer_event(writer, began, uuid, TYPE_BEGIN);
	graph_add(writer, uuid, event);
	writer_event(writer, ended, uuid, TYPE_END);
}

void side_add_span(struct tracks *tracks, const struct event *event)
{
	u64 ended = event->record->time;

	add_slice(tracks, event, event->name, event->began ? MIN(event->began, ended) : ended,
		  ended);
}

void side_add_request(struct tracks *tracks, const struct event *event)
{
	const struct disk_request *request = &((const struct record_disk *)event->record)->request;

	add_slice(tracks, event, request_kind(request), MIN(request->queued, request->completed),
		  request->completed);
}

/* One whose return was not seen lasts as long as its caller. */
static void add_functions(struct writer *writer, u64 track, const struct value *calls, u64 origin,
			  u64 latest)
{
	for (const struct value *call = value_first(calls); call; call = value_next(call)) {
		const struct value *name = value_member(call, "function"),
				   *start = value_member(call, "start");
		const struct value *duration = value_member(call, "dur");
		u64 began, ended;

		if (!name || !start || !duration)
			return;
		began = MIN(origin + start->number, latest);
		ended = value_is_number(duration) ? MIN(began + duration->number, latest) : latest;
		writer_name_event(writer, "kernel_function", name->text);
		annotate_value(writer, "ret", value_member(call, "ret"));
		writer_event(writer, began, track, TYPE_BEGIN);
		add_functions(writer, track, value_member(call, "calls"), origin, ended);
		writer_event(writer, ended, track, TYPE_END);
	}
}

void graph_add(struct writer *writer, u64 track, const struct event *event)
{
	const struct value *calls = event->kernel_graph;

	/* A root is the first of its own graph. */
	if (calls)
		add_functions(writer, track,
			      event->values ? calls : value_member(value_first(calls), "calls"),
			      event->began, event->record->time);
}
