/* The capture plans for the selected calls, on the ABIs that this machine runs. */
#ifndef AUGTRACE_PLAN_PLANS_H
#define AUGTRACE_PLAN_PLANS_H

#include "config/selection.h"
#include "describe/described.h"
#include "operation_plan.h"
#include "plan.h"

struct plans {
	/* By plan_index(). */
	struct plan table[PLANS];
	/* What the table would be if calls on fds were not silent. Only --top has it. */
	struct plan with_files[PLANS];
	struct operation_plan operations[OPERATION_PLANS];
	struct step *steps;
	u32 step_count;
};

struct copy_limits {
	u32 string_limit;
	/* A mask of enum effect_kind. The calls that have such an effect copy all their data. */
	unsigned int dumped_effects;
	/* The second is for the words around a futex, which tell who holds it. */
	bool copies_environment, copies_locks;
	enum syntax syntax;
};

struct plans *plans_compile(const struct selection *selection, struct copy_limits limits);

/* Returns whether any is captured. */
bool plans_add_operations(struct plans *plans, const struct selection *selection,
			  struct copy_limits limits);

/* Adds the plans for the native calls that have only a described row. */
void plans_add_described(struct plans *plans, const struct described *described, u32 string_limit);

/* Has AT_FDCWD named beside any path, and not only beside a relative one. */
void plans_name_every_directory(struct plans *plans);

void plans_free(struct plans *plans);

#endif
