/*
 * An unfinished call is held back rather than begun: its own record has better arguments, and a
 * slice whose end was lost or filtered out would swallow all that its thread does later.
 */
#include "perfetto/calls.h"

#include <stdlib.h>

#include "base/memory.h"
#include "perfetto/annotations.h"
#include "perfetto/side_tracks.h"

static void annotate_result(struct writer *writer, const struct event *event)
{
	const struct value *result = event->result;

	if (event->outcome == OUTCOME_FAILED) {
		annotate_number(writer, "ret", -1);
	} else if (event->outcome == OUTCOME_SUCCEEDED) {
		const char *beside = result->kind == VALUE_FD  ? "ret_fd" :
				     result_is_decoded(result) ? "ret_decoded" :
								 NULL;

		if (beside)
			annotate_number(writer, "ret", event->ret);
		annotate_value(writer, beside ?: "ret", result);
	}
	if (event->outcome != OUTCOME_SUCCEEDED && event->error_name)
		annotate_text(writer, "errno", text_view(event->error_name));
}

void annotate_call(struct writer *writer, const struct event *event)
{
	if (event->values && event->values[1].kind != VALUE_END)
		annotate_value(writer, "args", event->values);
	if (event->values && !event->is_running)
		annotate_result(writer, event);
	annotate_details(writer, event);
}

static void drop_held(struct calls *calls, struct track *track)
{
	calls->held_bytes -= track->held->size;
	free(track->held);
	track->held = NULL;
}

static void write_held(struct calls *calls, struct track *track, enum event_type type)
{
	const struct held_call *held = track->held;

	proto_append(&calls->writer->body, (struct view){ held->body, held->size });
	annotate_true(calls->writer, "unfinished");
	writer_event(calls->writer, held->began, track->uuid, type);
	drop_held(calls, track);
}

void calls_abandon(struct calls *calls, struct track *track)
{
	if (track->held)
		write_held(calls, track, TYPE_INSTANT);
}

void calls_leave_open(struct calls *calls, struct track *track)
{
	if (track->held)
		write_held(calls, track,
			   track->held->seen < calls->resumed ? TYPE_INSTANT : TYPE_BEGIN);
}

static void hold(struct calls *calls, struct track *track, const struct event *event, u64 began)
{
	struct proto *body = &calls->writer->body;
	size_t without_arguments = body->size;

	annotate_call(calls->writer, event);
	if (calls->held_bytes + body->size > HELD_BYTES_MAX) {
		body->size = without_arguments;
		annotate_true(calls->writer, "cut");
	}
	track->held = must_calloc(1, sizeof(*track->held) + body->size);
	*track->held = (struct held_call){ event->id, began, event->record->time, body->size };
	memcpy(track->held->body, body->bytes, body->size);
	calls->held_bytes += body->size;
	body->size = 0;
}

struct search {
	u32 id;
	struct track *found;
};

static void look_for_held(void *context, struct track *track)
{
	struct search *search = context;

	if (track->held && track->held->id == search->id)
		search->found = track;
}

/* Returns when the call was first seen unfinished, or 0. An execve may end under another id. */
static u64 take_held(struct calls *calls, struct track *track, const struct event *event)
{
	struct search search = { .id = event->id };
	u64 began;

	if (event->is_running || !(event->record->flags & CALL_CONTINUED))
		return 0;
	look_for_held(&search, track);
	if (!search.found && calls->held_bytes && event->task->pid == event->task->tid)
		tracks_visit(calls->tracks, look_for_held, &search);
	if (!search.found)
		return 0;
	began = search.found->held->began;
	drop_held(calls, search.found);
	return began;
}

struct track *calls_add(struct calls *calls, const struct event *event)
{
	bool has_entry = event->began && event->began <= event->record->time;
	u64 began = has_entry ? event->began : event->record->time;
	struct track *track = tracks_get(calls->tracks, event->task, began, false);
	u64 first_seen = take_held(calls, track, event);
	struct writer *writer = calls->writer;

	calls_abandon(calls, track);
	writer_name_event(writer, event->kind->name, text_view(event->name));
	if (!has_entry || event->record->flags & CALL_ENTRY_UNSEEN)
		annotate_true(writer, "entry_unseen");
	if (event->is_running) {
		hold(calls, track, event, began);
		return track;
	}
	if (!has_entry && first_seen && first_seen < began)
		began = first_seen;
	if (event->record->flags & CALL_EXIT_UNSEEN)
		annotate_true(writer, "exit_unseen");
	annotate_call(calls->writer, event);
	writer_event(writer, began, track->uuid, TYPE_BEGIN);
	graph_add(writer, track->uuid, event);
	writer_event(writer, event->record->time, track->uuid, TYPE_END);
	return track;
}
