#include "perfetto/perfetto.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/memory.h"
#include "decode/decode.h"
#include "decode/effects.h"
#include "perfetto/annotations.h"
#include "perfetto/calls.h"
#include "perfetto/interrupts.h"
#include "perfetto/machine.h"
#include "perfetto/markers.h"
#include "perfetto/scheduler.h"
#include "perfetto/side_tracks.h"

struct perfetto {
	struct writer writer;
	struct tracks tracks;
	struct calls calls;
	struct markers markers;
	struct scheduler scheduler;
	struct interrupts interrupts;
	u64 losses_uuid, recorder_uuid, idle_uuid;
	/* The second says that the CPUs' tracks come from the kernel's own tracepoints. */
	bool is_whole_machine, has_all_switches;
};

static void retire(void *context, struct track *track)
{
	struct perfetto *perfetto = context;

	calls_abandon(&perfetto->calls, track);
	markers_end_all(&perfetto->markers, track);
}

static void *open_perfetto(UNUSED const struct options *options, struct sink *sink)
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

static void close_perfetto(void *output)
{
	struct perfetto *perfetto = output;

	scheduler_free(&perfetto->scheduler);
	markers_free(&perfetto->markers);
	tracks_free(&perfetto->tracks);
	writer_close(&perfetto->writer);
	free(perfetto);
}

static void add_call(struct perfetto *perfetto, const struct event *event)
{
	struct track *track = calls_add(&perfetto->calls, event);

	scheduler_note_call(&perfetto->scheduler, track, (const void *)event->record);
	markers_add(&perfetto->markers, track, event);
}

static void describe(struct writer *writer, const char *category, const struct event *event)
{
	writer_name_event(writer, category, text_view(event->name));
	annotate_details(writer, event);
}

static void write_instant(struct writer *writer, u64 track, const char *category,
			  const struct event *event)
{
	describe(writer, category, event);
	writer_event(writer, event->record->time, track, TYPE_INSTANT);
}

static struct track *add_instant(struct perfetto *perfetto, const struct event *event)
{
	struct track *track = tracks_get(&perfetto->tracks, event->task, event->record->time,
					 event->kind->may_follow_exit);

	write_instant(&perfetto->writer, track->uuid, event->kind->name, event);
	return track;
}

static void add_switch(struct perfetto *perfetto, const struct event *event)
{
	if (!perfetto->has_all_switches)
		scheduler_add(&perfetto->scheduler, (const void *)event->record);
}

static void add_exit(struct perfetto *perfetto, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;
	struct track *track = add_instant(perfetto, event);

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

static void add_tracepoint(struct perfetto *perfetto, const struct event *event)
{
	interrupts_add(&perfetto->interrupts, &perfetto->writer, event);
	if (perfetto->is_whole_machine && machine_add(&perfetto->tracks, event))
		perfetto->has_all_switches |= !strcmp(event->name, "sched:sched_switch");
	else if (event->task->tid)
		add_instant(perfetto, event);
	else
		write_instant(&perfetto->writer,
			      global_track(perfetto, &perfetto->idle_uuid, "idle"),
			      event->kind->name, event);
}

static void add_process(struct perfetto *perfetto, const struct event *event)
{
	tracks_get(&perfetto->tracks, event->task, event->record->time, true);
}

static void add_request(struct perfetto *perfetto, const struct event *event)
{
	side_add_request(&perfetto->tracks, event);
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

	write_instant(&perfetto->writer, global_track(perfetto, &perfetto->losses_uuid, "losses"),
		      event->kind->name, event);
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
static void add_gap(struct perfetto *perfetto, const struct event *event)
{
	struct writer *writer = &perfetto->writer;
	u64 track = recorder_track(perfetto), ended = event->record->time,
	    began = MIN(writer->now, ended);

	describe(writer, "recorder", event);
	writer_event(writer, began, track, TYPE_BEGIN);
	writer_event(writer, ended, track, TYPE_END);
	end_every_marker(perfetto);
	interrupts_forget(&perfetto->interrupts);
	scheduler_add_gap(&perfetto->scheduler, began, ended);
	perfetto->calls.resumed = ended;
}

/* These also feed Perfetto's own tracks for CPUs, markers and losses. Other kinds need no entry. */
static void (*const special_kinds[RECORD_TYPES_MAX])(struct perfetto *, const struct event *) = {
	[RECORD_CALL] = add_call,
	[RECORD_EXIT] = add_exit,
	[RECORD_TRACEPOINT] = add_tracepoint,
	[RECORD_SWITCH] = add_switch,
	[RECORD_LOST] = add_loss,
	[RECORD_GAP] = add_gap,
	[RECORD_DISK] = add_request,
	[RECORD_PROCESS] = add_process,
};

static void add_event(void *output, const struct event *event)
{
	struct perfetto *perfetto = output;

	if (!event->kind->is_untimed)
		perfetto->writer.now = MAX(perfetto->writer.now, event->record->time);
	if (special_kinds[event->record->type])
		special_kinds[event->record->type](perfetto, event);
	else if (event->kind->overlaps)
		side_add_span(&perfetto->tracks, event);
	else if (event->kind->shape == SHAPE_SPAN)
		calls_add(&perfetto->calls, event);
	else if (event->kind->shape == SHAPE_INSTANT)
		add_instant(perfetto, event);
	else if (event->name)
		write_instant(&perfetto->writer, recorder_track(perfetto), "recorder", event);
}

static void add_start(void *output, const struct record_start *start)
{
	struct perfetto *perfetto = output;

	perfetto->is_whole_machine = start->head.flags & START_WHOLE_MACHINE;
	writer_start(&perfetto->writer, start);
}

/* A timeline of the whole machine has its markers, whichever calls are selected. */
static void add_left_out(void *output, const struct event *event, bool is_foreign)
{
	struct perfetto *perfetto = output;

	if (perfetto->is_whole_machine && !is_foreign && event->record->type == RECORD_CALL &&
	    writes_marker(event))
		markers_add(&perfetto->markers,
			    tracks_get(&perfetto->tracks, event->task, event->record->time, false),
			    event);
}

void perfetto_require_calls(struct options *options)
{
	if (options->output.format != FORMAT_PERFETTO || !traces_whole_machine(options))
		return;
	for (size_t i = 0; i < catalog_size(); i++)
		if (syscall_effects(catalog_at(i)) & EFFECT_WRITES &&
		    !(syscall_classes(catalog_at(i)) & CLASS_NET))
			selection_require(&options->selection, catalog_at(i));
}

static void flush(void *output)
{
	writer_flush(&((struct perfetto *)output)->writer);
}

static void leave_open(void *context, struct track *track)
{
	calls_leave_open(context, track);
}

static void finish(void *output)
{
	struct perfetto *perfetto = output;

	tracks_visit(&perfetto->tracks, leave_open, &perfetto->calls);
	writer_drain(&perfetto->writer);
	markers_warn_of_cuts(&perfetto->markers);
}

const struct output_type perfetto_output = {
	.content = SINK_BINARY,
	.open = open_perfetto,
	.begin = add_start,
	.event = add_event,
	.left_out = add_left_out,
	.pause = flush,
	.end = finish,
	.close = close_perfetto,
};
