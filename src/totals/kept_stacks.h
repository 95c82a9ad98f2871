/* Copies of user stacks, one for each that differs in more than where its objects were loaded. */
#ifndef AUGTRACE_TOTALS_KEPT_STACKS_H
#define AUGTRACE_TOTALS_KEPT_STACKS_H

#include "base/table.h"
#include "value.h"

struct kept_stack {
	/* As in struct event, followed by their texts. */
	struct value *values;
	size_t count, size, users;
	u64 serial;
};

struct kept_stacks {
	/* Set its `bytes`, and its `value_size` to that of a kept_stack. */
	struct table table;
	u64 serials;
};

/* Adds a user. These two take NULL for no stack. */
struct kept_stack *stack_keep(struct kept_stacks *stacks, const struct value *frames);
void stack_release(struct kept_stacks *stacks, struct kept_stack *stack);

#endif
