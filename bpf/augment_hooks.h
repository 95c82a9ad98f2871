/*
 * With augmenters, these gates are attached in place of sys_enter and sys_exit. Each starts a chain
 * of tail calls that ends in its namesake. They call no function, because the ARM JITs of older
 * kernels refuse a program that does both.
 */
#ifndef AUGTRACE_BPF_AUGMENT_HOOKS_H
#define AUGTRACE_BPF_AUGMENT_HOOKS_H

#include "augment.h"
#include "syscall_event.h"
#include "threads.h"

INLINE void chain_begin(void *event, struct augtrace_call *call, const struct thread *thread,
			u32 abi, u32 link)
{
	call->pid = thread->call.task.pid;
	call->tid = thread->call.task.tid;
	call->word_size = abi_word_size(abi);
	call->string_limit = settings.string_limit;
	call->link = link;
	call->faulted = 0;
	call->dropped = false;
	call->used = 0;
	bpf_tail_call(event, &augtrace_links, link);
}

SEC("tracepoint")
int gate_enter(struct syscall_event *event)
{
	const struct task_struct *task = this_task();
	struct thread *thread = thread_find(task, false);
	struct augtrace_calls *calls;
	const struct plan *plan;
	s32 number;
	u32 abi;

	if (!thread)
		return KEEP_EVENT;
	abi = task_abi(task);
	number = entry_number(event);
	plan = array_at(&plans, plan_index(abi, number));
	calls = array_at(&augtrace_calls, bpf_get_smp_processor_id());
	if (plan && plan->enter_link && calls &&
	    (!thread->before_exec || plan->flags & PLAN_EXECS)) {
		if (calls->retrying == current_tid(task))
			calls->retrying = 0;
		entry_arguments(event, task, abi, calls->at_entry.args);
		calls->at_entry.number = number;
		chain_begin(event, &calls->at_entry, thread, abi, plan->enter_link);
	}
	bpf_tail_call_static(event, &augtrace_links, LINK_SYS_ENTER);
	return KEEP_EVENT;
}

SEC("tracepoint")
int gate_exit(struct syscall_event *event)
{
	const struct task_struct *task = this_task();
	struct thread *thread = thread_find(task, false);
	struct augtrace_calls *calls;
	struct augtrace_call *call;
	const struct plan *plan;
	u32 abi, link;

	if (!thread)
		return KEEP_EVENT;
	calls = array_at(&augtrace_calls, bpf_get_smp_processor_id());
	if (!calls || thread->before_exec || thread->state == THREAD_IN_HIDDEN_CALL)
		goto capture;
	call = &calls->at_exit;
	if (thread->state == THREAD_IN_CALL) {
		abi = thread->call.abi;
		call->number = thread->call.number;
		call->retried = augmenters_to_retry(thread);
	} else {
		abi = task_abi(task);
		call->number = exit_number(event);
		call->retried = ALL_AUGMENTERS;
	}
	plan = array_at(&plans, plan_index(abi, call->number));
	link = plan ? exit_link_of(plan, call->retried) : 0;
	if (!link)
		goto nothing_ran;
	if (thread->state == THREAD_IN_CALL) {
		for (int i = 0; i < CALL_REGISTERS; i++)
			call->args[i] = thread->call.args[i];
	} else if ((plan->flags & (PLAN_FORKS | PLAN_EXECS) && !exit_result(event, abi)) ||
		   !current_arguments(task, abi, call->number, call->args)) {
		goto nothing_ran;
	}
	call->ret = exit_result(event, abi);
	calls->retrying = call->retried ? current_tid(task) : 0;
	chain_begin(event, call, thread, abi, link);
nothing_ran:
	call->number = -1;
capture:
	bpf_tail_call_static(event, &augtrace_links, LINK_SYS_EXIT);
	return KEEP_EVENT;
}

#endif
