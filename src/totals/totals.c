#include "totals/totals.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "decoder.h"
#include "totals/report.h"

struct totals {
	const struct options *options;
	/* NULL for those that were not asked for. */
	struct report *reports[REPORT_KINDS];
	struct page page;
	/* Of this interval, and of the whole trace. */
	struct caveats recent, all;
	/* On the trace's clock. */
	u64 latest;
	/* Nothing that a report would show has come since the totals were written. */
	bool is_written;
	/* On replay, the end of the idle intervals since then, which wait for one that is not. */
	u64 idle_until;
};

void totals_require_calls(struct options *options)
{
	for (int kind = 0; kind < REPORT_KINDS; kind++) {
		if (!(options->totals.reports & 1u << kind) || !report_types[kind]->needs)
			continue;
		options->selection.requires_operations = true;
		for (size_t i = 0; i < catalog_size(); i++)
			if (report_types[kind]->needs == EVERY_CALL ||
			    report_types[kind]->needs & syscall_effects(catalog_at(i)))
				selection_require(&options->selection, catalog_at(i));
	}
}

static void *open_totals(const struct options *options, struct sink *sink)
{
	struct totals *totals;

	if (!options->totals.reports)
		return NULL;
	totals = must_calloc(1, sizeof(*totals));
	totals->options = options;
	totals->page = (struct page){ .renderer = renderer_new(options, sink),
				      .is_json = options->output.format == FORMAT_JSON,
				      .is_interval = options->totals.interval_ns };
	for (int kind = 0; kind < REPORT_KINDS; kind++) {
		if (!(options->totals.reports & 1u << kind))
			continue;
		totals->reports[kind] = must_calloc(1, report_types[kind]->size);
		totals->reports[kind]->filter = &options->filter;
		report_types[kind]->open(totals->reports[kind]);
	}
	return totals;
}

static void close_totals(void *output)
{
	struct totals *totals = output;

	for (int kind = 0; kind < REPORT_KINDS; kind++) {
		if (totals->reports[kind])
			report_types[kind]->close(totals->reports[kind]);
		free(totals->reports[kind]);
	}
	free(totals->page.renderer);
	free(totals->page.values);
	free(totals);
}

static struct caveats caveats_of(const struct totals *totals, enum report_kind kind)
{
	const struct target_options *target = &totals->options->target;
	bool remembers = report_types[kind]->remembers;
	struct caveats caveats = remembers ? totals->all : totals->recent;

	if (!remembers)
		caveats.lost_events = 0;
	caveats.omitted = totals->reports[kind]->omitted;
	caveats.is_filtered = totals->all.is_filtered;
	/* A close or an exit may have been in a thread, or on a CPU, that was not traced. */
	if (remembers && (target->tids.count || target->names.count || target->cpus))
		caveats.is_filtered = true;
	return caveats;
}

static void write_reports(struct totals *totals, u64 until)
{
	struct page *page = &totals->page;

	page->until = until > page->from ? until : page->from;
	if (page->is_interval)
		page_table(page, NULL, "=== from %.3f s to %.3f s ===", (double)page->from / SECOND,
			   (double)page->until / SECOND);
	for (int kind = 0; kind < REPORT_KINDS; kind++) {
		if (!totals->reports[kind])
			continue;
		page->type = kind == REPORT_SUMMARY ? "summary" : "report";
		page->report = kind == REPORT_SUMMARY ? NULL : report_names[kind];
		page->caveats = caveats_of(totals, kind);
		report_types[kind]->write(totals->reports[kind], page);
		page_caveats(page);
		totals->reports[kind]->omitted = 0;
	}
	page->from = page->until;
	totals->recent = (struct caveats){ 0 };
}

static void note_loss(struct caveats *caveats, const struct record_lost *lost)
{
	*(lost->reason == LOSS_SKIPPED ? &caveats->maybe_lost : &caveats->lost) += lost->calls;
	caveats->is_cut |= lost->reason == LOSS_CUT;
	caveats->lost_events += lost->events;
}

static void begin(void *output, const struct record_start *start)
{
	struct totals *totals = output;

	renderer_begin(totals->page.renderer, start);
	totals->all.is_filtered = start->head.flags & START_PARTIAL;
	for (int kind = 0; kind < REPORT_KINDS; kind++)
		if (totals->reports[kind])
			totals->reports[kind]->sees_capabilities =
				start->head.flags & START_SEES_CAPABILITIES;
}

static void keep_time(struct totals *totals, u64 time)
{
	totals->latest = MAX(totals->latest, since_start(totals->page.renderer, time));
}

static void note_news(struct totals *totals)
{
	if (totals->idle_until)
		write_reports(totals, totals->idle_until);
	totals->idle_until = 0;
	totals->is_written = false;
}

static void give(struct totals *totals, enum report_kind kind, const struct event *event)
{
	if (event->kind->shape == SHAPE_SPAN || event->record->type == RECORD_TALLY ||
	    event->record->type == RECORD_DISK || (report_types[kind]->remembers && event->task))
		note_news(totals);
	report_types[kind]->take(totals->reports[kind], event);
}

static void take(void *output, const struct event *event)
{
	struct totals *totals = output;

	keep_time(totals, event->record->time);
	if (event->record->type == RECORD_LOST) {
		note_news(totals);
		note_loss(&totals->recent, (const void *)event->record);
		note_loss(&totals->all, (const void *)event->record);
	}
	for (int kind = 0; kind < REPORT_KINDS; kind++)
		if (totals->reports[kind])
			give(totals, kind, event);
}

static void take_left_out(void *output, const struct event *event, bool is_foreign)
{
	struct totals *totals = output;

	keep_time(totals, event->record->time);
	for (int kind = 0; kind < REPORT_KINDS && !is_foreign; kind++)
		if (totals->reports[kind] &&
		    (report_types[kind]->needs || event->kind->ends_thread))
			give(totals, kind, event);
}

static void end_interval(void *output, u64 time)
{
	struct totals *totals = output;

	keep_time(totals, time);
	if (!totals->page.is_interval)
		return;
	if (totals->is_written && totals->options->action == ACTION_REPLAY)
		totals->idle_until = since_start(totals->page.renderer, time);
	else
		write_reports(totals, since_start(totals->page.renderer, time));
	totals->is_written = true;
}

static void end(void *output)
{
	struct totals *totals = output;

	if (!totals->is_written)
		write_reports(totals, totals->latest);
}

const struct output_type totals_output = {
	.open = open_totals,
	.begin = begin,
	.event = take,
	.left_out = take_left_out,
	.interval = end_interval,
	.end = end,
	.close = close_totals,
};
