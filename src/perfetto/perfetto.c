#include "perfetto/perfetto.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "perfetto/annotations.h"
#include "perfetto/calls.h"
#include "perfetto/instants.h"
#include "perfetto/interrupts.h"
#include "perfetto/markers.h"
#include "perfetto/scheduler.h"

struct perfetto {
	struct writer writer;
	struct tracks tracks;
	struct calls calls;
	struct markers markers;
	struct scheduler scheduler;
	struct interrupts interrupts;
	u64 losses_uuid, recorder_uuid;
};

static void retire(void *context, struct track *track)
{
	struct perfetto *perfetto = context;

	calls_abandon(&perfetto->calls, track);
	markers_end_all(&perfetto->markers, track);
}

struct perfetto *perfetto_new(struct sink *sink)
{
	struct perfetto *perfetto = must_calloc(1, sizeof(*perfetto));

	perfetto->tracks.writer = perfetto->calls.writer = perfetto->markers.writer =
		perfetto->scheduler.writer = &perfetto->writer;
	perfetto->calls.tracks = perfetto->markers.tracks = perfetto->scheduler.tracks =
		&perfetto->tracks;
	perfetto->tracks.retire = retire;
	perfetto->tracks.context = perfetto;
	writer_open(&perfetto->writer, sink);
	return perfetto;
}

void perfetto_free(struct perfetto *perfetto)
{
	if (!perfetto)
		return;
	scheduler_free(&perfetto->scheduler);
	markers_free(&perfetto->markers);
	tracks_free(&perfetto->tracks);
	writer_close(&perfetto->writer);
	free(perfetto);
}

static void add_call(struct perfetto *perfetto, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;
	struct track *track = calls_add(&perfetto->calls, event);

	if (call->head.type != RECORD_CALL)
		return;
	scheduler_note_call(&perfetto->scheduler, track, call);
	markers_add(&perfetto->markers, track, event);
}

static struct track *add_instant(struct perfetto *perfetto, const struct event *event,
				 bool may_follow_exit)
{
	struct track *track =
		tracks_get(&perfetto->tracks, event->task, event->record->time, may_follow_exit);

	instant_write(&perfetto->writer, track->uuid, event);
	return track;
}

static void add_exit(struct perfetto *perfetto, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;
	struct track *track = add_instant(perfetto, event, false);

	retire(perfetto, track);
	track->ended = exit->head.time;
	track->is_superseded = exit->head.flags & EXIT_SUPERSEDED;
	scheduler_add_exit(&perfetto->scheduler, track, exit);
}

/* Describes it at its first use. */
static u64 global_track(struct perfetto *perfetto, u64 *uuid, const char *name)
{
	if (!*uuid) {
		*uuid = ++perfetto->tracks.last_uuid;
		writer_describe_track(&perfetto->writer, 0, *uuid, 0, text_view(name), false);
	}
	return *uuid;
}

static u64 recorder_track(struct perfetto *perfetto)
{
	return global_track(perfetto, &perfetto->recorder_uuid, "flight recorder");
}

static void end_markers(void *context, struct track *track)
{
	markers_end_all(context, track);
}

static void end_every_marker(struct perfetto *perfetto)
{
	if (perfetto->markers.open)
		tracks_visit(&perfetto->tracks, end_markers, &perfetto->markers);
}

/* This is what makes Perfetto itself warn that data is missing. */
static void flag_loss(struct writer *writer, u64 time)
{
	struct packet packet = packet_open(writer, time, PACKET_FTRACE_EVENTS);

	proto_number(&writer->packets, BUNDLE_CPU, 0);
	proto_number(&writer->packets, BUNDLE_LOST_EVENTS, true);
	packet_close(writer, packet);
}

static void add_loss(struct perfetto *perfetto, const struct event *event)
{
	const struct record_lost *lost = (const void *)event->record;

	instant_write(&perfetto->writer, global_track(perfetto, &perfetto->losses_uuid, "losses"),
		      event);
	/* The kernel counts skips for untraced tasks too, so nothing need be missing. */
	if (lost->reason == LOSS_SKIPPED)
		return;
	flag_loss(&perfetto->writer, lost->head.time);
	if (lost->reason == LOSS_THREADS)
		return;
	perfetto->scheduler.lost = lost->head.time;
	interrupts_forget(&perfetto->interrupts);
	if (lost->calls)
		end_every_marker(perfetto);
}

/* It lasts from the last event that was shown to the last that was not. */
static void add_gap(struct perfetto *perfetto, const struct record_gap *gap)
{
	struct writer *writer = &perfetto->writer;
	u64 track = recorder_track(perfetto), began = MIN(writer->now, gap->head.time);

	writer_name_event(writer, CATEGORY_RECORDER, text_view("skipped"));
	annotate_number(writer, "count", (s64)gap->events);
	writer_event(writer, began, track, TYPE_BEGIN);
	writer_event(writer, gap->head.time, track, TYPE_END);
	end_every_marker(perfetto);
	interrupts_forget(&perfetto->interrupts);
	scheduler_add_gap(&perfetto->scheduler, began, gap->head.time);
	perfetto->calls.resumed = gap->head.time;
}

void perfetto_render(struct perfetto *perfetto, const struct event *event)
{
	const struct record_start *start = (const void *)event->record;
	enum record_type type = event->record->type;

	if (type != RECORD_LOST && type != RECORD_GAP)
		perfetto->writer.now = MAX(perfetto->writer.now, event->record->time);
	switch (type) {
	case RECORD_START:
		perfetto->calls.native_abi = start->native_abi;
		writer_start(&perfetto->writer, start);
		break;
	case RECORD_CALL:
	case RECORD_UNFINISHED:
		add_call(perfetto, event);
		break;
	case RECORD_THREAD:
	case RECORD_SIGNAL:
		add_instant(perfetto, event, type == RECORD_SIGNAL);
		break;
	case RECORD_EXIT:
		add_exit(perfetto, event);
		break;
	case RECORD_TRACEPOINT:
		add_instant(perfetto, event, true);
		interrupts_add(&perfetto->interrupts, &perfetto->writer, event);
		break;
	case RECORD_SWITCH:
		scheduler_add(&perfetto->scheduler, (const void *)event->record);
		break;
	case RECORD_LOST:
		add_loss(perfetto, event);
		break;
	case RECORD_GAP:
		add_gap(perfetto, (const void *)event->record);
		break;
	case RECORD_TRIGGER:
		instant_write(&perfetto->writer, recorder_track(perfetto), event);
		break;
	default:
		break;
	}
}

void perfetto_flush(struct perfetto *perfetto)
{
	writer_flush(&perfetto->writer);
}

static void leave_open(void *context, struct track *track)
{
	calls_leave_open(context, track);
}

void perfetto_finish(struct perfetto *perfetto)
{
	tracks_visit(&perfetto->tracks, leave_open, &perfetto->calls);
	writer_drain(&perfetto->writer);
	markers_warn_of_cuts(&perfetto->markers);
}
