/* The options that ask for totals. */
#include "base/clock.h"
#include "base/message.h"
#include "cli/filter_options.h"

/* Each interval stops the draining of the rings for a moment. */
#define INTERVAL_LEAST (10 * MILLISECOND)

int set_summary(struct options *options, UNUSED struct option_value value)
{
	options->totals.reports |= 1u << REPORT_SUMMARY;
	return 0;
}

int set_with_summary(struct options *options, struct option_value value)
{
	options->totals.keeps_lines = true;
	return set_summary(options, value);
}

static int add_report(void *totals, struct option_value item)
{
	int index = parse_keyword(item, report_names + REPORT_HIST);

	if (index < 0)
		return -1;
	((struct totals_options *)totals)->reports |= 1u << (REPORT_HIST + index);
	return 0;
}

int add_reports(struct options *options, struct option_value value)
{
	return parse_items(value, "files,tree", &options->totals, add_report);
}

int set_interval(struct options *options, struct option_value value)
{
	if (parse_time(value, &options->totals.interval_ns))
		return -1;
	if (options->totals.interval_ns < INTERVAL_LEAST)
		return fail("%s %s is too short; give 10ms or more", value.option, value.text);
	return 0;
}

static int check_totals(const struct options *options)
{
	if (!options->totals.reports && options->totals.interval_ns)
		return fail(
			"--interval repeats totals, but none are asked for; add -s or --report");
	if (!options->totals.reports)
		return 0;
	if (options->output.format == FORMAT_PERFETTO)
		return fail("totals have no Perfetto form; use --format text or json for them");
	if (options->output.format == FORMAT_FOLDED || options->output.format == FORMAT_SECCOMP)
		return fail("totals do not fit into that --format; use text or json for them");
	if (options->snapshot)
		return fail(
			"a --snapshot has no ended calls to total; trace for a while with --for");
	return 0;
}

static void warn_of_idle_options(const struct options *options)
{
	unsigned int reports = options->totals.reports;
	const char *idle = NULL;

	if (options->depth.why)
		idle = "--why";
	else if (options->depth.call_graph && !(reports & 1u << REPORT_LEAKS))
		idle = "a stack";
	else if (filters_files(&options->filter) && reports == 1u << REPORT_TREE)
		idle = options->filter.paths.count ? "-P" :
		       options->filter.fd_types	   ? "--fd-type" :
						     "--fd";
	else if (options->output.dumped_reads.inverted)
		idle = "--dump";
	else if (options->output.shows_environment)
		idle = "--env";
	if (idle)
		warn_user("%s is only for lines here, which totals replace; add -S to have both",
			  idle);
}

int settle_totals(struct options *options)
{
	struct totals_options *totals = &options->totals;
	bool chooses_lines;

	if (totals->top) {
		totals->interval_ns = totals->interval_ns ?: SECOND;
		totals->counts_calls = totals->hides_lines =
			options->target.launch.is_off_terminal = true;
		return 0;
	}
	if (check_totals(options))
		return -1;
	totals->counts_calls = totals->reports & (1u << REPORT_SUMMARY | 1u << REPORT_HIST);
	/* The other reports pay no heed to these options, which can then only be about lines. */
	chooses_lines =
		!totals->counts_calls && (!selection_is_whole(&options->selection) ||
					  filters_outcomes(&options->filter) || options->depth.why);
	totals->hides_lines = totals->reports && !totals->keeps_lines && !chooses_lines;
	if (totals->hides_lines)
		warn_of_idle_options(options);
	return 0;
}
