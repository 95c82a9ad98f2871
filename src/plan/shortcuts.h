/*
 * Lets the hooks filter and count calls by themselves. User space defines what filters and totals
 * mean, so this is done only where the hooks are sure to come to the same result.
 */
#ifndef AUGTRACE_PLAN_SHORTCUTS_H
#define AUGTRACE_PLAN_SHORTCUTS_H

#include "config/options.h"
#include "plan/plans.h"
#include "state.h"

enum shortcut {
	SHORTCUT_FILTERS,
	SHORTCUT_TALLIES,
	SHORTCUT_SHORT_PASSES,
	SHORTCUT_QUICK_PATHS,
	SHORTCUT_RAW_TP,
	SHORTCUTS
};

/*
 * For tests, AUGTRACE_SHORTCUTS names the only ones to take, and AUGTRACE_NO_SHORTCUTS allows none.
 * Without either, this returns `usually`.
 */
bool shortcut_is_taken(enum shortcut shortcut, bool usually);

/* After the augmenters have set their links. */
void plans_take_shortcuts(struct plans *plans, const struct options *options,
			  struct settings *settings);

#endif
