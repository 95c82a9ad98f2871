/*
 * Reads what a syscall tracepoint gives its program. One pair of hooks serves raw_syscalls:*,
 * syscalls:*, raw_tp and the calls' functions: the verifier drops the branches that the settings
 * rule out.
 */
#ifndef AUGTRACE_BPF_SYSCALL_EVENT_H
#define AUGTRACE_BPF_SYSCALL_EVENT_H

#include "maps.h"
#include "task.h"

#ifdef __TARGET_ARCH_arm
typedef s32 kernel_long;
#else
typedef s64 kernel_long;
#endif

/* The records of raw_syscalls:* and syscalls:* differ only in the upper half of the number. */
struct syscall_event {
	u64 common;
	s32 number;
	union {
		kernel_long args[CALL_REGISTERS];
		kernel_long ret;
	};
};

/* A raw_tp program is spared the making of that record, and gets these. */
enum { RAW_REGISTERS, RAW_NUMBER = 1, RAW_RESULT = 1 };

INLINE s32 entry_number(struct syscall_event *event)
{
	if (settings.function_hooks)
		return saved_number(task_registers(this_task()));
	return settings.raw_tp ? (s32)raw_argument(event, RAW_NUMBER) : event->number;
}

INLINE s32 exit_number(struct syscall_event *event)
{
	if (settings.function_hooks)
		return entry_number(event);
	return settings.raw_tp ? saved_number(raw_argument(event, RAW_REGISTERS)) : event->number;
}

INLINE void entry_arguments(struct syscall_event *event, const struct task_struct *task, u32 abi,
			    u64 *args)
{
	kernel_long copy[CALL_REGISTERS];

	if (settings.function_hooks) {
		saved_arguments(task_registers(task), abi, 0, args);
	} else if (settings.raw_tp) {
		saved_arguments(raw_argument(event, RAW_REGISTERS), abi, 0, args);
	} else if (!settings.per_syscall_hooks) {
		/* Or clang merges a load with one below, by a pointer that the verifier refuses. */
		for (int i = 0; i < CALL_REGISTERS; i++)
			args[i] = READ_ONCE(event->args[i]);
	} else if (!current_arguments(task, abi, event->number, args)) {
		/* A program that loads six arguments itself cannot attach to a shorter event. */
		barrier_var(event);
		bpf_probe_read_kernel(copy, sizeof(copy), event->args);
		for (int i = 0; i < CALL_REGISTERS; i++)
			args[i] = copy[i];
	}
	truncate_arguments(abi, args);
}

INLINE s64 exit_result(struct syscall_event *event, u32 abi)
{
	s64 result = settings.function_hooks ? (s64)raw_argument(event, RESULT_REGISTER) :
		     settings.raw_tp	     ? (s64)raw_argument(event, RAW_RESULT) :
					       event->ret;

	return abi_word_size(abi) == 8 ? result : (s32)result;
}

#endif
