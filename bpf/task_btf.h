/* What the hooks need to know of a task, read from its task_struct. */
#ifndef AUGTRACE_BPF_TASK_BTF_H
#define AUGTRACE_BPF_TASK_BTF_H

#include "kernel.h"
#include "maps.h"

/* The struct upid that a struct pid has for one level of namespace. */
INLINE u64 pid_number(u64 pid, u64 level)
{
	return pid + KOFFSET(pid, numbers) + level * bpf_core_type_size(struct upid);
}

/* The number of a struct pid in a namespace of that level, or 0 if it is outside. */
INLINE u32 pid_id_in(u64 pid, u64 level, u64 namespace)
{
	u64 number = pid_number(pid, level);

	if (KREAD(pid, pid, level) < level || KREAD(upid, number, ns) != namespace)
		return 0;
	return KREAD(upid, number, nr);
}

/* In the tracer's pid namespace. */
INLINE u32 pid_visible_id(u64 pid)
{
	return pid_id_in(pid, control.pid_level, control.pid_namespace);
}

INLINE u32 task_visible_id(u64 task)
{
	return pid_visible_id(KREAD(task_struct, task, thread_pid));
}

/* The task's own pid namespace if that lies within the tracer's, else 0. */
INLINE u64 task_other_namespace(u64 task)
{
	u64 pid = KREAD(task_struct, task, thread_pid), level = KREAD(pid, pid, level);

	return level > control.pid_level ? KREAD(upid, pid_number(pid, level), ns) : 0;
}

#define current_task() bpf_get_current_task()
#define task_at(address) KCAST(task_struct, address)
#define task_tid(address) ((u32)KREAD(task_struct, address, pid))

/* Under the usual mitigations a helper call costs as much as dozens of loads. */
#ifdef DIRECT_LOADS
#define this_task() ((const struct task_struct *)bpf_get_current_task_btf())
#define current_tid(task) ((u32)KGET(task, pid))
#else
#define this_task() task_at(current_task())
#define current_tid(task) ((u32)bpf_get_current_pid_tgid())
#endif

INLINE void task_comm(const struct task_struct *task, char *comm)
{
	KGET_WORDS(words, task->comm, 2);

	((u64 *)comm)[0] = words[0];
	((u64 *)comm)[1] = words[1];
}

INLINE void task_ids(u64 task, struct record_task *identity)
{
	identity->pid = task_visible_id(KREAD(task_struct, task, group_leader));
	identity->tid = task_visible_id(task);
}

#if defined(__TARGET_ARCH_x86)

#define TS_COMPAT 0x2

/* The ABI belongs to each call: a 64-bit program can make 32-bit calls with int 0x80. */
INLINE u32 task_abi(const struct task_struct *task)
{
	return KGET(task, thread_info.status) & TS_COMPAT ? ABI_COMPAT : ABI_NATIVE;
}

/* The words of struct pt_regs. */
enum { BP = 4, BX, R11, R10, R9, R8, AX, CX, DX, SI, DI, ORIG_AX };

#define RESULT_REGISTER AX

INLINE bool saved_arguments(u64 registers, u32 abi, s32 number, u64 *args)
{
	KERNEL_WORDS(saved, registers, ORIG_AX + 1);

	if (abi == ABI_NATIVE) {
		args[0] = saved[DI];
		args[1] = saved[SI];
		args[2] = saved[DX];
		args[3] = saved[R10];
		args[4] = saved[R8];
		args[5] = saved[R9];
		/* Or clang merges the branches, and tests the ABI again for every register. */
		barrier();
	} else {
		args[0] = saved[BX];
		args[1] = saved[CX];
		args[2] = saved[DX];
		args[3] = saved[SI];
		args[4] = saved[DI];
		args[5] = saved[BP];
	}
	return (s32)saved[ORIG_AX] == number;
}

INLINE s32 saved_number(u64 registers)
{
	KERNEL_WORDS(saved, registers + ORIG_AX * sizeof(u64), 1);

	return (s32)saved[0];
}

#elif defined(__TARGET_ARCH_arm64)

#define TIF_32BIT (1 << 22)
/* Words of struct pt_regs. */
#define RESULT_REGISTER 0
#define ORIG_X0 34

INLINE u32 task_abi(const struct task_struct *task)
{
	return KGET(task, thread_info.flags) & TIF_32BIT ? ABI_COMPAT : ABI_NATIVE;
}

INLINE bool saved_arguments(u64 registers, UNUSED u32 abi, s32 number, u64 *args)
{
	KERNEL_WORDS(first, registers, CALL_REGISTERS);
	KERNEL_WORDS(saved, registers + ORIG_X0 * sizeof(u64), 2);

	/* At exit x0 holds the result. The call's number follows its first value. */
	args[0] = saved[0];
	for (int i = 1; i < CALL_REGISTERS; i++)
		args[i] = first[i];
	return (s32)saved[1] == number;
}

INLINE s32 saved_number(u64 registers)
{
	KERNEL_WORDS(saved, registers + (ORIG_X0 + 1) * sizeof(u64), 1);

	return (s32)saved[0];
}

#endif

/* The kernel saves the user registers at a fixed place in each task's stack. */
INLINE u64 task_registers(const struct task_struct *task)
{
	return (u64)KGET(task, stack) + control.registers_offset;
}

enum bpf_func_id { BPF_FUNC_task_pt_regs = 175 };

#define USUAL_STACK_SIZE (16 * 1024)

/* The verifier allows no arithmetic on what bpf_task_pt_regs() gives, so it goes through memory. */
INLINE u32 registers_offset(void)
{
	u64 registers, address = 0;

	if (!bpf_core_enum_value_exists(enum bpf_func_id, BPF_FUNC_task_pt_regs))
		return USUAL_STACK_SIZE - bpf_core_type_size(struct pt_regs);
	registers = bpf_task_pt_regs(bpf_get_current_task_btf());
	bpf_probe_read_kernel(&address, sizeof(address), &registers);
	return address - KREAD(task_struct, current_task(), stack);
}

/* Runs in the tracer. */
INLINE void tasks_prepare(void)
{
	u64 pid = KREAD(task_struct, current_task(), thread_pid);

	control.registers_offset = registers_offset();
	control.pid_level = KREAD(pid, pid, level);
	control.pid_namespace = KREAD(upid, pid_number(pid, control.pid_level), ns);
}

/* A task that was born after the tracer can only have reused the id of one that it was given. */
INLINE bool task_is_older_than_trace(u64 task, bool as_process)
{
	if (as_process)
		task = KREAD(task_struct, task, group_leader);
	return KREAD(task_struct, task, start_time) <= control.prepare_time;
}

#define PF_EXITING 0x4
#define PF_SIGNALED 0x400
INLINE u64 task_parent(u64 task)
{
	return KREAD(task_struct, task, real_parent);
}

#define PF_KTHREAD 0x200000

INLINE bool task_is_kernel_thread(u64 task)
{
	return KREAD(task_struct, task, flags) & PF_KTHREAD;
}

INLINE bool task_has_pending(u64 task, u32 signal)
{
	return KREAD(task_struct, task, pending.signal.sig[0]) >> (signal - 1) & 1;
}

INLINE bool current_blocked_signals(u64 *set)
{
	*set = KREAD(task_struct, current_task(), blocked.sig[0]);
	return true;
}

/* Where the program that an execve has just started has its argument count and its path. */
INLINE bool task_new_image(u64 task, u64 *stack, u64 *path)
{
	u64 mm = KREAD(task_struct, task, mm);

	*stack = KREAD(mm_struct, mm, start_stack);
	*path = KREAD(mm_struct, mm, env_end);
	return true;
}

INLINE bool sibling_is_in_exec(u64 task)
{
	u64 signal = KREAD(task_struct, task, signal);

	if (KHAS(signal_struct, group_exec_task))
		return KREAD(signal_struct, signal, group_exec_task);
	return KREAD(signal_struct, signal, group_exit_task);
}

/* For a task that is exiting. */
INLINE bool task_ends_process(u64 task)
{
	return !KREAD(signal_struct, KREAD(task_struct, task, signal), live.counter);
}

INLINE void task_describe_exit(const struct thread *thread, struct record_exit *exit)
{
	exit->status = KREAD(task_struct, thread->task, exit_code);
	exit->head.flags = !exit->status && sibling_is_in_exec(thread->task) ? EXIT_SUPERSEDED : 0;
}

#endif
