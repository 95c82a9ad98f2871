#include "plan/shortcuts.h"

#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "plan/short_passes.h"
#include "row.h"

static const char *const names[SHORTCUTS] = {
	[SHORTCUT_FILTERS] = "filters",
	[SHORTCUT_TALLIES] = "tallies",
	[SHORTCUT_SHORT_PASSES] = "short-passes",
	[SHORTCUT_QUICK_PATHS] = "quick-paths",
	[SHORTCUT_RAW_TP] = "raw_tp",
};

/* --max-events ends the trace at a call that user space has counted to, so it must see each. */
static bool may_hide_calls(const struct options *options)
{
	return !options->max_events;
}

static void shorten(struct plan *plan, const struct options *options,
		    const struct settings *settings, const struct syscall *syscall, enum abi abi)
{
	const struct row *row = syscall ? syscall->rows[abi] : NULL;
	const struct totals_options *totals = &options->totals;

	/* A report wants every one of its calls, and a multiplexer stands for many. */
	if (!(plan->flags & PLAN_SELECTED) || selection_requires(&options->selection, syscall) ||
	    (row && row->subcalls))
		return;
	if (totals->hides_lines && !totals->counts_calls && may_hide_calls(options) &&
	    shortcut_is_taken(SHORTCUT_FILTERS, true))
		plan->flags &= ~PLAN_SELECTED;
	if (settings->filters)
		plan->flags |= PLAN_FILTERED;
	/* An augmenter may drop the call at exit. */
	if (!settings->tallies || plan->enter_link || plan->exit_link)
		return;
	plan->flags |= PLAN_TALLIED;
}

static void silence(struct plans *plans, u32 index, const struct options *options)
{
	const struct syscall *syscall = catalog_by_number(
		index < PLANS_PER_ABI ? ABI_NATIVE : ABI_COMPAT, plan_number(index));
	struct plan *plan = &plans->table[index], whole = *plan;

	if (plan->flags & PLAN_TALLIED)
		plan_copy_nothing(plan, shortcut_is_taken(SHORTCUT_SHORT_PASSES, true) &&
						!(options->depth.call_graph &&
						  plan->flags & PLAN_LEAVES_STACK));
	if (options->totals.top)
		plans->with_files[index] =
			syscall && syscall_classes(syscall) & (CLASS_DESC | CLASS_NET) ? whole :
											 *plan;
}

bool shortcut_is_taken(enum shortcut shortcut, bool usually)
{
	const char *chosen = getenv("AUGTRACE_SHORTCUTS");

	if (getenv("AUGTRACE_NO_SHORTCUTS"))
		return false;
	return chosen ? strstr(chosen, names[shortcut]) != NULL : usually;
}

static void tell_of_shortcuts(const struct plans *plans, const struct settings *settings)
{
	bool is_taken[SHORTCUTS] = {
		[SHORTCUT_FILTERS] = settings->filters,
		[SHORTCUT_TALLIES] = settings->tallies,
		[SHORTCUT_QUICK_PATHS] = settings->quick_paths,
		[SHORTCUT_RAW_TP] = settings->raw_tp,
	};

	for (u32 i = 0; i < PLANS; i++)
		is_taken[SHORTCUT_SHORT_PASSES] |= plans->table[i].short_enter.applies;
	for (int i = 0; i < SHORTCUTS; i++)
		if (is_taken[i])
			tell_user("taking the shortcut %s", names[i]);
}

void plans_take_shortcuts(struct plans *plans, const struct options *options,
			  struct settings *settings)
{
	settings->quick_paths = shortcut_is_taken(SHORTCUT_QUICK_PATHS, true);
	settings->filters =
		shortcut_is_taken(SHORTCUT_FILTERS, true) && filters_outcomes(&options->filter);
	settings->least_duration = settings->filters ? options->filter.least_duration_ns : 0;
	/* A call that fails a filter must not be counted. */
	settings->tallies = shortcut_is_taken(SHORTCUT_TALLIES, true) &&
			    settings->filters == filters_outcomes(&options->filter) &&
			    options->totals.counts_calls && !filters_files(&options->filter) &&
			    may_hide_calls(options);
	for (u32 i = 0; i < PLANS; i++) {
		enum abi abi = i < PLANS_PER_ABI ? ABI_NATIVE : ABI_COMPAT;

		shorten(&plans->table[i], options, settings, catalog_by_number(abi, plan_number(i)),
			abi);
	}
	if (shortcut_is_taken(SHORTCUT_SHORT_PASSES, true))
		plans_find_short_passes(plans, settings);
	for (u32 i = 0; options->totals.hides_lines && i < PLANS; i++)
		silence(plans, i, options);
	if (options->capture.verbose)
		tell_of_shortcuts(plans, settings);
}
