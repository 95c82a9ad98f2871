/* What the hooks need to know of a task: its ids, its ABI and its registers. */
#ifndef AUGTRACE_BPF_TASK_H
#define AUGTRACE_BPF_TASK_H

#ifdef WITHOUT_BTF
#include "task_plain.h"
#else
#include "task_btf.h"
#endif

INLINE void task_identify(u64 task, struct record_task *identity)
{
	task_ids(task, identity);
	task_comm(task_at(task), identity->comm);
}

INLINE void truncate_arguments(u32 abi, u64 *args)
{
	if (abi_word_size(abi) == 8)
		return;
	for (int i = 0; i < CALL_REGISTERS; i++)
		args[i] = (u32)args[i];
}

/* Reads the current task's syscall arguments. Returns false unless they belong to `number`. */
INLINE bool current_arguments(const struct task_struct *task, u32 abi, s32 number, u64 *args)
{
	if (!saved_arguments(task_registers(task), abi, number, args))
		return false;
	truncate_arguments(abi, args);
	return true;
}

#endif
