/* Finds the passes that the hooks can run without the machine. */
#ifndef AUGTRACE_PLAN_SHORT_PASSES_H
#define AUGTRACE_PLAN_SHORT_PASSES_H

#include "plan/plans.h"
#include "state.h"

/* Once the plans and the settings are final. */
void plans_find_short_passes(struct plans *plans, const struct settings *settings);

/* Makes a plan silent. Only a long call then leaves a record. */
void plan_copy_nothing(struct plan *plan, bool may_be_short);

#endif
