#include "plan/short_passes.h"

static u8 op_of(const struct step *step)
{
	return step->op & ~OP_LAST;
}

static const struct step *skip_pids(struct plan *plan, const struct step *step)
{
	for (; step->op == OP_PID; step++)
		plan->flags |= PLAN_NAMES_PIDS;
	return step;
}

static const struct step *step_after(struct plan *plan, const struct step *step)
{
	static const struct step end = { .op = OP_END };

	return step->op & OP_LAST ? &end : skip_pids(plan, step + 1);
}

static bool is_short_copy(const struct step *step)
{
	return (op_of(step) == OP_COPY || op_of(step) == OP_COPY_DATA ||
		op_of(step) == OP_STRING) &&
	       step->a <= REGISTER_RET && (step->b <= REGISTER_RET || step->b == NO_REGISTER) &&
	       step->to <= REGISTER_RET && step->x <= CHUNK_MAX && !step->y;
}

static struct short_pass shorten(struct plan *plan, const struct step *step)
{
	struct short_pass pass = { .applies = true,
				   .fd = NO_REGISTER,
				   .address = NO_REGISTER,
				   .bounds = { NO_REGISTER, NO_REGISTER } };
	const struct step *next;

	step = skip_pids(plan, step);
	if (op_of(step) == OP_FD && step->a <= REGISTER_RET) {
		pass.fd = step->a;
		step = step_after(plan, step);
	}
	if (step->op == OP_END)
		return pass;
	next = step_after(plan, step);
	pass.is_path = next->op == OP_OWN_FILE && op_of(step) == OP_STRING && next->a == step->a &&
		       next->b == pass.fd;
	if (pass.is_path)
		next = step_after(plan, next);
	if (!is_short_copy(step) || next->op != OP_END)
		return (struct short_pass){ .applies = false };
	pass.address = step->a;
	pass.bounds[0] = step->b;
	pass.bounds[1] = step->to ? step->to : NO_REGISTER;
	pass.is_string = op_of(step) == OP_STRING;
	pass.is_data = op_of(step) == OP_COPY_DATA;
	pass.most = step->x;
	return pass;
}

void plan_copy_nothing(struct plan *plan, bool may_be_short)
{
	struct plan silent = { .flags = (plan->flags & ~PLAN_NAMES_PIDS) | PLAN_SILENT,
			       .convention = plan->convention };

	if (may_be_short)
		silent.short_enter = shorten(&silent, &(struct step){ .op = OP_END });
	*plan = silent;
}

void plans_find_short_passes(struct plans *plans, const struct settings *settings)
{
	for (struct plan *plan = plans->table; plan < plans->table + PLANS; plan++) {
		/* Augmenters and stacks add to the machine's work, and an execve may change it. */
		if (!plan->enter_link && !(settings->call_graph && plan->flags & PLAN_LEAVES_STACK))
			plan->short_enter = shorten(plan, &plans->steps[plan->enter]);
		if (plan->enter_link || plan->exit_link || settings->call_graph ||
		    plan->flags & PLAN_EXECS)
			continue;
		plan->short_succeeded = shorten(plan, &plans->steps[plan->succeeded]);
		plan->short_failed = shorten(plan, &plans->steps[plan->failed]);
	}
}
