/* What an event does, by its row's rules. Nothing is worked out until somebody asks. */
#ifndef AUGTRACE_DECODE_EFFECTS_H
#define AUGTRACE_DECODE_EFFECTS_H

#include "decode/event.h"
#include "effect_rules.h"

/* What a call tried to do; its outcome says whether it did. The values that it lacks are NULL. */
struct effect {
	enum effect_kind kind;
	const struct event *event;
	const struct value *fd, *path, *address;
	/* See enum effect_kind. */
	const struct value *other;
};

typedef void effect_visitor(void *context, const struct effect *effect);

/* Visits the effects of these kinds: first those that need no rule, then in the row's order. */
void effects_visit(const struct event *event, unsigned int kinds, effect_visitor *visit,
		   void *context);

/* The first effect of these kinds. Without any, it is all zeroes. */
struct effect effect_find(const struct event *event, unsigned int kinds);

/* The kinds that a call may have. */
unsigned int syscall_effects(const struct syscall *syscall);

#endif
