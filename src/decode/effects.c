#include "decode/effects.h"

#include "value_list.h"
#include "row.h"

/* A member of `group` itself comes before one that lies deeper. */
static const struct value *find(const struct event *event, const struct value *group,
				const char *name)
{
	const struct value *member;

	if (!name || !strcmp(name, "ret"))
		return name ? event->result : NULL;
	if (!group)
		return NULL;
	member = value_member(group, name);
	for (group = value_first(group); group && !member; group = value_next(group))
		member = find(event, group, name);
	return member;
}

/* A message's own member comes before any other of the call's. */
static const struct value *find_near(const struct event *event, const struct value *group,
				     const char *name)
{
	return (group != event->values ? find(event, group, name) : NULL) ?:
		       find(event, event->values, name);
}

static bool applies(const struct effect_rule *rule, const struct event *event,
		    const struct value *group)
{
	for (int i = 0; i < CONDITIONS_MAX && rule->conditions[i].of; i++) {
		const struct condition *condition = &rule->conditions[i];
		const struct value *value = find_near(event, group, condition->of);

		if (!value_is_number(value) ||
		    ((value->number & condition->mask) == condition->value) == condition->differs)
			return false;
	}
	return true;
}

static void visit_rule(const struct effect_rule *rule, const struct event *event,
		       const struct value *group, effect_visitor *visit, void *context)
{
	const struct value *fds =
		find_near(event, group, rule->fd) ?: find(event, event->loaded, rule->fd);
	struct effect effect = { .kind = rule->kind,
				 .event = event,
				 .path = find(event, group, rule->path),
				 .address = find(event, group, rule->address),
				 .other = find(event, group, rule->other) };

	if (!applies(rule, event, group))
		return;
	if (!rule->fd || (!fds && effect.path))
		visit(context, &effect);
	for (const struct value *end = fds ? value_after(fds) : NULL; fds != end; fds++) {
		effect.fd = fds;
		if (fds->kind == VALUE_FD)
			visit(context, &effect);
	}
}

/* A batch that moved nothing has the effect once. So have the messages that were not captured. */
static void visit_batch(const struct effect_rule *rule, const struct event *event,
			effect_visitor *visit, void *context)
{
	const struct value *message = value_first(find(event, event->values, rule->batch));
	u64 left = event->result ? event->result->number : 1;

	for (; left && message; left--, message = value_next(message))
		visit_rule(rule, event, message, visit, context);
	if (left)
		visit_rule(rule, event, NULL, visit, context);
}

/* dup2 onto itself, and signalfd on an old fd, return an fd that is not new. */
static bool returns_new_fd(const struct event *event)
{
	const struct value *first = value_first(event->values), *result = event->result;

	return result && result->kind == VALUE_FD &&
	       !(first && first->kind == VALUE_FD && first->number == result->number);
}

static void visit_lookups(const struct event *event, effect_visitor *visit, void *context)
{
	struct effect effect = { .kind = EFFECT_LOOKS_UP, .event = event, .path = event->values };

	for (const struct value *end = value_after(effect.path); effect.path < end; effect.path++)
		if (value_is_looked_up(effect.path))
			visit(context, &effect);
}

void effects_visit(const struct event *event, unsigned int kinds, effect_visitor *visit,
		   void *context)
{
	if (!event->row)
		return;
	if (kinds & EFFECT_LOOKS_UP)
		visit_lookups(event, visit, context);
	if (kinds & EFFECT_MAKES_FD && returns_new_fd(event))
		visit(context, &(struct effect){ EFFECT_MAKES_FD, event, .fd = event->result });
	for (const struct effect_rule *rule = event->row->effects; rule && rule->kind; rule++) {
		if (!(rule->kind & kinds))
			continue;
		if (rule->batch)
			visit_batch(rule, event, visit, context);
		else
			visit_rule(rule, event, event->values, visit, context);
	}
}

static void keep_first(void *context, const struct effect *effect)
{
	struct effect *first = context;

	if (!first->kind)
		*first = *effect;
}

struct effect effect_find(const struct event *event, unsigned int kinds)
{
	struct effect first = { 0 };

	effects_visit(event, kinds, keep_first, &first);
	return first;
}

static bool may_be_fd(const struct type *type, enum abi abi)
{
	type = type_on(type, abi);
	if (type->kind != TYPE_SWITCH)
		return type->traits & TRAIT_FD;
	for (const struct names *names = type->names; names; names = names->more)
		for (size_t i = 0; i < names->count; i++)
			if (names->list[i].type && may_be_fd(names->list[i].type, abi))
				return true;
	return type->target && may_be_fd(type->target, abi);
}

unsigned int syscall_effects(const struct syscall *syscall)
{
	unsigned int kinds = syscall_classes(syscall) & CLASS_FILE ? EFFECT_LOOKS_UP : 0;

	for (int abi = 0; abi < ABI_COUNT; abi++) {
		const struct row *row = syscall->rows[abi];

		if (!row)
			continue;
		if (may_be_fd(row->result, abi))
			kinds |= EFFECT_MAKES_FD;
		for (const struct effect_rule *rule = row->effects; rule && rule->kind; rule++)
			kinds |= rule->kind;
	}
	return kinds;
}
