#include "session/presenter.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/message.h"
#include "flight/flight.h"
#include "session/outlet.h"
#include "totals/totals.h"

struct presenter {
	const struct options *options;
	struct decoder *decoder;
	struct filter *filter;
	/* Each is NULL unless the options ask for it. */
	struct totals *totals;
	struct flight *flight;
	struct outlet outlet;
	/* Calls go straight to a recording, since nothing would look at their values. */
	bool stores_undecoded;
	u64 events_left, undecodable;
};

int presenter_open_sink(const struct options *options, struct sink *sink)
{
	if (options->recording.records)
		return sink_open_binary(sink, options->output.path, SINK_PRIVATE);
	if (options->output.format == FORMAT_PERFETTO)
		return sink_open_binary(sink, options->output.path, SINK_PUBLIC);
	return sink_open(sink, options->output.path);
}

static bool leaves_out_calls(const struct options *options)
{
	return replay_chooses_threads(options) || filters_calls(&options->filter) ||
	       !selection_is_whole(&options->selection) || options->recording.flight.enabled;
}

struct presenter *presenter_new(const struct options *options, struct sink *sink)
{
	struct presenter *presenter = must_calloc(1, sizeof(*presenter));
	const struct flight_options *flight = &options->recording.flight;

	*presenter = (struct presenter){
		.options = options,
		.decoder = decoder_new(),
		.filter = filter_new(options),
		.flight = flight->enabled ? flight_new(flight) : NULL,
		.stores_undecoded = options->recording.records && !leaves_out_calls(options),
		.events_left = options->max_events ? options->max_events : ~0ULL,
	};
	outlet_open(&presenter->outlet, options, sink);
	presenter->totals = totals_new(options, &presenter->outlet.renderer);
	return presenter;
}

void presenter_free(struct presenter *presenter)
{
	decoder_free(presenter->decoder);
	filter_free(presenter->filter);
	totals_free(presenter->totals);
	flight_free(presenter->flight);
	outlet_close(&presenter->outlet);
	free(presenter);
}

static bool wants_more(const struct presenter *presenter)
{
	return presenter->events_left && !presenter->outlet.renderer.sink->error;
}

static void show_start(struct presenter *presenter, const struct event *event)
{
	struct record_start start = *(const struct record_start *)event->record;

	start.head.size = sizeof(start);
	if (leaves_out_calls(presenter->options))
		start.head.flags |= START_PARTIAL;
	if (presenter->flight)
		start.head.flags |= START_TRIGGERED;
	/* Totals may be written before any trigger, and come after the start. */
	outlet_start(&presenter->outlet, &start,
		     start.head.flags & START_TRIGGERED && !presenter->totals);
}

static void show(struct presenter *presenter, const struct event *event)
{
	outlet_show(&presenter->outlet, event);
	presenter->events_left -= !!event->task;
}

static void show_through_flight(struct presenter *presenter, const struct event *event)
{
	const struct record *record;

	flight_take(presenter->flight, event);
	while (wants_more(presenter) && (record = flight_next(presenter->flight)))
		show(presenter, decode_record(presenter->decoder, record));
}

static void take_event(struct presenter *presenter, const struct event *event)
{
	enum verdict verdict = filter_judge(presenter->filter, &event);
	bool has_line = !presenter->totals || totals_take(presenter->totals, event, verdict);
	enum record_type type = event->record->type;

	if (verdict != VERDICT_PASSED || type == RECORD_TALLY || type == RECORD_INTERVAL)
		return;
	if (type == RECORD_START)
		show_start(presenter, event);
	else if (!has_line)
		presenter->events_left -= !!event->task;
	else if (presenter->flight)
		show_through_flight(presenter, event);
	else
		show(presenter, event);
}

/* A newer version's record can be copied, but no filter can judge it. */
static void take_unknown(struct presenter *presenter, const struct record *record)
{
	if (presenter->stores_undecoded)
		outlet_store(&presenter->outlet, record);
	else
		presenter->undecodable++;
}

bool presenter_take(struct presenter *presenter, const struct record *record)
{
	const struct event *event;

	if (presenter->stores_undecoded && record->type == RECORD_CALL) {
		outlet_store(&presenter->outlet, record);
		presenter->events_left--;
	} else if ((event = decode_record(presenter->decoder, record))) {
		take_event(presenter, event);
	} else if (record_is_description(record)) {
		outlet_store(&presenter->outlet, record);
	} else if (presenter->options->action == ACTION_REPLAY) {
		take_unknown(presenter, record);
	}
	return wants_more(presenter);
}

bool presenter_flush(struct presenter *presenter)
{
	outlet_flush(&presenter->outlet);
	return wants_more(presenter);
}

void presenter_finish(struct presenter *presenter)
{
	const struct record *record;

	while (wants_more(presenter) && (record = filter_leftover(presenter->filter)))
		presenter_take(presenter, record);
	if (presenter->totals)
		totals_finish(presenter->totals);
	outlet_finish(&presenter->outlet);
	filter_warn_of_misses(presenter->filter);
	if (presenter->flight)
		flight_finish(presenter->flight);
	if (presenter->undecodable)
		warn_user(
			"%llu records of kinds that this augtrace does not know are left out; use a newer one",
			(unsigned long long)presenter->undecodable);
}
