#include "plan/plans.h"

#include <stdlib.h>

#include "base/memory.h"
#include "cause_chunks.h"
#include "config/options.h"
#include "operation_rows.h"
#include "plan/builder.h"
#include "row.h"

static void plan_own_file(struct planner *planner, enum own_file which)
{
	plan_step(
		planner,
		(struct step){ .op = OP_OWN_FILE, .a = NO_REGISTER, .b = NO_REGISTER, .x = which });
}

static bool may_have(const struct row *row, unsigned int effects)
{
	for (const struct effect_rule *rule = row->effects; rule && rule->kind; rule++)
		if (rule->kind & effects)
			return true;
	return false;
}

/* `sources` are the registers or words that stand for the row's own six registers. */
static void plan_row(struct planner *planner, const struct row *row, const struct location *sources)
{
	struct argument_registers registers[SYSCALL_ARGS];
	struct location locations[SYSCALL_ARGS];
	int count = row_registers(row, planner->abi, registers);
	struct plan_scope scope = { row->args, locations, NULL };

	planner->string_limit = may_have(row, planner->limits.dumped_effects) ?
					STRING_LIMIT_MAX :
					planner->limits.string_limit;
	for (int i = 0; i < count; i++) {
		locations[i] = sources[registers[i].low];
		locations[i].is_due = planner_at_entry(planner);
	}
	plan_fields(planner, row->args, locations);
	if (planner->limits.copies_locks && planner_at_entry(planner) &&
	    may_have(row, EFFECT_AWAITS_WORD))
		plan_step(planner, (struct step){ .op = OP_COPY,
						  .b = NO_REGISTER,
						  .x = LOCK_WORDS * sizeof(u32) });
	if (planner->pass != PASS_SUCCEEDED)
		return;
	planner->scope = &scope;
	plan_type(planner, row->result, (struct location){ .reg = REGISTER_RET, .is_due = true });
	planner->scope = NULL;
	if (row->hook_flags & PLAN_EXECS) {
		plan_own_file(planner, OWN_PROGRAM);
		plan_own_file(planner, OWN_LOADER);
	}
}

static void plan_subcall(struct planner *planner, const struct subcall *subcall,
			 const struct row *row)
{
	struct argument_registers registers[SYSCALL_ARGS];
	struct location sources[SYSCALL_ARGS] = { 0 };
	int count = row_registers(row, planner->abi, registers);
	u32 word = abi_word_size(planner->abi);

	for (int i = 0; i < count; i++) {
		struct source source = subcall->sources[i];

		sources[i].reg = source.reg;
		if (!source.word)
			continue;
		sources[i].in_memory = true;
		sources[i].offset = (source.word - 1) * word;
		if (planner_at_entry(planner))
			plan_step(planner, (struct step){ .op = OP_COPY,
							  .a = source.reg,
							  .b = NO_REGISTER,
							  .x = word,
							  .y = sources[i].offset });
	}
	plan_row(planner, row, sources);
}

/* Returns whether any of the multiplexer's calls is selected. The others are dropped at entry. */
static bool plan_subcalls(struct planner *planner, const struct row *multiplexer,
			  const struct selection *selection)
{
	bool all = selection_captures(selection, catalog_by_name(multiplexer->name)), any = all;
	u8 selector = plan_register(planner);

	for (const struct subcall *subcall = multiplexer->subcalls; subcall->name; subcall++) {
		const struct syscall *syscall = catalog_by_name(subcall->name);
		const struct row *row = subcall_row(subcall, planner->abi);
		u32 match, mismatch;

		plan_step(planner,
			  (struct step){ .op = OP_BITS, .to = selector, .y = subcall->mask });
		match = plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL,
							  .a = selector,
							  .y = subcall->selector });
		mismatch = plan_step(planner, (struct step){ .op = OP_JUMP });
		plan_land(planner, match);
		if (selection_captures(selection, syscall) ||
		    (all && !selection_excludes(selection, syscall))) {
			any = true;
			if (row)
				plan_subcall(planner, subcall, row);
			plan_step(planner, (struct step){ .op = OP_END });
		} else {
			plan_step(planner, (struct step){ .op = OP_DROP });
		}
		plan_land(planner, mismatch);
	}
	if (!all)
		plan_step(planner, (struct step){ .op = OP_DROP });
	return any;
}

static bool leads_to_end(const struct step *steps, const struct step *step)
{
	while (step->op == OP_JUMP)
		step = &steps[step->x];
	return step->op == OP_END;
}

static void mark_last_steps(struct planner *planner, u32 first)
{
	struct step *steps = planner->steps;

	for (struct step *step = steps + first; step < steps + planner->count; step++)
		if ((step->op == OP_COPY || step->op == OP_COPY_DATA || step->op == OP_STRING ||
		     step->op == OP_FD) &&
		    leads_to_end(steps, step + 1))
			step->op |= OP_LAST;
}

static u32 plan_pass(struct planner *planner, enum pass pass, const struct row *row,
		     const struct selection *selection, struct plan *plan)
{
	static const struct location registers[SYSCALL_ARGS] = { { .reg = 0 }, { .reg = 1 },
								 { .reg = 2 }, { .reg = 3 },
								 { .reg = 4 }, { .reg = 5 } };
	u32 first = planner->count, keeps = planner->keeps;

	planner->pass = pass;
	planner->next_register = REGISTER_FIRST_FREE;
	if (!row->subcalls)
		plan_row(planner, row, registers);
	else if (plan_subcalls(planner, row, selection))
		plan->flags |= PLAN_SELECTED;
	if (planner->keeps == keeps) {
		planner->count = first;
		return 0;
	}
	plan_step(planner, (struct step){ .op = OP_END });
	mark_last_steps(planner, first);
	return first;
}

static void plan_passes(struct planner *planner, const struct row *row,
			const struct selection *selection, struct plan *plan)
{
	plan->enter = plan_pass(planner, PASS_ENTRY, row, selection, plan);
	plan->succeeded = plan_pass(planner, PASS_SUCCEEDED, row, selection, plan);
	plan->failed = plan_pass(planner, PASS_FAILED, row, selection, plan);
}

static struct plan plan_syscall(struct planner *planner, const struct syscall *syscall,
				const struct selection *selection)
{
	const struct row *row = syscall ? syscall->rows[planner->abi] : NULL;
	struct plan plan = { .flags = selection_captures_on(selection, syscall, planner->abi) ?
					      PLAN_SELECTED :
					      0 };

	if (!row)
		return plan;
	plan.flags |= row->hook_flags | (may_have(row, EFFECT_LOCKS) ? PLAN_LOCKS : 0);
	plan.convention = row->convention;
	/* execveat borrows the plan of execve to read the new program's arguments. */
	if (plan.flags & (PLAN_SELECTED | PLAN_EXECS) || row->subcalls)
		plan_passes(planner, row, selection, &plan);
	return plan;
}

static void plan_abi(struct plans *plans, struct planner *planner, enum abi abi,
		     const struct selection *selection)
{
	planner->abi = abi;
	for (u32 i = 0; i < PLANS_PER_ABI; i++) {
		s32 number = plan_number(i);

		plans->table[plan_index(abi, number)] =
			plan_syscall(planner, catalog_by_number(abi, number), selection);
	}
}

struct plans *plans_compile(const struct selection *selection, struct copy_limits limits)
{
	struct plans *plans = must_calloc(1, sizeof(*plans));
	struct planner planner = { .limits = limits, .syntax = limits.syntax };

	plan_step(&planner, (struct step){ .op = OP_END });
	plan_abi(plans, &planner, ABI_NATIVE, selection);
	if (ABI_COMPAT != ABI_NATIVE)
		plan_abi(plans, &planner, ABI_COMPAT, selection);
	plans->steps = planner.steps;
	plans->step_count = planner.count;
	return plans;
}

bool plans_add_operations(struct plans *plans, const struct selection *selection,
			  struct copy_limits limits)
{
	struct planner planner = { .steps = plans->steps,
				   .count = plans->step_count,
				   .capacity = plans->step_count,
				   .limits = limits,
				   .syntax = limits.syntax };
	bool has_any = false;

	for (u32 i = 0; i < OPERATION_PLANS; i++) {
		const struct operation_row *operation = operation_by_opcode(i % OPCODES);
		struct operation_plan *planned = &plans->operations[i];
		bool is_selected = selection->requires_operations ||
				   selection_has_operation(selection, operation->name);
		struct plan plan = { 0 };
		struct row room;

		planner.abi = i < OPCODES ? ABI_NATIVE : ABI_COMPAT;
		if (is_selected)
			plan_passes(&planner, operation_row_on(operation, planner.abi, &room), NULL,
				    &plan);
		*planned = (struct operation_plan){ plan.enter, plan.succeeded, plan.failed,
						    .traits = operation->traits,
						    .is_selected = is_selected };
		memcpy(planned->sources, operation->sources, sizeof(planned->sources));
		has_any |= is_selected;
	}
	plans->steps = planner.steps;
	plans->step_count = planner.count;
	return has_any;
}

void plans_add_described(struct plans *plans, const struct described *described, u32 string_limit)
{
	struct planner planner = { .steps = plans->steps,
				   .count = plans->step_count,
				   .capacity = plans->step_count,
				   .abi = ABI_NATIVE,
				   .limits.string_limit = string_limit };

	for (s32 number = 0; number < PLAN_FOR_ARM_PRIVATE; number++) {
		const struct row *row = described_row(described, number);

		if (row)
			plan_passes(&planner, row, NULL,
				    &plans->table[plan_index(ABI_NATIVE, number)]);
	}
	plans->steps = planner.steps;
	plans->step_count = planner.count;
}

void plans_name_every_directory(struct plans *plans)
{
	for (struct step *step = plans->steps; step < plans->steps + plans->step_count; step++) {
		if (step->op == OP_OWN_FILE && step->b != NO_REGISTER) {
			step->a = NO_REGISTER;
			step->x = OWN_DIRECTORY_ARGUMENT;
		}
	}
}

void plans_free(struct plans *plans)
{
	if (plans)
		free(plans->steps);
	free(plans);
}
