/* Shorthand for the types that plan loops of their own. */
#ifndef AUGTRACE_BEAUTIFIERS_STEPS_H
#define AUGTRACE_BEAUTIFIERS_STEPS_H

#include "planner.h"

/* Runs a step into a new register, and returns that. */
static inline u8 plan_result(struct planner *planner, struct step step)
{
	step.to = plan_register(planner);
	plan_step(planner, step);
	return step.to;
}

static inline u8 plan_at_most(struct planner *planner, u8 reg, u64 most)
{
	return plan_result(planner,
			   (struct step){ .op = OP_MIN, .a = reg, .b = NO_REGISTER, .y = most });
}

/* The same place, `offset` bytes on, in a register that a loop may advance. */
static inline struct location plan_cursor(struct planner *planner, struct location location,
					  u32 offset)
{
	location.reg = plan_result(planner, (struct step){ .op = OP_LINEAR,
							   .a = location.reg,
							   .x = 1,
							   .y = location.offset + offset });
	location.offset = 0;
	return location;
}

/* These return a jump for plan_land(). */
static inline u32 plan_if_equal(struct planner *planner, u8 reg, u64 number)
{
	return plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL, .a = reg, .y = number });
}

static inline u32 plan_if_below(struct planner *planner, u8 reg, u64 number)
{
	return plan_step(planner, (struct step){ .op = OP_JUMP_IF_BELOW, .a = reg, .y = number });
}

static inline u32 plan_jump(struct planner *planner, u32 target)
{
	return plan_step(planner, (struct step){ .op = OP_JUMP, .x = target });
}

static inline void plan_type_if(struct planner *planner, u8 reg, u64 number,
				const struct type *type, struct location location)
{
	u32 matches = plan_if_equal(planner, reg, number), other = plan_jump(planner, 0);

	plan_land(planner, matches);
	plan_type(planner, type, location);
	plan_land(planner, other);
}

#endif
