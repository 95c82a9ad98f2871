/* Plans a SWITCH(): the steps of each case, then a binary search that jumps to them. */
#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"
#include "plan/builder.h"

struct branch {
	u64 value;
	/* Where its steps begin, or 0 if there is nothing to capture. */
	u32 body;
	/* Of the entries that have one value, the first counts. */
	u32 position;
};

struct dispatch {
	/* Where each body begins, by its steps. Most commands differ in nothing that is copied. */
	struct table bodies;
	struct branch *branches;
	size_t branch_count;
	u8 selector;
	u32 otherwise;
};

static bool is_jump(const struct step *step)
{
	return step->op == OP_JUMP || step->op == OP_JUMP_IF_EQUAL || step->op == OP_JUMP_IF_BELOW;
}

/* Moves the targets of the jumps among the steps from `first` on. */
static void move_jumps(struct planner *planner, u32 first, u32 distance)
{
	for (u32 i = first; i < planner->count; i++)
		if (is_jump(&planner->steps[i]))
			planner->steps[i].x += distance;
}

/* Returns where the steps for this type begin, or 0 if it needs none. */
static u32 plan_body(struct planner *planner, struct dispatch *dispatch, const struct type *type,
		     struct location location)
{
	u32 first = planner->count, *body;

	plan_type(planner, type, location);
	if (planner->count == first)
		return 0;
	move_jumps(planner, first, -first);
	body = table_get(&dispatch->bodies,
			 (struct view){ (const u8 *)&planner->steps[first],
					(planner->count - first) * sizeof(struct step) });
	if (*body) {
		planner->count = first;
		return *body;
	}
	move_jumps(planner, first, first);
	plan_step(planner, (struct step){ .op = OP_JUMP });
	return *body = first;
}

static int compare_branches(const void *left, const void *right)
{
	const struct branch *a = left, *b = right;

	return COMPARE(a->value, b->value) ?: COMPARE(a->position, b->position);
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
		test.x = branches[i].body;
		test.y = branches[i].value;
		plan_step(planner, test);
	}
	plan_step(planner, (struct step){ .op = OP_JUMP, .x = dispatch->otherwise });
}

static void plan_cases(struct planner *planner, struct dispatch *dispatch, const struct type *type,
		       struct location location, u64 mask)
{
	struct branch *branches = dispatch->branches;
	u32 count = 0, first_step = planner->count;

	for (const struct names *names = type->names; names; names = names->more) {
		for (const struct name *name = names->list;
		     name && name < names->list + names->count; name++) {
			u64 value = name->value[planner->abi];
			u32 body = dispatch->otherwise;

			if (value == ABSENT)
				continue;
			if (name->type)
				body = plan_body(planner, dispatch, name->type, location);
			branches[count] = (struct branch){ value & mask, body, count };
			count++;
		}
	}
	/* After a failure, most switches have nothing to capture. */
	if (planner->count == first_step && !dispatch->otherwise)
		return;
	qsort(branches, count, sizeof(*branches), compare_branches);
	for (u32 i = 0; i < count; i++)
		if (branches[i].body != dispatch->otherwise &&
		    (!i || branches[i].value != branches[i - 1].value))
			branches[dispatch->branch_count++] = branches[i];
}

void plan_switch(struct planner *planner, const struct type *type, struct location location)
{
	struct dispatch dispatch = { .bodies.value_size = sizeof(u32) };
	u32 width, to_search;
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
	dispatch.branches = must_calloc(cases, sizeof(struct branch));

	to_search = plan_step(planner, (struct step){ .op = OP_JUMP });
	dispatch.otherwise = plan_body(planner, &dispatch, type->target, location);
	plan_cases(planner, &dispatch, type, location, mask);
	plan_land(planner, to_search);
	plan_search(planner, &dispatch, dispatch.branches, dispatch.branch_count);
	for (u32 i = to_search; i < planner->count; i++)
		if (is_jump(&planner->steps[i]) && !planner->steps[i].x)
			plan_land(planner, i);
	table_clear(&dispatch.bodies);
	free(dispatch.branches);
}
