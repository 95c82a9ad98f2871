/*
 * Which threads are traced, and the slot that each has. Two arrays do this, rather than task
 * storage or a hash: they are faster, work on every kernel, and user space can read them in place.
 */
#ifndef AUGTRACE_BPF_THREADS_H
#define AUGTRACE_BPF_THREADS_H

#include "criteria.h"

/* Besides these, slots_by_tid holds a slot's index plus one. */
#define SLOT_UNDECIDED 0
#define SLOT_UNTRACED 0xffff

INLINE u16 *slot_of(u32 tid)
{
	struct slot_block *block = array_at(&slots_by_tid, tid / TIDS_PER_BLOCK);

	return block ? &block->slots[tid % TIDS_PER_BLOCK] : NULL;
}

INLINE u16 slot_allocate(u32 tid)
{
	struct thread *thread;
	u32 index = 0;

	if (bpf_map_pop_elem(&free_slots, &index)) {
		__sync_fetch_and_add(&control.untracked_threads, 1);
		return SLOT_UNTRACED;
	}
	thread = array_at(&threads, index);
	if (!thread)
		return SLOT_UNTRACED;
	thread->task = 0;
	thread->kernel_tid = tid;
	thread->before_exec = false;
	thread->has_exit_status = false;
	thread->is_newborn = false;
	thread->met_criteria = false;
	thread->seccomp = (struct seccomp_watch){ .may_have_ring_event = settings.operations };
	thread->call.slot = index;
	thread->call.task.tid = 0;
	thread->uses++;
	WRITE_ONCE(thread->state, THREAD_NEW);
	__sync_fetch_and_add(&control.live_threads, 1);
	return index + 1;
}

INLINE void slot_release(u16 *slot)
{
	u32 index = *slot - 1;
	struct thread *thread = array_at(&threads, index);

	*slot = SLOT_UNDECIDED;
	if (!thread)
		return;
	WRITE_ONCE(thread->state, THREAD_FREE);
	bpf_map_push_elem(&free_slots, &index, BPF_ANY);
	__sync_fetch_and_add(&control.live_threads, -1);
}

#define UNLISTED_GENERATIONS_MAX 8

/* For --children: the task may have been born after user space had listed the descendants. */
INLINE enum target_kind target_kind_of_ancestor(u64 task)
{
#pragma nounroll
	for (int i = 0; i < UNLISTED_GENERATIONS_MAX && (task = task_parent(task)); i++) {
		struct record_task ids;
		const u32 *kind;

		task_ids(task, &ids);
		kind = bpf_map_lookup_elem(&targets, &(struct target){ ids.pid, false });
		if (kind && task_is_older_than_trace(task, true))
			return *kind;
	}
	return TARGET_NONE;
}

/* Matching inside the hooks leaves no gap through which a new thread of a target could slip. */
INLINE enum target_kind target_kind_of(u64 task, const struct record_task *ids)
{
	const u32 *as_process, *as_thread;

	as_thread = bpf_map_lookup_elem(&targets, &(struct target){ ids->tid, true });
	if (as_thread && task_is_older_than_trace(task, false))
		return *as_thread;
	as_process = bpf_map_lookup_elem(&targets, &(struct target){ ids->pid, false });
	if (as_process && task_is_older_than_trace(task, true))
		return *as_process;
	if (settings.children)
		return target_kind_of_ancestor(task);
	return settings.whole_system && ids->tid && !task_is_kernel_thread(task) ? TARGET_TRACED :
										   TARGET_NONE;
}

/* Decides on the current thread, once in its life, and fills its slot in. */
INLINE void thread_admit_inline(void)
{
	u64 ids = bpf_get_current_pid_tgid(), task = bpf_get_current_task();
	u16 *slot = slot_of(ids);
	struct thread *thread;
	enum target_kind kind = TARGET_TRACED;
	struct record_task identity __attribute__((aligned(8)));

	if (!slot)
		return;
	task_identify(task, &identity);
	thread = array_at(&threads, *slot - 1);
	if (thread && thread->task == TASK_LEFT_OUT) {
		slot_release(slot);
		*slot = SLOT_UNTRACED;
	} else if (thread && thread->task) {
		/* The exit hook was skipped for the last owner of this id. */
		slot_release(slot);
	}
	if (*slot == SLOT_UNDECIDED) {
		kind = target_kind_of(task, &identity);
		*slot = kind == TARGET_NONE ? SLOT_UNTRACED : slot_allocate(ids);
	}
	thread = array_at(&threads, *slot - 1);
	if (!thread)
		return;
	/* Only the first thread of a launched command has to wait for its execve. */
	thread->before_exec = kind == TARGET_LAUNCHED && !control.command_admitted;
	if (kind == TARGET_LAUNCHED)
		control.command_admitted = true;
	thread->in_other_pid_namespace = task_other_namespace(task);
	thread->call.task = identity;
	thread->task = task;
}

GLOBAL int thread_admit(void)
{
	thread_admit_inline();
	return 0;
}

/* `task` is this_task(). NULL if it is not traced. */
INLINE struct thread *thread_find(const struct task_struct *task, bool may_call)
{
	struct thread *thread;
	u16 *slot;

	if (!READ_ONCE(control.active))
		return NULL;
	slot = slot_of(current_tid(task));
	if (!slot || *slot == SLOT_UNTRACED)
		return NULL;
	thread = array_at(&threads, *slot - 1);
	if (likely(thread && thread->task == (u64)task))
		return thread;
	if (may_call)
		thread_admit();
	else
		thread_admit_inline();
	return array_at(&threads, READ_ONCE(*slot) - 1);
}

#ifndef WITHOUT_BTF
/* For hooks that admit no thread. NULL if the task is not traced. */
INLINE struct thread *thread_of(u64 task)
{
	u16 *slot = slot_of(task_tid(task));
	struct thread *thread = slot ? array_at(&threads, *slot - 1) : NULL;

	return thread && thread->task == task ? thread : NULL;
}
#endif

#define thread_current() thread_find(this_task(), true)

#endif
