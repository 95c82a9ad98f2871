/* The scheduler and interrupt hooks of --why. */
#ifndef AUGTRACE_WHY_WHY_H
#define AUGTRACE_WHY_WHY_H

#include "loader/source.h"
#include "why_notes.h"

struct why;

/* Its state is a struct why. */
extern const struct event_source scheduler_source;

/*
 * These take a copy of a running call's slot, and a NULL `why` too. The first copies the kernel
 * stack on which its thread sleeps, or an empty one. If that is still the same after a fence, the
 * second returns the call with the stack added, valid until its next use; if not, the call itself.
 */
void why_copy_sleep(const struct why *why, const struct record_call *call,
		    struct kernel_stack *stack);
const struct record_call *why_add_sleep(struct why *why, const struct record_call *call,
					const struct kernel_stack *copied);

#endif
