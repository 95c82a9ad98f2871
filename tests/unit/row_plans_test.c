/* What must hold of every row, on every ABI. */
#include <stdlib.h>

#include "base/among.h"
#include "decode/state.h"
#include "ioctl/families.h"
#include "plan/plans.h"
#include "row_plans.h"
#include "said.h"

static const char *call_name;

static void check_reference(const char *name, const struct scope *scope)
{
	if (!name || !strcmp(name, "ret"))
		return;
	for (; scope; scope = scope->outer)
		if (field_index(scope->fields, name) >= 0)
			return;
	fail_msg("%s refers to '%s', which is not in reach", call_name, name);
}

static void check_fields(const struct field *fields, enum abi abi, const struct scope *outer);

static void check_type(const struct type *type, enum abi abi, const struct scope *scope)
{
	if (!type)
		return;
	type = type_on(type, abi);
	check_reference(type->length.of, scope);
	check_reference(type->length.also, scope);
	if (type->kind == TYPE_STRUCT)
		check_fields(type->fields, abi, scope);
	if (type->kind == TYPE_SWITCH)
		for (const struct names *names = type->names; names; names = names->more)
			for (size_t i = 0; i < names->count; i++)
				if (names->list[i].value[abi] != ABSENT)
					check_type(names->list[i].type, abi, scope);
	check_type(type->target, abi, scope);
}

static void check_fields(const struct field *fields, enum abi abi, const struct scope *outer)
{
	const struct scope scope = { .fields = fields, .outer = outer };

	for (int i = 0; fields[i].type; i++) {
		const char *name = fields[i].name;

		assert_in_range(i, 0, FIELDS_MAX - 1);
		if (name && (strlen(name) > LABEL_MAX || field_index(fields, name) != i))
			fail_msg("%s has '%s' twice, or too long a name", call_name, name);
		check_type(fields[i].type, abi, &scope);
	}
}

static void check_names(const struct syscall *syscall, enum abi abi)
{
	const struct row *row = syscall->rows[abi];

	call_name = row->name;
	check_fields(row->args, abi, NULL);
	check_type(row->result, abi, &(struct scope){ .fields = row->args });
}

static void every_name_that_a_type_refers_to_exists(UNUSED void **state)
{
	const struct scope ioctl = { .fields = catalog_by_name("ioctl")->rows[ABI_NATIVE]->args };

	for_each_row(check_names);
	call_name = "ioctl";
	for (const struct ioctl_family *const *at = ioctl_families; *at; at++) {
		for (enum abi abi = 0; abi < ABI_COUNT; abi++) {
			check_type(SWITCH("cmd", (*at)->sized, LONG), abi, &ioctl);
			check_type(SWITCH("cmd", (*at)->planned, LONG), abi, &ioctl);
		}
	}
}

static bool has_label(const struct type *type, enum abi abi, const char *label);

static bool fields_have_label(const struct field *fields, enum abi abi, const char *label)
{
	for (; fields->type; fields++)
		if (!strcmp(fields->name ?: "", label) || has_label(fields->type, abi, label))
			return true;
	return false;
}

static bool has_label(const struct type *type, enum abi abi, const char *label)
{
	if (!type)
		return false;
	type = type_on(type, abi);
	for (size_t i = 0; type->kind == TYPE_SWITCH && i < type->names->count; i++)
		if (has_label(type->names->list[i].type, abi, label))
			return true;
	return (type->kind == TYPE_STRUCT && fields_have_label(type->fields, abi, label)) ||
	       has_label(type->target, abi, label);
}

static void check_effects(const struct syscall *syscall, enum abi abi)
{
	const struct row *row = syscall->rows[abi];

	for (const struct effect_rule *rule = row->effects; rule && rule->kind; rule++) {
		/* This one shares the rules of the calls that open a path. */
		const char *path = strcmp(row->name, "open_by_handle_at") != 0 ? rule->path : NULL;
		const char *names[] = { rule->fd,
					path,
					rule->address,
					rule->other,
					rule->batch,
					rule->conditions[0].of,
					rule->conditions[1].of };

		for (size_t i = 0; i < ARRAY_SIZE(names); i++)
			if (names[i] &&
			    !IS_AMONG(names[i], "ret", "program", "interpreter", "loader") &&
			    !fields_have_label(row->args, abi, names[i]))
				fail_msg("an effect of %s names '%s', which it lacks", row->name,
					 names[i]);
	}
}

static void every_name_that_an_effect_refers_to_exists(UNUSED void **state)
{
	for_each_row(check_effects);
}

static void check_steps(const struct step *steps, u32 count)
{
	for (const struct step *step = steps; step < steps + count; step++) {
		u8 op = step->op & ~OP_LAST;
		bool jumps = op >= OP_JUMP && op <= OP_JUMP_IF_BELOW;
		bool computes = op == OP_LOAD || op == OP_FD || (op >= OP_BITS && op <= OP_MIN);
		bool may_lack_a = op == OP_OWN_FILE || op == OP_INTERFACE;

		if ((step->a >= REGISTERS && (!may_lack_a || step->a != NO_REGISTER)) ||
		    (step->b >= REGISTERS && step->b != NO_REGISTER) ||
		    (jumps && step->x >= count) || (op == OP_LOAD && step->x > sizeof(u64)) ||
		    (computes && (step->to <= REGISTER_RET || step->to >= REGISTERS)))
			fail_msg("step %td of %s is out of bounds", step - steps, call_name);
	}
	assert_int_equal(steps[count - 1].op, OP_END);
}

static void check_plans(const struct syscall *syscall, enum abi abi)
{
	call_name = syscall->name;
	for (int pass = PASS_ENTRY; pass <= PASS_FAILED; pass++) {
		struct planner planner = plan_for(syscall->rows[abi], abi, pass, 64);

		check_steps(planner.steps, planner.count);
		free(planner.steps);
	}
}

static void every_plan_compiles(UNUSED void **state)
{
	for_each_row(check_plans);
}

static void the_plans_of_this_machine_fit_together(UNUSED void **state)
{
	struct plans *plans = plans_compile(&(struct selection){ 0 },
					    (struct copy_limits){ .string_limit = 1024 * 1024 });

	call_name = "all plans";
	check_steps(plans->steps, plans->step_count);
	for (size_t i = 0; i < (ABI_NATIVE == ABI_COMPAT ? PLANS_PER_ABI : PLANS); i++) {
		const struct plan *plan = &plans->table[i];

		assert_true(plan->flags & PLAN_SELECTED);
		assert_in_range(plan->enter, 0, plans->step_count - 1);
		assert_in_range(plan->succeeded, 0, plans->step_count - 1);
		assert_in_range(plan->failed, 0, plans->step_count - 1);
	}
	plans_free(plans);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_name_that_a_type_refers_to_exists),
		cmocka_unit_test(every_name_that_an_effect_refers_to_exists),
		cmocka_unit_test(every_plan_compiles),
		cmocka_unit_test(the_plans_of_this_machine_fit_together),
	};

	catalog_init();
	return cmocka_run_group_tests(tests, NULL, NULL);
}
