/*
 * Lets the hooks filter and count calls by themselves. User space defines what filters and totals
 * mean, so this is done only where the hooks are sure to come to the same result.
 */
#ifndef AUGTRACE_PLAN_SHORTCUTS_H
#define AUGTRACE_PLAN_SHORTCUTS_H

#include "config/options.h"
#include "plan/plans.h"
#include "state.h"

/* False with AUGTRACE_NO_SHORTCUTS, which is for tests. */
bool shortcuts_are_allowed(void);

/* After the augmenters have set their links. */
void plans_take_shortcuts(struct plans *plans, const struct options *options,
			  struct settings *settings);

#endif
