/* The threads that the current one controls through ptrace. */
#ifndef AUGTRACE_BPF_TRACEES_H
#define AUGTRACE_BPF_TRACEES_H

#include "pids.h"

#ifdef WITHOUT_BTF

HOT_INLINE u32 tracee_word_size(UNUSED u32 tid)
{
	return 0;
}

#else

#ifdef __TARGET_ARCH_x86

#define SAVED_CS 17
#define CS_OF_64_BIT_CODE 0x33

/* As ptrace decides it: by the code that the task is in, not by its last call. */
INLINE bool task_runs_64_bit_code(u64 task)
{
	u64 registers = KREAD(task_struct, task, stack) + control.registers_offset;

	return (u8)kernel_word(registers, SAVED_CS) == CS_OF_64_BIT_CODE;
}

#else

INLINE bool task_runs_64_bit_code(u64 task)
{
	return !(KREAD(task_struct, task, thread_info.flags) & TIF_32BIT);
}

#endif

GLOBAL int tracee_find_word_size(u32 tid)
{
	u64 own = KREAD(task_struct, current_task(), thread_pid);
	u64 pid = namespace_find(KREAD(upid, pid_number(own, KREAD(pid, own, level)), ns), tid);
	u64 link = pid ? KREAD(pid, pid, tasks[0].first) : 0;

	if (!link)
		return 0;
	return task_runs_64_bit_code(KOWNER(task_struct, link, pid_links)) ? 8 : 4;
}

HOT_INLINE u32 tracee_word_size(u32 tid)
{
	return tracee_find_word_size(tid);
}

#endif

#endif
