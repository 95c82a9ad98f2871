/* What the hooks need to know of a task: its ids, its ABI and its registers. */
#ifndef AUGTRACE_BPF_TASK_H
#define AUGTRACE_BPF_TASK_H

#include "kernel.h"
#include "maps.h"

/* The struct upid that a struct pid has for one level of namespace. */
INLINE u64 pid_number(u64 pid, u64 level)
{
	return kernel_address(pid) + KOFFSET(pid, numbers) +
	       level * bpf_core_type_size(struct upid);
}

/* The id of a thread in the tracer's pid namespace, or 0 if it is outside. */
INLINE u32 task_visible_id(u64 task)
{
	u64 pid = KREAD(task_struct, task, thread_pid);
	u64 number;

	if (KREAD(pid, pid, level) < control.pid_level)
		return 0;
	number = pid_number(pid, control.pid_level);
	if (KREAD(upid, number, ns) != control.pid_namespace)
		return 0;
	return KREAD(upid, number, nr);
}

INLINE void task_identify(u64 task, struct record_task *identity)
{
	identity->pid = task_visible_id(KREAD(task_struct, task, group_leader));
	identity->tid = task_visible_id(task);
	KCOPY(identity->comm, COMM_SIZE, task_struct, task, comm);
}

#if defined(__TARGET_ARCH_x86)

#define TS_COMPAT 0x2

/* The ABI belongs to each call: a 64-bit program can make 32-bit calls with int 0x80. */
INLINE u32 task_abi(u64 task)
{
	return KREAD(task_struct, task, thread_info.status) & TS_COMPAT ? ABI_COMPAT : ABI_NATIVE;
}

INLINE bool saved_arguments(u64 registers, u32 abi, s32 number, u64 *args)
{
	struct {
		u64 bp, bx, r11, r10, r9, r8, ax, cx, dx, si, di, orig_ax;
	} saved;

	if (bpf_probe_read_kernel(&saved, sizeof(saved), (void *)(registers + 4 * sizeof(u64))))
		return false;
	if (abi == ABI_NATIVE) {
		args[0] = saved.di;
		args[1] = saved.si;
		args[2] = saved.dx;
		args[3] = saved.r10;
		args[4] = saved.r8;
		args[5] = saved.r9;
	} else {
		args[0] = saved.bx;
		args[1] = saved.cx;
		args[2] = saved.dx;
		args[3] = saved.si;
		args[4] = saved.di;
		args[5] = saved.bp;
	}
	return (s32)saved.orig_ax == number;
}

#elif defined(__TARGET_ARCH_arm64)

#define TIF_32BIT (1 << 22)

INLINE u32 task_abi(u64 task)
{
	return KREAD(task_struct, task, thread_info.flags) & TIF_32BIT ? ABI_COMPAT : ABI_NATIVE;
}

INLINE bool saved_arguments(u64 registers, UNUSED u32 abi, s32 number, u64 *args)
{
	struct {
		u64 orig_x0;
		s32 syscallno;
	} saved;

	if (bpf_probe_read_kernel(args, CALL_REGISTERS * sizeof(u64), (void *)registers) ||
	    bpf_probe_read_kernel(&saved, sizeof(saved), (void *)(registers + 34 * sizeof(u64))))
		return false;
	/* At exit x0 holds the result. */
	args[0] = saved.orig_x0;
	return saved.syscallno == number;
}

#endif

enum bpf_func_id { BPF_FUNC_task_pt_regs = 175 };

#define USUAL_STACK_SIZE (16 * 1024)

/* The kernel saves the user registers at the top of a task's stack. */
INLINE u64 current_registers(UNUSED u64 task)
{
#ifndef DIRECT_LOADS
	if (!bpf_core_enum_value_exists(enum bpf_func_id, BPF_FUNC_task_pt_regs))
		return KREAD(task_struct, task, stack) + USUAL_STACK_SIZE -
		       bpf_core_type_size(struct pt_regs);
#endif
	return bpf_task_pt_regs(bpf_get_current_task_btf());
}

INLINE void truncate_arguments(u32 abi, u64 *args)
{
	if (abi_word_size(abi) == 8)
		return;
	for (int i = 0; i < CALL_REGISTERS; i++)
		args[i] = (u32)args[i];
}

/* Reads the current task's syscall arguments. Returns false unless they belong to `number`. */
INLINE bool current_arguments(u64 task, u32 abi, s32 number, u64 *args)
{
	if (!saved_arguments(current_registers(task), abi, number, args))
		return false;
	truncate_arguments(abi, args);
	return true;
}

#endif
