#include "perfetto/perfetto.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/wait.h>

#include "base/memory.h"
#include "perfetto/annotations.h"
#include "perfetto/calls.h"
#include "perfetto/interrupts.h"
#include "perfetto/markers.h"
#include "perfetto/scheduler.h"

#define TITLE_MAX 128

struct perfetto {
	struct writer writer;
	struct tracks tracks;
	struct calls calls;
	struct markers markers;
	struct scheduler scheduler;
	struct interrupts interrupts;
	u64 losses_uuid;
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

static void note_running(struct track *track, u64 time)
{
	if (!track->first_ran)
		track->first_ran = time;
}

static void add_call(struct perfetto *perfetto, const struct event *event)
{
	const struct record_call *call = (const void *)event->record;
	struct track *track = calls_add(&perfetto->calls, event);

	if (call->head.type != RECORD_CALL)
		return;
	note_running(track, call->entered ?: call->head.time);
	markers_add(&perfetto->markers, track, event);
}

/* `title` and `detail` together are its name. Its annotations are in the body. */
static void add_instant(struct writer *writer, u64 time, u64 track, enum category category,
			const char *title, const char *detail)
{
	char name[TITLE_MAX];

	snprintf(name, sizeof(name), "%s%s", title, detail);
	writer_name_event(writer, category, text_view(name));
	writer_event(writer, time, track, TYPE_INSTANT);
}

static void add_signal(struct perfetto *perfetto, const struct event *event)
{
	const struct record *record = event->record;
	const struct track *track = tracks_get(&perfetto->tracks, event->task, record->time, true);
	struct writer *writer = &perfetto->writer;

	annotate_value(writer, "info", event->values);
	if (record->flags & SIGNAL_IGNORED)
		annotate_true(writer, "ignored");
	add_instant(writer, record->time, track->uuid, CATEGORY_SIGNAL, "SIG", event->name);
}

static void add_exit(struct perfetto *perfetto, const struct event *event)
{
	const struct record_exit *exit = (const void *)event->record;
	struct track *track = tracks_get(&perfetto->tracks, event->task, exit->head.time, false);
	struct writer *writer = &perfetto->writer;
	const char *title = "exited", *signal = "";

	retire(perfetto, track);
	track->ended = exit->head.time;
	track->is_superseded = exit->head.flags & EXIT_SUPERSEDED;
	if (track->is_superseded) {
		title = "superseded by execve";
	} else if (exit->head.flags & EXIT_STATUS_UNKNOWN) {
		annotate_text(writer, "status", text_view("?"));
	} else if (event->name) {
		title = "killed by SIG";
		signal = event->name;
		if (WCOREDUMP(exit->status))
			annotate_true(writer, "core");
	} else {
		annotate_number(writer, "status", WEXITSTATUS(exit->status));
	}
	add_instant(writer, exit->head.time, track->uuid, CATEGORY_EXIT, title, signal);
	scheduler_add_exit(&perfetto->scheduler, track, exit);
}

static void add_tracepoint(struct perfetto *perfetto, const struct event *event)
{
	const struct record_tracepoint *record = (const void *)event->record;
	u64 time = record->head.time;
	const struct track *track = tracks_get(&perfetto->tracks, event->task, time, true);
	struct writer *writer = &perfetto->writer;

	writer_name_event(writer, CATEGORY_TRACEPOINT, text_view(event->name));
	annotate_number(writer, "cpu", record->cpu);
	annotate_value(writer, "args", event->values);
	annotate_text(writer, "text", event->text);
	writer_event(writer, time, track->uuid, TYPE_INSTANT);
	interrupts_add(&perfetto->interrupts, writer, event);
}

static void add_thread(struct perfetto *perfetto, const struct event *event)
{
	u64 time = event->record->time;
	const struct track *track = tracks_get(&perfetto->tracks, event->task, time, false);
	struct writer *writer = &perfetto->writer;

	annotate_value(writer, "kernel_stack", event->kernel_stack);
	annotate_value(writer, "stack", event->stack);
	add_instant(writer, time, track->uuid, CATEGORY_THREAD, event->name, "");
}

static void end_markers(void *context, struct track *track)
{
	markers_end_all(context, track);
}

/* This is what makes Perfetto itself warn that data is missing. */
static void flag_loss(struct writer *writer, u64 time)
{
	struct packet packet = packet_open(writer, time, PACKET_FTRACE_EVENTS);

	proto_number(&writer->packets, BUNDLE_CPU, 0);
	proto_number(&writer->packets, BUNDLE_LOST_EVENTS, true);
	packet_close(writer, packet);
}

static void add_loss(struct perfetto *perfetto, const struct record_lost *lost)
{
	bool is_skip = lost->reason == LOSS_SKIPPED, is_crowd = lost->reason == LOSS_THREADS;
	const char *reason = is_skip || is_crowd	? "skipped" :
			     lost->reason == LOSS_QUEUE ? "queue" :
							  "ring";
	struct writer *writer = &perfetto->writer;
	u64 time = lost->head.time;

	if (!perfetto->losses_uuid) {
		perfetto->losses_uuid = ++perfetto->tracks.last_uuid;
		writer_describe_track(writer, time, perfetto->losses_uuid, 0, text_view("losses"),
				      false);
	}
	annotate_number(writer, "count", (s64)lost->calls);
	annotate_number(writer, "events", lost->events);
	annotate_text(writer, "reason", text_view(reason));
	annotate_text(writer, "bound",
		      text_view(is_skip	 ? "at_most" :
				is_crowd ? "at_least" :
					   "exact"));
	add_instant(writer, time, perfetto->losses_uuid, CATEGORY_LOST, "lost", "");
	/* The kernel counts skips for untraced tasks too, so nothing need be missing. */
	if (is_skip)
		return;
	flag_loss(writer, time);
	if (lost->events) {
		perfetto->scheduler.lost = time;
		interrupts_forget(&perfetto->interrupts);
	}
	if (lost->calls && !is_crowd && perfetto->markers.open)
		tracks_visit(&perfetto->tracks, end_markers, &perfetto->markers);
}

void perfetto_render(struct perfetto *perfetto, const struct event *event)
{
	const struct record_start *start = (const void *)event->record;

	perfetto->writer.now = MAX(perfetto->writer.now, event->record->time);
	switch (event->record->type) {
	case RECORD_START:
		perfetto->calls.native_abi = start->native_abi;
		writer_start(&perfetto->writer, start);
		break;
	case RECORD_CALL:
	case RECORD_UNFINISHED:
		add_call(perfetto, event);
		break;
	case RECORD_THREAD:
		add_thread(perfetto, event);
		break;
	case RECORD_SIGNAL:
		add_signal(perfetto, event);
		break;
	case RECORD_EXIT:
		add_exit(perfetto, event);
		break;
	case RECORD_TRACEPOINT:
		add_tracepoint(perfetto, event);
		break;
	case RECORD_SWITCH:
		scheduler_add(&perfetto->scheduler, (const void *)event->record);
		break;
	case RECORD_LOST:
		add_loss(perfetto, (const void *)event->record);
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
