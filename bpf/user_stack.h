/* Adds to a call's record what is needed to unwind the thread's user stack. */
#ifndef AUGTRACE_BPF_USER_STACK_H
#define AUGTRACE_BPF_USER_STACK_H

#include "capture.h"
#include "stack_chunks.h"
#include "task.h"

#ifdef WITHOUT_BTF

/* Nothing leads to the registers, so user space refuses --call-graph. */
INLINE void user_stack_take(UNUSED void *ctx, UNUSED struct lane *lane,
			    UNUSED struct thread *thread, UNUSED u64 time)
{
}

#else

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct thread_struct {
	unsigned long fsbase;
	struct {
		unsigned long tp_value;
	} uw;
};

struct task_struct___with_thread {
	struct thread_struct thread;
};

#pragma clang attribute pop

#ifdef __TARGET_ARCH_x86
#define CS_32_BIT 0x23
#define is_compat(saved) ((u16)(saved)[X86_SAVED_CS] == CS_32_BIT)
#define stack_pointer(saved) (saved)[X86_SAVED_SP]
#define SAVED_FP X86_SAVED_FP
#define thread_pointer(task) KREAD(task_struct___with_thread, task, thread.fsbase)
#else
#define STATE_32_BIT 0x10
#define is_compat(saved) ((saved)[ARM64_SAVED_STATE] & STATE_32_BIT)
#define stack_pointer(saved) (is_compat(saved) ? (saved)[ARM_SAVED_SP] : (saved)[ARM64_SAVED_SP])
#define SAVED_FP ARM64_SAVED_FP
#define thread_pointer(task) KREAD(task_struct___with_thread, task, thread.uw.tp_value)
#endif

INLINE void stack_ends_by(struct user_registers *registers, u64 address)
{
	if (address > registers->bottom && address < registers->top)
		registers->top = address;
}

INLINE void user_registers_read(struct user_registers *registers, u64 task)
{
	bpf_probe_read_kernel(registers->saved, sizeof(registers->saved),
			      (void *)task_registers(task_at(task)));
	registers->time = bpf_ktime_get_ns();
	registers->abi = is_compat(registers->saved) ? ABI_COMPAT : ABI_NATIVE;
	registers->bottom = stack_pointer(registers->saved);
	registers->top = registers->bottom + STACK_COPY_MAX;
	/* Above the first thread's stack are the arguments, and above another's its descriptor. */
	stack_ends_by(registers, KREAD(mm_struct, KREAD(task_struct, task, mm), start_stack));
	stack_ends_by(registers, thread_pointer(task));
}

/* Keeps the registers, and sets the machine to copy the stack. */
GLOBAL int user_stack_begin(u32 lane_index, u64 task)
{
	struct lane *lane = array_at(&lanes, lane_index);
	struct user_registers *registers;
	struct chunk *chunk;

	if (!lane)
		return 0;
	chunk = lane_end(lane);
	registers = (void *)(chunk + 1);
	chunk_label(chunk, CHUNK_USER_REGISTERS, PHASE_STACK, 0, sizeof(*registers));
	user_registers_read(registers, task);
	stack_ends_by(registers, registers->bottom + settings.stack_copy);
	host_keep((void *)lane, sizeof(*registers));

	lane->machine.reg[REGISTER_BOTTOM] = registers->bottom;
	lane->machine.reg[REGISTER_TOP] = registers->top;
	lane->machine.reg[REGISTER_FRAME_POINTER] = registers->saved[SAVED_FP];
	lane->machine.pc =
		registers->abi == ABI_NATIVE ? settings.stack_plans[0] : settings.stack_plans[1];
	lane->machine.progress = 0;
	lane->machine.phase = PHASE_STACK;
	lane->then_step = 0;
	return 0;
}

/* After the call's own plan has run. `time` is as for capture_run(). */
INLINE void user_stack_take(void *ctx, struct lane *lane, struct thread *thread, u64 time)
{
	/* A page of the stack that is missing is no reason to read the inputs again. */
	bool input_faulted = lane->machine.faulted;

	if (lane->end > LANE_FULL) {
		fragment_seal(lane->batch.lane, thread->call.slot, time);
		lane_flush(ctx, lane);
		lane->end = lane->batch.size + sizeof(struct record_call);
	}
	user_stack_begin(lane->batch.lane, thread->task);
	capture_run(ctx, lane, thread, time);
	lane->machine.faulted = input_faulted;
}

GLOBAL int stack_page_keep(u32 lane_index, u64 address, u64 end)
{
	struct lane *lane = array_at(&lanes, lane_index);
	u64 size = AT_MOST(end - address, SMALLEST_PAGE);
	struct chunk *chunk;

	if (!lane || address >= end)
		return 0;
	chunk = lane_end(lane);
	if (bpf_probe_read_user(chunk + 1, size, (void *)address))
		return 0;
	chunk_label(chunk, CHUNK_MEMORY, PHASE_STACK, address, size);
	host_keep((void *)lane, size);
	return 0;
}

/* For a record that has no fragments, in a program that is spared the machine's verification. */
INLINE void user_stack_take_at_once(struct lane *lane, bool with_memory)
{
	struct chunk *chunk = lane_end(lane);
	struct user_registers *registers = (void *)(chunk + 1);
	u64 address, top;

	chunk_label(chunk, CHUNK_USER_REGISTERS, PHASE_STACK, 0, sizeof(*registers));
	user_registers_read(registers, current_task());
	stack_ends_by(registers, registers->bottom + STACK_COPY_ONCE);
	host_keep((void *)lane, sizeof(*registers));
	address = registers->bottom;
	top = registers->top;
#pragma nounroll
	for (int i = 0; with_memory && i <= STACK_COPY_ONCE / SMALLEST_PAGE; i++) {
		u64 end = (address | (SMALLEST_PAGE - 1)) + 1;

		stack_page_keep(lane->batch.lane, address, end < top ? end : top);
		address = end;
	}
}

#endif

#endif
