#include "plan/shortcuts.h"

#include <stdlib.h>

#include "row.h"

static void shorten(struct plan *plan, const struct options *options,
		    const struct settings *settings, const struct syscall *syscall, enum abi abi)
{
	const struct row *row = syscall ? syscall->rows[abi] : NULL;

	/* A report wants every one of its calls, and a multiplexer stands for many. */
	if (!(plan->flags & PLAN_SELECTED) || selection_requires(&options->selection, syscall) ||
	    (row && row->subcalls))
		return;
	if (settings->filters)
		plan->flags |= PLAN_FILTERED;
	/* An augmenter may drop the call at exit. */
	if (!settings->tallies || plan->enter_link || plan->exit_link)
		return;
	plan->flags |= PLAN_TALLIED;
	if (options->totals.hides_lines)
		*plan = (struct plan){ .flags = plan->flags | PLAN_SILENT };
}

void plans_take_shortcuts(struct plans *plans, const struct options *options,
			  struct settings *settings)
{
	const struct filter_options *filter = &options->filter;

	if (getenv("AUGTRACE_NO_SHORTCUTS"))
		return;
	settings->filters = filters_outcomes(filter);
	settings->tallies =
		options->totals.counts_calls && !filter->paths.count && !filter->fd_types;
	for (u32 i = 0; i < PLANS; i++) {
		enum abi abi = i < PLANS_PER_ABI ? ABI_NATIVE : ABI_COMPAT;

		shorten(&plans->table[i], options, settings, catalog_by_number(abi, plan_number(i)),
			abi);
	}
}
