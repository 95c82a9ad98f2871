#include "session/pipeline.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/message.h"
#include "filter/filter.h"
#include "flight/flight.h"
#include "names.h"
#include "perfetto/perfetto.h"
#include "profiles/profiles.h"
#include "recording/writer.h"
#include "strace/strace.h"
#include "top/top.h"
#include "totals/strace_table.h"
#include "totals/totals.h"

static const struct output_type *const formats[] = {
	[FORMAT_TEXT] = &text_output,	      [FORMAT_JSON] = &json_output,
	[FORMAT_PERFETTO] = &perfetto_output, [FORMAT_STRACE] = &strace_output,
	[FORMAT_FOLDED] = &folded_output,     [FORMAT_SECCOMP] = &seccomp_output,
};

static const struct output_type *const reports[] = { &totals_output, &strace_table_output,
						     &top_output };

struct output {
	const struct output_type *type;
	void *state;
};

struct pipeline {
	const struct options *options;
	struct sink *sink;
	struct decoder *decoder;
	struct filter *filter;
	/* NULL unless the options ask for it. */
	struct flight *flight;
	/* The reports that were asked for, and after them the format. */
	struct output outputs[ARRAY_SIZE(reports) + 1], *format;
	/* The format gets it with its first event, unless its size is 0. */
	struct record_start start;
	/* Calls go straight to a recording, since nothing would look at their values. */
	bool stores_undecoded;
	/* Spans go straight to the format, since no filter and no report would look at them. */
	bool shows_every_span;
	/* By a report, or by --quiet. strace's text has finer rules of its own for that. */
	bool hides_events;
	u64 events_left, undecodable;
};

#define TELL(output, step, ...) \
	((output)->type->step ? (output)->type->step((output)->state, ##__VA_ARGS__) : (void)0)

static const struct output_type *format_of(const struct options *options)
{
	return options->recording.records ? &recording_output : formats[options->output.format];
}

int pipeline_open_sink(const struct options *options, struct sink *sink)
{
	if (options->output.per_thread)
		return strace_check_prefix(options->output.path) ?:
			       sink_open(sink, &(struct output_options){ 0 }, SINK_LINES);
	return sink_open(sink, &options->output, format_of(options)->content);
}

static bool leaves_out_calls(const struct options *options)
{
	return replay_chooses_threads(options) || filters_calls(&options->filter) ||
	       !selection_is_whole(&options->selection) || options->recording.flight.enabled;
}

struct pipeline *pipeline_new(const struct options *options, struct sink *sink)
{
	struct pipeline *pipeline = must_calloc(1, sizeof(*pipeline));
	const struct flight_options *flight = &options->recording.flight;
	struct output *output = pipeline->outputs;

	*pipeline = (struct pipeline){
		.options = options,
		.sink = sink,
		.decoder = decoder_new(),
		.filter = filter_new(options),
		.flight = flight->enabled ? flight_new(flight) : NULL,
		.stores_undecoded = options->recording.records && !leaves_out_calls(options),
		.hides_events =
			options->totals.hides_lines || (options->output.quiet & QUIET_EXIT &&
							(format_of(options) == &text_output ||
							 format_of(options) == &json_output)),
		.events_left = options->max_events ? options->max_events : ~0ULL,
	};
	for (size_t i = 0; i < ARRAY_SIZE(reports); i++) {
		*output = (struct output){ reports[i], reports[i]->open(options, sink) };
		output += output->state != NULL;
	}
	*output = (struct output){ format_of(options), format_of(options)->open(options, sink) };
	pipeline->format = output;
	pipeline->shows_every_span = output == pipeline->outputs && !leaves_out_calls(options);
	decoder_set_syntax(pipeline->decoder, output->type->syntax);
	decoder_set_extras(pipeline->decoder, &options->output);
	return pipeline;
}

void pipeline_free(struct pipeline *pipeline)
{
	decoder_free(pipeline->decoder);
	filter_free(pipeline->filter);
	flight_free(pipeline->flight);
	for (struct output *output = pipeline->outputs; output <= pipeline->format; output++)
		(output->type->close ?: free)(output->state);
	free(pipeline);
}

static bool wants_more(const struct pipeline *pipeline)
{
	return pipeline->events_left && !pipeline->sink->error;
}

static void begin_format(struct pipeline *pipeline)
{
	TELL(pipeline->format, begin, &pipeline->start);
	pipeline->start.head.size = 0;
}

static void take_start(struct pipeline *pipeline, const struct record_start *recorded)
{
	struct record_start *start = &pipeline->start;

	for (struct output *report = pipeline->outputs; report < pipeline->format; report++)
		TELL(report, begin, recorded);
	*start = *recorded;
	start->head.size = sizeof(*start);
	if (leaves_out_calls(pipeline->options))
		start->head.flags |= START_PARTIAL;
	if (pipeline->flight)
		start->head.flags |= START_TRIGGERED;
	/* Lines stay empty until a trigger, but a report may come sooner, and follows the start. */
	if (!(start->head.flags & START_TRIGGERED) ||
	    pipeline->format->type->content != SINK_LINES || pipeline->format > pipeline->outputs)
		begin_format(pipeline);
}

/* For --max-events. strace's --syscall-limit counts only the calls that have ended and are shown.
 */
static void count(struct pipeline *pipeline, const struct event *event)
{
	const struct options *options = pipeline->options;

	if (options->target.like_strace)
		pipeline->events_left -= event->is_syscall && !event->is_running &&
					 options->strace.statuses & status_of(event);
	else
		pipeline->events_left -= is_counted(event->kind);
}

HOT_INLINE void show(struct pipeline *pipeline, const struct event *event)
{
	if (pipeline->start.head.size)
		begin_format(pipeline);
	if (pipeline->options->max_events)
		count(pipeline, event);
	pipeline->format->type->event(pipeline->format->state, event);
}

static void show_through_flight(struct pipeline *pipeline, const struct event *event)
{
	const struct record *record;

	flight_take(pipeline->flight, event);
	while (wants_more(pipeline) && (record = flight_next(pipeline->flight)))
		show(pipeline, decode_record(pipeline->decoder, record));
}

/* Returns whether it was one of those that have a step of their own, or that only reports get. */
static bool take_metadata(struct pipeline *pipeline, const struct event *event)
{
	const struct record *record = event->record;

	if (record->type == RECORD_START) {
		take_start(pipeline, (const void *)record);
	} else if (record->type == RECORD_INTERVAL) {
		for (struct output *output = pipeline->outputs; output <= pipeline->format;
		     output++)
			TELL(output, interval, record->time);
	} else if (record->type == RECORD_STOP) {
		if (!pipeline->flight)
			TELL(pipeline->format, event, event);
	} else if (record->type == RECORD_TALLY) {
		for (struct output *report = pipeline->outputs; report < pipeline->format; report++)
			TELL(report, event, event);
	} else {
		return false;
	}
	return true;
}

static bool is_hidden(struct pipeline *pipeline, const struct event *event)
{
	const struct options *options = pipeline->options;

	if (!is_counted(event->kind) || event->kind->is_chosen_by_name)
		return false;
	if (options->totals.hides_lines) {
		count(pipeline, event);
		return true;
	}
	return event->kind->ends_thread && !event->signal;
}

static void take_event(struct pipeline *pipeline, const struct event *event)
{
	enum verdict verdict = filter_judge(pipeline->filter, &event);
	const struct event_kind *kind = event->kind;

	if (verdict != VERDICT_PASSED) {
		for (struct output *output = pipeline->outputs; output <= pipeline->format;
		     output++)
			TELL(output, left_out, event, verdict == VERDICT_FOREIGN);
		return;
	}
	if (kind->shape == SHAPE_METADATA && take_metadata(pipeline, event))
		return;
	for (struct output *report = pipeline->outputs; report < pipeline->format; report++)
		report->type->event(report->state, event);
	if (pipeline->hides_events && is_hidden(pipeline, event))
		TELL(pipeline->format, left_out, event, false);
	else if (pipeline->flight)
		show_through_flight(pipeline, event);
	else
		show(pipeline, event);
}

bool pipeline_take(struct pipeline *pipeline, const struct record *record)
{
	const struct event *event;

	if (pipeline->stores_undecoded && record->type == RECORD_CALL) {
		TELL(pipeline->format, record, record);
		pipeline->events_left--;
	} else if ((event = decode_record(pipeline->decoder, record))) {
		if (pipeline->shows_every_span && event->kind->shape == SHAPE_SPAN)
			show(pipeline, event);
		else
			take_event(pipeline, event);
	} else if (record_is_description(record)) {
		TELL(pipeline->format, record, record);
	} else if (pipeline->options->action == ACTION_REPLAY) {
		/* A newer version's record can be copied, but no filter can judge it. */
		if (pipeline->stores_undecoded)
			TELL(pipeline->format, record, record);
		else
			pipeline->undecodable++;
	}
	return wants_more(pipeline);
}

bool pipeline_flush(struct pipeline *pipeline)
{
	for (struct output *output = pipeline->outputs; output <= pipeline->format; output++)
		TELL(output, pause);
	sink_flush(pipeline->sink);
	return wants_more(pipeline);
}

void pipeline_finish(struct pipeline *pipeline)
{
	const struct record *record;

	while (wants_more(pipeline) && (record = filter_leftover(pipeline->filter)))
		pipeline_take(pipeline, record);
	TELL(pipeline->format, end);
	for (struct output *report = pipeline->outputs; report < pipeline->format; report++)
		TELL(report, end);
	sink_flush(pipeline->sink);
	filter_warn_of_misses(pipeline->filter);
	if (pipeline->flight)
		flight_finish(pipeline->flight);
	if (pipeline->undecodable)
		warn_user(
			"%llu records of kinds that this augtrace does not know are left out; use a newer one",
			(unsigned long long)pipeline->undecodable);
}
