/* The planner's elementary steps. */
#include "plan/builder.h"

#include <assert.h>
#include <string.h>

#include "base/memory.h"

enum abi planner_abi(const struct planner *planner)
{
	return planner->abi;
}

bool planner_copies_environment(const struct planner *planner)
{
	return planner->limits.copies_environment;
}

bool planner_at_entry(const struct planner *planner)
{
	return planner->pass == PASS_ENTRY;
}

u8 plan_register(struct planner *planner)
{
	assert(planner->next_register < REGISTERS);
	return planner->next_register++;
}

u32 plan_step(struct planner *planner, struct step step)
{
	if (planner->count == planner->capacity) {
		planner->capacity = 2 * planner->capacity + 1024;
		planner->steps = must_reallocarray(planner->steps, planner->capacity, sizeof(step));
	}
	if (step.op == OP_FD && !step.to)
		step.to = REGISTER_SPARE;
	if (step.op == OP_COPY || step.op == OP_COPY_DATA || step.op == OP_STRING ||
	    step.op == OP_FD || step.op == OP_COUNT || step.op == OP_SIGNAL_MASK ||
	    step.op == OP_PID || step.op == OP_INTERFACE || step.op == OP_OWN_FILE ||
	    step.op == OP_DROP)
		planner->keeps++;
	planner->steps[planner->count] = step;
	return planner->count++;
}

u32 plan_next_step(const struct planner *planner)
{
	return planner->count;
}

void plan_land(struct planner *planner, u32 jump)
{
	planner->steps[jump].x = planner->count;
}

u8 plan_constant(struct planner *planner, u64 number)
{
	u8 reg = plan_register(planner);

	plan_step(planner, (struct step){ .op = OP_LINEAR, .to = reg, .y = number });
	return reg;
}

u8 plan_load(struct planner *planner, struct location location, u32 width)
{
	struct step step = { .a = location.reg };

	if (!location.in_memory && width >= abi_word_size(planner->abi))
		return location.reg;
	step.to = plan_register(planner);
	if (location.in_memory) {
		step.op = OP_LOAD;
		step.x = width;
		step.y = location.offset;
	} else {
		step.op = OP_BITS;
		step.y = width_mask(width);
	}
	plan_step(planner, step);
	return step.to;
}

void plan_add(struct planner *planner, u8 reg, s64 amount)
{
	plan_step(planner,
		  (struct step){ .op = OP_LINEAR, .to = reg, .a = reg, .x = 1, .y = (u64)amount });
}

void plan_working_directory(struct planner *planner, struct location path, u8 directory)
{
	if (planner_at_entry(planner))
		plan_step(planner, (struct step){ .op = OP_OWN_FILE,
						  .a = path.reg,
						  .b = directory,
						  .x = OWN_DIRECTORY,
						  .y = path.offset });
}

/* A call whose first argument is an fd works in the namespace of that, if it is a socket. */
void plan_interfaces(struct planner *planner, u8 index)
{
	const struct plan_scope *call = planner->scope;
	u8 fd = NO_REGISTER;

	while (call->outer)
		call = call->outer;
	if (type_on(call->fields[0].type, planner->abi)->traits & TRAIT_FD)
		fd = plan_load(planner, call->locations[0], sizeof(s32));
	plan_step(planner, (struct step){ .op = OP_INTERFACE, .a = index, .b = fd });
}

static u8 load_number(struct planner *planner, const struct type *type, struct location location,
		      u32 *width)
{
	u8 address;

	type = type_on(type, planner->abi);
	switch (type->kind) {
	case TYPE_INTEGER:
		*width = type_width(type, planner->abi);
		return plan_load(planner, location, *width);
	case TYPE_POINTER:
		address = plan_load(planner, location, type_width(type, planner->abi));
		return load_number(planner, type->target,
				   (struct location){ .reg = address, .in_memory = true }, width);
	default:
		assert(type->target);
		return load_number(planner, type->target, location, width);
	}
}

u8 plan_lookup_sized(struct planner *planner, const char *name, u32 *width)
{
	for (const struct plan_scope *scope = planner->scope; scope; scope = scope->outer) {
		int i = field_index(scope->fields, name);

		if (i >= 0)
			return load_number(planner, scope->fields[i].type, scope->locations[i],
					   width);
	}
	assert(!strcmp(name, "ret"));
	*width = sizeof(u64);
	return planner->pass == PASS_SUCCEEDED ? REGISTER_RET : NO_REGISTER;
}

u8 plan_lookup(struct planner *planner, const char *name)
{
	u32 width;

	return plan_lookup_sized(planner, name, &width);
}
