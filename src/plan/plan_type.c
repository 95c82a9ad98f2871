/* Turns a type into the steps that capture what it refers to. */
#include "plan/builder.h"

static u8 compute(struct planner *planner, struct step step)
{
	step.to = plan_register(planner);
	plan_step(planner, step);
	return step.to;
}

/* Returns the register that holds the length, or NO_REGISTER if it is not known in this pass. */
static u8 plan_length(struct planner *planner, const struct length *length)
{
	u8 count = plan_lookup(planner, length->of), other;

	if (count != NO_REGISTER && length->also) {
		other = plan_lookup(planner, length->also);
		if (other == NO_REGISTER)
			return NO_REGISTER;
		count = compute(planner, (struct step){ .op = OP_MIN, .a = count, .b = other });
	}
	if (count == NO_REGISTER)
		return NO_REGISTER;
	if (length->add)
		count = compute(
			planner,
			(struct step){ .op = OP_LINEAR, .a = count, .x = 1, .y = length->add });
	if (length->shift || length->mask)
		count = compute(planner, (struct step){ .op = OP_BITS,
							.a = count,
							.x = length->shift,
							.y = length->mask ? length->mask : ~0ULL });
	return count;
}

static void plan_array(struct planner *planner, const struct type *type, struct location location)
{
	struct extent extent = type_extent(type, planner->abi, 0);
	u8 left = type->length.of ? plan_length(planner, &type->length) :
				    plan_constant(planner, extent.most);
	struct location element = location;
	u32 test;

	if (left == NO_REGISTER)
		return;
	left = compute(
		planner,
		(struct step){ .op = OP_MIN, .a = left, .b = NO_REGISTER, .y = extent.most });
	element.reg = compute(
		planner,
		(struct step){ .op = OP_LINEAR, .a = location.reg, .x = 1, .y = location.offset });
	element.offset = 0;
	test = plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL, .a = left, .y = 0 });
	plan_type(planner, type->target, element);
	plan_add(planner, element.reg, extent.unit);
	plan_add(planner, left, -1);
	plan_step(planner, (struct step){ .op = OP_JUMP, .x = test });
	plan_land(planner, test);
}

static void plan_copy(struct planner *planner, const struct type *type, struct location location)
{
	struct extent extent = type_extent(type, planner->abi, planner->string_limit);
	struct step copy = { .op = type->kind == TYPE_STRING ? OP_STRING : OP_COPY,
			     .a = location.reg,
			     .b = NO_REGISTER,
			     .x = extent.unit * extent.most,
			     .y = location.offset };
	u32 first = planner->count;
	const struct step *last;

	if (type->recognize)
		copy.op = OP_COPY_DATA;
	while (type->kind == TYPE_CHANGED || type->kind == TYPE_AFTER)
		type = type_planned(planner, type->target);
	if (type->length.of && type->kind != TYPE_SCATTERED && type->kind != TYPE_SWITCH) {
		copy.b = plan_length(planner, &type->length);
		if (copy.b == NO_REGISTER)
			return;
		if (type->traits & TRAIT_SHARE) {
			u8 unshared = planner->unshared;

			copy.b = compute(planner,
					 (struct step){ .op = OP_MIN, .a = copy.b, .b = unshared });
			plan_step(planner, (struct step){ .op = OP_SUBTRACT,
							  .to = unshared,
							  .a = unshared,
							  .b = copy.b });
		}
		if (extent.unit != 1) {
			copy.b = compute(planner, (struct step){ .op = OP_MIN,
								 .a = copy.b,
								 .b = NO_REGISTER,
								 .y = extent.most });
			copy.b = compute(
				planner,
				(struct step){ .op = OP_LINEAR, .a = copy.b, .x = extent.unit });
		}
	}
	/* A copy takes two bounds by itself, which saves a step on every read(). */
	last = planner->count > first ? &planner->steps[planner->count - 1] : NULL;
	if (last && last->op == OP_MIN && last->to == copy.b && last->b != NO_REGISTER && last->a) {
		copy.to = last->a;
		copy.b = last->b;
		planner->count--;
	}
	plan_step(planner, copy);
}

static void plan_target(struct planner *planner, const struct type *type, struct location location,
			bool copied)
{
	u8 first_free = planner->next_register;

	type = type_planned(planner, type);
	if (copied)
		plan_copy(planner, type, location);
	planner->next_register = first_free;
	plan_type(planner, type, location);
}

static bool is_written(const struct planner *planner, const struct type *pointer)
{
	if (planner->pass == PASS_FAILED)
		return pointer->traits & (TRAIT_OUT_IF_INTERRUPTED | TRAIT_OUT_IF_FAILED);
	return planner->pass == PASS_SUCCEEDED && pointer->traits & TRAIT_OUT;
}

static void plan_pointer(struct planner *planner, const struct type *type, struct location location)
{
	bool is_input = type->traits & TRAIT_IN, at_entry = planner_at_entry(planner);
	/* What a failed call may write is compared with what was there. */
	bool copied = at_entry ? is_input || type->traits & TRAIT_OUT_IF_FAILED :
				 is_written(planner, type);
	struct location target = { .in_memory = true, .is_due = is_input == at_entry };
	u32 keeps, skip;

	/* An input is walked at exit too, as it may lead to outputs. */
	if (!is_input && !copied)
		return;
	target.reg = plan_load(planner, location, type_width(type, planner->abi));
	if (copied)
		plan_copy(planner, type_planned(planner, type->target), target);
	if (copied && type_planned(planner, type->target)->traits & TRAIT_LOOKED_UP)
		plan_working_directory(planner, target, planner->directory);
	keeps = planner->keeps;
	skip = plan_step(planner, (struct step){ .op = OP_JUMP_IF_EQUAL, .a = target.reg, .y = 0 });
	plan_type(planner, type->target, target);
	if (planner->keeps == keeps)
		planner->count = skip;
	else
		plan_land(planner, skip);
}

void plan_fields(struct planner *planner, const struct field *fields,
		 const struct location *locations)
{
	struct plan_scope scope = { fields, locations, planner->scope };

	planner->scope = &scope;
	for (size_t i = 0; fields[i].type; i++) {
		bool follows_directory =
			i && !locations[i - 1].in_memory &&
			type_planned(planner, fields[i - 1].type)->traits & TRAIT_DIRECTORY;

		planner->directory = follows_directory ? locations[i - 1].reg : NO_REGISTER;
		plan_type(planner, fields[i].type, locations[i]);
	}
	planner->scope = scope.outer;
}

static void plan_struct(struct planner *planner, const struct type *type, struct location location)
{
	u32 offsets[FIELDS_MAX], sizes[FIELDS_MAX];
	struct location locations[FIELDS_MAX];

	struct_layout(type, planner->abi, offsets, sizes);
	for (size_t i = 0; type->fields[i].type; i++) {
		locations[i] = location;
		locations[i].offset += offsets[i];
	}
	plan_fields(planner, type->fields, locations);
}

static void plan_scattered(struct planner *planner, const struct type *type,
			   struct location location)
{
	u8 outer = planner->unshared, total = plan_length(planner, &type->length);

	planner->unshared =
		total == NO_REGISTER ?
			plan_constant(planner, 0) :
			compute(planner, (struct step){ .op = OP_LINEAR, .a = total, .x = 1 });
	plan_type(planner, type->target, location);
	planner->unshared = outer;
}

static void plan_by_kind(struct planner *planner, const struct type *type, struct location location)
{
	switch (type->kind) {
	case TYPE_INTEGER:
		/* Both take the low half of their register by themselves. */
		if (type->traits & (TRAIT_FD | TRAIT_PID) && location.is_due)
			plan_step(planner,
				  (struct step){ .op = type->traits & TRAIT_FD ? OP_FD : OP_PID,
						 .a = location.in_memory ?
							      plan_load(planner, location, 4) :
							      location.reg });
		if (type->plan)
			type->plan(planner, type, location);
		break;
	case TYPE_POINTER:
		plan_pointer(planner, type, location);
		break;
	case TYPE_STRUCT:
		plan_struct(planner, type, location);
		break;
	case TYPE_ARRAY:
		plan_array(planner, type, location);
		break;
	case TYPE_CUSTOM:
		if (type->plan)
			type->plan(planner, type, location);
		break;
	case TYPE_SWITCH:
		plan_switch(planner, type, location);
		break;
	case TYPE_AFTER:
	case TYPE_CHANGED:
		location.is_due = planner->pass == PASS_SUCCEEDED ||
				  (type->kind == TYPE_CHANGED && planner_at_entry(planner));
		plan_type(planner, type->target, location);
		break;
	case TYPE_LIMITED:
		plan_type(planner, type->target, location);
		break;
	case TYPE_TRAILING:
		plan_target(planner, type->target, location, location.is_due);
		break;
	case TYPE_SCATTERED:
		plan_scattered(planner, type, location);
		break;
	default:
		break;
	}
}

void plan_type(struct planner *planner, const struct type *type, struct location location)
{
	u32 count = planner->count, keeps = planner->keeps;
	u8 first_free = planner->next_register;

	plan_by_kind(planner, type_planned(planner, type), location);
	if (planner->keeps == keeps)
		planner->count = count;
	planner->next_register = first_free;
}
