/*
 * seccomp judges a call before the entry hook runs, and has no tracepoint. What it did is inferred
 * from the thread's filters, and from the hooks that did not run.
 */
#ifndef AUGTRACE_BPF_SECCOMP_H
#define AUGTRACE_BPF_SECCOMP_H

#include "syscall_event.h"
#include "threads.h"

#ifdef WITHOUT_BTF

#define seccomp_note_exit(thread, task) false
#define seccomp_has_held(thread, abi, number) false
#define seccomp_describe(thread, ret, has_slept, is_killed) ((void)(has_slept))
#define seccomp_is_killing(task) false

#else

#define PT_TRACE_SECCOMP 0x400
#define SIGNAL_IN_STATUS 0x7f

struct seccomp_filter {
	struct action_cache {
		unsigned long allow_native[1], allow_compat[1];
	} __attribute__((preserve_access_index)) cache;
	struct seccomp_filter *prev;
	void *notif;
} __attribute__((preserve_access_index));

#define CACHE_HAS(filter, bits, number) \
	(KHAS(seccomp_filter, cache.bits) && \
	 (number) / 8 < bpf_core_field_size(((struct seccomp_filter *)0)->cache.bits) && \
	 kernel_word((filter) + KOFFSET(seccomp_filter, cache.bits), (number) / 64) >> \
			 (number) % 64 & \
		 1)

INLINE bool task_has_seccomp(u64 task)
{
	return KHAS(task_struct, seccomp.mode) && KREAD(task_struct, task, seccomp.mode);
}

/* Whether the kernel has worked out that all filters allow this call, whatever its arguments. */
INLINE bool seccomp_always_allows(u64 task, u32 abi, u32 number)
{
	u64 filter = KREAD(task_struct, task, seccomp.filter);

	return abi == ABI_NATIVE ? CACHE_HAS(filter, allow_native, number) :
				   CACHE_HAS(filter, allow_compat, number);
}

#define FILTERS_PER_ROUND 8

/* Goes back through a chain of filters, and stays at one that has a supervisor. */
GLOBAL u64 filters_search(u64 filter)
{
#pragma nounroll
	for (int i = 0; i < FILTERS_PER_ROUND; i++) {
		if (KREAD(seccomp_filter, filter, notif))
			break;
		filter = KREAD(seccomp_filter, filter, prev);
	}
	return filter;
}

/* A chain that is too long to search is taken to have a supervisor. */
INLINE bool task_has_supervisor(u64 task)
{
	u64 filter = KREAD(task_struct, task, seccomp.filter);

#pragma nounroll
	for (int i = 0; i < FILTERS_PER_ROUND; i++)
		filter = filters_search(filter);
	return filter || KREAD(task_struct, task, ptrace) & PT_TRACE_SECCOMP;
}

INLINE u32 task_sleeps(u64 task)
{
	return KREAD(task_struct, task, nvcsw);
}

GLOBAL int seccomp_watch(u32 slot, u32 filters)
{
	struct thread *thread = array_at(&threads, slot);
	struct seccomp_watch *watch;
	bool has_slept;

	if (!thread)
		return false;
	if (settings.function_hooks)
		control.met_seccomp = true;
	watch = &thread->seccomp;
	has_slept = watch->is_supervised && watch->sleeps != task_sleeps(thread->task);
	watch->sleeps = task_sleeps(thread->task);
	/* It stays set, since a supervisor may leave as soon as it has answered. */
	if (watch->filters != filters && task_has_supervisor(thread->task))
		watch->is_supervised = true;
	watch->filters = filters;
	return has_slept;
}

/* At every exit. Returns whether the thread has a supervisor, and has slept since the last one. */
INLINE bool seccomp_note_exit(const struct thread *thread, const struct task_struct *task)
{
	u32 filters;

	if (!KHAS(task_struct, seccomp.filter_count))
		return false;
	filters = KGET(task, seccomp.filter_count.counter);
	return unlikely((filters ^ thread->seccomp.filters) | thread->seccomp.is_supervised) &&
	       seccomp_watch(thread->call.slot, filters);
}

GLOBAL int seccomp_may_have_held(u32 sleeps, u32 abi, s32 number)
{
	return sleeps != task_sleeps(current_task()) &&
	       !seccomp_always_allows(current_task(), abi, number);
}

/*
 * At entry. Between two calls a thread seldom sleeps for anything but its supervisor. It can have
 * only one, and the wait for the injector is no part of a call. Only the raw hooks see every call.
 */
INLINE bool seccomp_has_held(const struct thread *thread, u32 abi, s32 number)
{
	return !settings.injects && !settings.per_syscall_hooks && !settings.function_hooks &&
	       unlikely(thread->seccomp.is_supervised) &&
	       seccomp_may_have_held(thread->seccomp.sleeps, abi, number);
}

/* Nothing else ends a thread with one of these statuses and no signal, outside a call. */
INLINE bool seccomp_is_killing(u64 task)
{
	u32 signal = KREAD(task_struct, task, exit_code) & SIGNAL_IN_STATUS;

	return (signal == SIGSYS || signal == SIGKILL) && task_has_seccomp(task) &&
	       (KREAD(task_struct, task, flags) & (PF_EXITING | PF_SIGNALED)) == PF_EXITING;
}

/* For a call that has ended without an entry. A skipped hook must not be blamed on seccomp. */
INLINE void seccomp_describe(struct thread *thread, s64 ret, bool has_slept, bool is_killed)
{
	struct record_call *call = &thread->call;

	if (settings.function_hooks || !task_has_seccomp(thread->task) ||
	    seccomp_always_allows(thread->task, call->abi, call->number))
		return;
	call->entered = bpf_ktime_get_ns();
	if (has_slept)
		call->head.flags |= CALL_HELD;
	if (is_killed || task_has_pending(thread->task, SIGSYS))
		call->head.flags |= CALL_TRAPPED;
	/* A filter by itself can answer only with an errno, or with 0. */
	else if (!ret || is_error(ret) || thread->seccomp.is_supervised)
		call->head.flags |= CALL_ANSWERED;
}

/* User space puts sys_exit here. */
struct {
	__uint(type, BPF_MAP_TYPE_PROG_ARRAY);
	__uint(max_entries, 1);
	__uint(key_size, sizeof(u32));
	__uint(value_size, sizeof(u32));
} exit_hook SEC(".maps");

/*
 * Runs just before sched_process_exit. No syscall hook has seen a call for which seccomp ends the
 * thread on the spot, so this hands it to the exit hook, which the verifier then checks only once.
 */
SEC("tracepoint")
int seccomp_kill(void *event)
{
	u64 task = current_task();
	const u16 *slot = slot_of(task_tid(task));
	const struct thread *thread = slot ? array_at(&threads, *slot - 1) : NULL;

	if (settings.function_hooks && thread && task_has_seccomp(task))
		control.met_seccomp = true;
	if (seccomp_is_killing(task) &&
	    (!thread || thread->state == THREAD_NEW || thread->state == THREAD_IDLE))
		bpf_tail_call(event, &exit_hook, 0);
	return KEEP_EVENT;
}

#endif

#endif
