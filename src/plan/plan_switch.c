/* Plans a SWITCH(): the steps of each case, then a binary search that jumps to them. */
#include <stdlib.h>

#include "base/memory.h"
#include "plan/builder.h"

/* The steps for one type, shared by the cases that have it. */
struct body {
	const struct type *type;
	/* Both are 0 if there is nothing to capture. */
	u32 first, exit;
};

struct branch {
	u64 value;
	u32 body_first;
};

struct dispatch {
	struct body *bodies;
	struct branch *branches;
	size_t body_count, branch_count;
	u8 selector;
	u32 otherwise;
};

static u32 plan_body(struct planner *planner, struct dispatch *dispatch, const struct type *type,
		     struct location location)
{
	struct body *body;

	for (body = dispatch->bodies; body < dispatch->bodies + dispatch->body_count; body++)
		if (body->type == type)
			return body->first;
	dispatch->body_count++;
	*body = (struct body){ .type = type, .first = planner->count };
	plan_type(planner, type, location);
	if (body->first == planner->count)
		body->first = 0;
	else
		body->exit = plan_step(planner, (struct step){ .op = OP_JUMP });
	return body->first;
}

static int compare_branches(const void *a, const void *b)
{
	u64 left = ((const struct branch *)a)->value, right = ((const struct branch *)b)->value;

	return (left > right) - (left < right);
}

/* A jump to step 0 stands for one to the end, which is not known yet. */
static void plan_search(struct planner *planner, const struct dispatch *dispatch,
			const struct branch *branches, size_t count)
{
	struct step test = { .op = OP_JUMP_IF_EQUAL, .a = dispatch->selector };
	size_t half = count / 2;
	u32 lower;

	if (count > 4) {
		test.op = OP_JUMP_IF_BELOW;
		test.y = branches[half].value;
		lower = plan_step(planner, test);
		plan_search(planner, dispatch, branches + half, count - half);
		plan_land(planner, lower);
		plan_search(planner, dispatch, branches, half);
		return;
	}
	for (size_t i = 0; i < count; i++) {
		test.x = branches[i].body_first;
		test.y = branches[i].value;
		plan_step(planner, test);
	}
	plan_step(planner, (struct step){ .op = OP_JUMP, .x = dispatch->otherwise });
}

static void plan_cases(struct planner *planner, struct dispatch *dispatch, const struct type *type,
		       struct location location, u64 mask)
{
	enum abi abi = planner->abi;

	for (const struct names *names = type->names; names; names = names->more) {
		for (const struct name *name = names->list; name < names->list + names->count;
		     name++) {
			struct branch branch = { .value = name->value[abi] & mask };

			if (!name->type || names_find(type->names, abi, branch.value, mask) != name)
				continue;
			branch.body_first = plan_body(planner, dispatch, name->type, location);
			if (branch.body_first != dispatch->otherwise)
				dispatch->branches[dispatch->branch_count++] = branch;
		}
	}
	qsort(dispatch->branches, dispatch->branch_count, sizeof(struct branch), compare_branches);
}

void plan_switch(struct planner *planner, const struct type *type, struct location location)
{
	struct dispatch dispatch = { 0 };
	u32 width, to_search, search;
	size_t cases = 1;
	u64 mask;

	dispatch.selector = plan_lookup_sized(planner, type->length.of, &width);
	if (dispatch.selector == NO_REGISTER) {
		plan_type(planner, type->target, location);
		return;
	}
	mask = type->length.mask ? type->length.mask : width_mask(width);
	if (type->length.mask) {
		struct step bits = { .op = OP_BITS, .a = dispatch.selector, .y = mask };

		dispatch.selector = bits.to = plan_register(planner);
		plan_step(planner, bits);
	}
	for (const struct names *names = type->names; names; names = names->more)
		cases += names->count;
	dispatch.bodies = must_calloc(cases, sizeof(struct body));
	dispatch.branches = must_calloc(cases, sizeof(struct branch));

	to_search = plan_step(planner, (struct step){ .op = OP_JUMP });
	dispatch.otherwise = plan_body(planner, &dispatch, type->target, location);
	plan_cases(planner, &dispatch, type, location, mask);
	plan_land(planner, to_search);
	search = planner->count;
	plan_search(planner, &dispatch, dispatch.branches, dispatch.branch_count);
	for (u32 i = search; i < planner->count; i++)
		if (!planner->steps[i].x)
			plan_land(planner, i);
	for (size_t i = 0; i < dispatch.body_count; i++)
		if (dispatch.bodies[i].exit)
			plan_land(planner, dispatch.bodies[i].exit);
	free(dispatch.bodies);
	free(dispatch.branches);
}
