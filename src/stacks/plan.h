/* The steps with which the hooks copy a user stack. */
#ifndef AUGTRACE_STACKS_PLAN_H
#define AUGTRACE_STACKS_PLAN_H

#include "config/options.h"
#include "plan/plans.h"
#include "state.h"

/* Before the object is loaded. It does nothing without --call-graph. */
void stacks_plan(const struct depth_options *options, struct plans *plans,
		 struct settings *settings);

#endif
