/* Tells errors from values that look like them. */
#ifndef AUGTRACE_BPF_RESULT_H
#define AUGTRACE_BPF_RESULT_H

#include "maps.h"

#define argument_at(call, index) ((u32)(call)->args[AT_MOST((u64)(index), CALL_REGISTERS - 1)])

/* For a result whose low half lies in the range of the errors. */
GLOBAL int result_apply_convention(u32 slot)
{
	struct thread *thread = array_at(&threads, slot);
	const struct plan *plan = thread ? array_at(&plans, thread->plan) : NULL;
	const struct convention *convention;
	struct record_call *call;

	if (!plan)
		return 0;
	call = &thread->call;
	convention = &plan->convention;
	if (convention->flags & CONVENTION_INT)
		call->ret = (s32)call->ret;
	/* seccomp answers before the entry hook, with any error that it likes. */
	if (!(convention->flags & CONVENTION_VALUES) || !is_error(call->ret) ||
	    call->head.flags & CALL_ENTRY_UNSEEN)
		return 0;
	if (convention->flags & CONVENTION_SELECTS &&
	    argument_at(call, convention->selector) != convention->selected)
		return 0;
	if (convention->flags & CONVENTION_REPEATS &&
	    argument_at(call, convention->repeated) != (u32)call->ret)
		return 0;
	for (int i = 0; i < CONVENTION_ERRORS; i++)
		if (convention->errors[i] == -call->ret)
			return 0;
	call->head.flags |= CALL_NEGATIVE_VALUE;
	return 0;
}

#endif
