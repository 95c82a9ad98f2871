/* The planner's state, shared by the files that turn types into steps. */
#ifndef AUGTRACE_PLAN_BUILDER_H
#define AUGTRACE_PLAN_BUILDER_H

#include "plan/plans.h"
#include "planner.h"

enum pass { PASS_ENTRY, PASS_SUCCEEDED, PASS_FAILED };

/* The arguments of a call or the members of a struct, for lookups by name. */
struct plan_scope {
	const struct field *fields;
	const struct location *locations;
	const struct plan_scope *outer;
};

struct planner {
	struct step *steps;
	u32 count, capacity;
	/* How many of the steps keep something. Steps that lead to none are taken back. */
	u32 keeps;
	enum abi abi;
	enum syntax syntax;
	enum pass pass;
	/* That of the call being planned. */
	u32 string_limit;
	struct copy_limits limits;
	u8 next_register;
	/* Holds what is left of the total of the enclosing SCATTERED(). */
	u8 unshared;
	/* Holds the directory fd that comes just before the present field, or is NO_REGISTER. */
	u8 directory;
	const struct plan_scope *scope;
};

/* As type_on(), but for strace's text it takes the type that this shows. */
static inline const struct type *type_planned(const struct planner *planner,
					      const struct type *type)
{
	while (type->kind >= TYPE_BY_ABI) {
		if (type->kind == TYPE_BY_ABI)
			type = type->fields[planner->abi].type;
		else if (type->kind == TYPE_BY_SYNTAX && planner->syntax == SYNTAX_STRACE)
			type = type->other ?: type->target;
		else
			type = type->target;
	}
	return type;
}

void plan_fields(struct planner *planner, const struct field *fields,
		 const struct location *locations);
void plan_switch(struct planner *planner, const struct type *type, struct location location);
/* The same as plan_lookup(), and gives the width of the value. */
u8 plan_lookup_sized(struct planner *planner, const char *name, u32 *width);

#endif
