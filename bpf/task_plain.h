/*
 * The same as task_btf.h for 32-bit ARM, whose kernels usually have no BTF. Only helpers can look
 * into a task there, so each function is about the current one, and some have no answer.
 */
#ifndef AUGTRACE_BPF_TASK_PLAIN_H
#define AUGTRACE_BPF_TASK_PLAIN_H

#include "maps.h"

#define current_task() bpf_get_current_task()
#define task_at(address) ((const struct task_struct *)(address))
#define task_tid(address) 0
#define this_task() task_at(current_task())
#define current_tid(task) ((u32)bpf_get_current_pid_tgid())

INLINE void task_comm(UNUSED const struct task_struct *task, char *comm)
{
	bpf_get_current_comm(comm, COMM_SIZE);
}

INLINE void task_ids(UNUSED u64 task, struct record_task *identity)
{
	u64 ids = bpf_get_current_pid_tgid();

	identity->pid = ids >> 32;
	identity->tid = ids;
}

INLINE u64 task_other_namespace(u64 task)
{
	/* clang passes no value for an argument that goes unused, and the verifier wants one. */
	barrier_var(task);
	return 0;
}

INLINE u32 task_abi(UNUSED const struct task_struct *task)
{
	return ABI_NATIVE;
}

#define RESULT_REGISTER 0

INLINE u64 task_registers(UNUSED const struct task_struct *task)
{
	return 0;
}

INLINE bool saved_arguments(UNUSED u64 registers, UNUSED u32 abi, UNUSED s32 number,
			    UNUSED u64 *args)
{
	return false;
}

INLINE s32 saved_number(UNUSED u64 registers)
{
	return -1;
}

INLINE void tasks_prepare(void)
{
}

/* task_newtask takes a reused id out of the targets instead. */
INLINE bool task_is_older_than_trace(UNUSED u64 task, UNUSED bool as_process)
{
	return true;
}

INLINE u64 task_parent(UNUSED u64 task)
{
	return 0;
}

INLINE bool task_is_kernel_thread(UNUSED u64 task)
{
	return false;
}

INLINE bool task_has_pending(UNUSED u64 task, UNUSED u32 signal)
{
	return false;
}

INLINE bool current_blocked_signals(UNUSED u64 *set)
{
	return false;
}

INLINE bool task_new_image(UNUSED u64 task, UNUSED u64 *stack, UNUSED u64 *path)
{
	return false;
}

INLINE bool task_ends_process(UNUSED u64 task)
{
	u64 ids = bpf_get_current_pid_tgid();

	return ids >> 32 == (u32)ids;
}

/* The status is known only from the thread's own exit() or exit_group(). */
INLINE void task_describe_exit(const struct thread *thread, struct record_exit *exit)
{
	exit->status = thread->has_exit_status ? thread->exit_status : 0;
	exit->head.flags = thread->has_exit_status ? 0 : EXIT_STATUS_UNKNOWN;
}

#endif
