/* What an irregular type works with if it must capture more than its own bytes. */
#ifndef AUGTRACE_PLANNER_H
#define AUGTRACE_PLANNER_H

#include "plan.h"
#include "types.h"

/* Where a value will be when the plan runs: in `reg`, or `offset` bytes from the address there. */
struct location {
	u8 reg;
	bool in_memory;
	/* The plan being made is the one that captures this value: entry for inputs, else exit. */
	bool is_due;
	u32 offset;
};

enum abi planner_abi(const struct planner *planner);
bool planner_at_entry(const struct planner *planner);
bool planner_copies_environment(const struct planner *planner);

/* A register that is free until the type's own function returns. */
u8 plan_register(struct planner *planner);

/* Returns the step's index, for use as a jump's target or with plan_land(). */
u32 plan_step(struct planner *planner, struct step step);
u32 plan_next_step(const struct planner *planner);
/* Makes an earlier jump go to the next step. */
void plan_land(struct planner *planner, u32 jump);

/* These return the register that holds the result. */
u8 plan_constant(struct planner *planner, u64 number);
u8 plan_load(struct planner *planner, struct location location, u32 width);
/* NO_REGISTER if the value is not known at this point, as "ret" is not at entry. */
u8 plan_lookup(struct planner *planner, const char *name);

void plan_add(struct planner *planner, u8 reg, s64 amount);

/* For the path at `path`. `directory` is the register of the fd that it starts from, if any. */
void plan_working_directory(struct planner *planner, struct location path, u8 directory);

/* Names the network interface whose index is in a register, or all of them for NO_REGISTER. */
void plan_interfaces(struct planner *planner, u8 index);

/* Plans whatever a value of any type refers to. */
void plan_type(struct planner *planner, const struct type *type, struct location location);

#endif
