#include "diff/diff.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>

#include "base/message.h"
#include "diff/context.h"
#include "diff/processes.h"
#include "diff/resources.h"

#define EXIT_DIFFERENT 1

struct comparison {
	struct side sides[SIDES];
	struct differences differences;
	struct requests requests;
	struct resources resources;
	struct processes *processes;
	bool lacks_variables;
};

static bool take(void *context, struct side *side, const struct event *event)
{
	struct comparison *comparison = context;

	processes_take(comparison->processes, side, event);
	if (side->passes && event->kind->shape == SHAPE_SPAN) {
		requests_take(&comparison->requests, side, event);
		resources_take(&comparison->resources, side, event);
	}
	return true;
}

static int read_both(struct side *sides, enum reading reading, side_visitor *visit, void *context)
{
	return side_read(&sides[SIDE_A], reading, visit, context) ?:
		       side_read(&sides[SIDE_B], reading, visit, context);
}

static int compare(struct comparison *comparison)
{
	struct differences *differences = &comparison->differences;
	struct steadier *steadier = steadier_new(differences);
	int error = read_both(comparison->sides, READING_FIRST, steadier_learn, steadier);

	steadier_settle(steadier);
	requests_init(&comparison->requests, differences, steadier);
	resources_init(&comparison->resources, differences, steadier);
	comparison->processes = processes_new(differences, steadier);
	error = error ?: read_both(comparison->sides, READING_TO_COMPARE, take, comparison);
	requests_compare(&comparison->requests);
	resources_compare(&comparison->resources);
	processes_compare(comparison->processes);
	comparison->lacks_variables = processes_lack_variables(comparison->processes);
	processes_free(comparison->processes);
	steadier_free(steadier);
	return error;
}

static void write_gaps_in_text(const struct comparison *comparison, struct page *page)
{
	for (const struct side *side = comparison->sides; side < comparison->sides + SIDES;
	     side++) {
		if (side->has_losses)
			page_note(page,
				  "Incomplete: %c has gaps, of %" PRIu64
				  " calls or more, which can hide differences or fake them.",
				  'A' + side->index, side->lost);
		if (side->is_partial)
			page_note(page,
				  "Incomplete: %c was recorded with options that left calls out.",
				  'A' + side->index);
	}
	if (comparison->lacks_variables)
		page_note(page, "Variables were only counted; to compare them, record with --env.");
	if (comparison->differences.omitted)
		page_note(
			page,
			"Incomplete: the comparison reached its limits; narrow it with -e or -P.");
}

static void write_verdict_in_json(const struct comparison *comparison, struct page *page,
				  bool differ)
{
	page->type = "diff";
	row_begin(page);
	row_number(page, "differences", differ ? comparison->differences.table.count : 0);
	for (const struct side *side = comparison->sides; side < comparison->sides + SIDES;
	     side++) {
		row_add(page, side->index == SIDE_A ? "a" : "b", VALUE_STRUCT);
		row_string(page, "file", text_view(side->name), 0);
		if (side->has_losses)
			row_number(page, "lost", side->lost);
		if (side->is_partial)
			row_word(page, "partial", "filtered");
		row_close(page);
	}
	row_word(page, "variables", comparison->lacks_variables ? "counted" : "compared");
	page->caveats.omitted = comparison->differences.omitted;
	row_end(page);
	page->caveats.omitted = 0;
}

static int write_comparison(struct comparison *comparison, struct page *page, bool differ)
{
	const struct call_place *first = comparison->requests.first;

	if (page->is_json)
		write_verdict_in_json(comparison, page, differ);
	write_gaps_in_text(comparison, page);
	if (first[SIDE_B].serial) {
		page_table(page, NULL, "The first call whose outcome differs");
		for (int side = 0; side < SIDES; side++)
			if (context_write(&comparison->sides[side], first[side], page))
				return -1;
	}
	page->type = "difference";
	if (differ)
		differences_write(&comparison->differences, page);
	else
		page_table(page, NULL, "No differences");
	return 0;
}

static int present(struct comparison *comparison, const struct options *options, bool differ)
{
	struct page page = { .is_json = options->output.format == FORMAT_JSON };
	struct sink sink;
	int error;

	if (sink_open(&sink, &options->output, SINK_LINES))
		return -1;
	page.renderer = renderer_new(options, &sink);
	error = write_comparison(comparison, &page, differ);
	free(page.renderer);
	free(page.values);
	return sink_close(&sink) ?: error;
}

int diff_run(const struct options *options)
{
	struct comparison comparison = { 0 };
	struct side *sides = comparison.sides;
	bool failed, differ;

	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);
	differences_init(&comparison.differences);
	failed = side_open(&sides[SIDE_A], SIDE_A, options) ||
		 side_open(&sides[SIDE_B], SIDE_B, options) || compare(&comparison);
	differ = differences_matter(&comparison.differences);
	failed = failed || present(&comparison, options, differ);
	table_clear(&comparison.differences.table);
	for (int side = 0; side < SIDES; side++) {
		failed |= sides[side].is_damaged;
		side_close(&sides[side]);
	}
	return failed ? EXIT_TRACER_FAILED : differ ? EXIT_DIFFERENT : 0;
}
