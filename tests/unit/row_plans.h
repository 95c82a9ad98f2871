/* Plans for any ABI, whichever this machine runs. */
#ifndef AUGTRACE_TESTS_ROW_PLANS_H
#define AUGTRACE_TESTS_ROW_PLANS_H

#include "plan/builder.h"
#include "row.h"

/* The plan starts at step 0. The caller frees the steps. */
static inline struct planner plan_for(const struct row *row, enum abi abi, enum pass pass,
				      u32 string_limit)
{
	struct planner planner = { .abi = abi,
				   .pass = pass,
				   .string_limit = string_limit,
				   .next_register = REGISTER_FIRST_FREE };
	struct argument_registers registers[SYSCALL_ARGS];
	struct location locations[SYSCALL_ARGS] = { 0 };

	for (int i = row_registers(row, abi, registers) - 1; i >= 0; i--)
		locations[i] =
			(struct location){ .reg = registers[i].low, .is_due = pass == PASS_ENTRY };
	plan_fields(&planner, row->args, locations);
	plan_step(&planner, (struct step){ .op = OP_END });
	return planner;
}

static inline void for_each_row(void (*visit)(const struct syscall *syscall, enum abi abi))
{
	for (size_t i = 0; i < catalog_size(); i++)
		for (int abi = 0; abi < ABI_COUNT; abi++)
			if (catalog_at(i)->rows[abi])
				visit(catalog_at(i), abi);
}

#endif
