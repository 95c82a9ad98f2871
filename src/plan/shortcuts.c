#include "plan/shortcuts.h"

#include <stdlib.h>

#include "plan/short_passes.h"
#include "row.h"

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
	if (totals->hides_lines && !totals->counts_calls && may_hide_calls(options))
		plan->flags &= ~PLAN_SELECTED;
	if (settings->filters)
		plan->flags |= PLAN_FILTERED;
	/* An augmenter may drop the call at exit. */
	if (!settings->tallies || plan->enter_link || plan->exit_link)
		return;
	plan->flags |= PLAN_TALLIED;
	if (totals->hides_lines)
		*plan = (struct plan){ .flags = plan->flags | PLAN_SILENT,
				       .convention = plan->convention };
}

bool shortcuts_are_allowed(void)
{
	return !getenv("AUGTRACE_NO_SHORTCUTS");
}

void plans_take_shortcuts(struct plans *plans, const struct options *options,
			  struct settings *settings)
{
	if (!shortcuts_are_allowed())
		return;
	settings->filters = filters_outcomes(&options->filter);
	settings->least_duration = options->filter.least_duration_ns;
	settings->tallies = options->totals.counts_calls && !filters_files(&options->filter) &&
			    may_hide_calls(options);
	for (u32 i = 0; i < PLANS; i++) {
		enum abi abi = i < PLANS_PER_ABI ? ABI_NATIVE : ABI_COMPAT;

		shorten(&plans->table[i], options, settings, catalog_by_number(abi, plan_number(i)),
			abi);
	}
	plans_find_short_passes(plans, settings);
}
