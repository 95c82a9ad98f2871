#include "unwind/walk.h"

#include <string.h>

#include "unwind/expression.h"

enum { I386_CX = 1, I386_DX };

/* arm64 signs return addresses in the bits that no user address has. */
#define ARM64_ADDRESS_MASK ((1ULL << 48) - 1)
/* In a struct rt_sigframe: past the siginfo, into the ucontext, and past the fault address. */
#define ARM64_SIGNAL_REGISTERS (128 + 176 + 8)

static const struct convention {
	/* DWARF numbers. */
	u8 sp, fp, count;
	/* Where the kernel saves each register; NULL if they are in order. */
	const u8 *saved_at;
	u8 saved_pc;
} conventions[ABI_COUNT] = {
	[ABI_X86_64] = { 7, 6, 17,
			 (const u8[]){ 10, 12, 11, 5, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0, 16 },
			 X86_SAVED_PC },
	[ABI_I386] = { 4, 5, 9, (const u8[]){ 10, 11, 12, 5, 19, 4, 13, 14, 16 }, X86_SAVED_PC },
	[ABI_ARM64] = { ARM64_SAVED_SP, ARM64_SAVED_FP, 32, NULL, ARM64_SAVED_PC },
	[ABI_ARM] = { ARM_SAVED_SP, 11, 15, NULL, ARM64_SAVED_PC },
};

static void set_register(struct walk *walk, u32 number, u64 value)
{
	walk->registers[number] = abi_word_size(walk->abi) == 8 ? value : (u32)value;
	walk->known |= 1u << number;
}

void walk_start(struct walk *walk, const struct user_registers *registers)
{
	const struct convention *convention = &conventions[registers->abi];
	u64 size = registers->top - registers->bottom;

	walk->abi = registers->abi;
	walk->pc = registers->saved[convention->saved_pc];
	walk->base = size == STACK_COPY_MAX || size == STACK_COPY_SHORT || size == STACK_COPY_ONCE ?
			     0 :
			     registers->top;
	walk->known = 0;
	for (u32 i = 0; i < convention->count; i++)
		set_register(walk, i,
			     registers->saved[convention->saved_at ? convention->saved_at[i] : i]);
}

bool walk_register(const struct walk *walk, u64 number, u64 *value)
{
	if (number >= WALK_REGISTERS || !(walk->known >> number & 1))
		return false;
	*value = walk->registers[number];
	return true;
}

bool walk_is_at_base(const struct walk *walk)
{
	u64 sp;

	return walk->base && walk_register(walk, conventions[walk->abi].sp, &sp) &&
	       sp == walk->base;
}

bool walk_read(struct walk *walk, u64 address, u64 *value)
{
	size_t word = abi_word_size(walk->abi);

	if (word < sizeof(address))
		address = (u32)address;
	for (size_t i = 0; i < walk->piece_count; i++) {
		const struct chunk *piece = walk->pieces[i];
		u64 offset = address - piece->key;

		if (offset < piece->size && piece->size - offset >= word) {
			*value = 0;
			memcpy(value, (const u8 *)(piece + 1) + offset, word);
			return true;
		}
	}
	walk->lacks_memory = true;
	return false;
}

static enum step_result failure(const struct walk *walk)
{
	return walk->lacks_memory ? STEP_NOT_COPIED : STEP_FAILED;
}

static enum step_result return_to(struct walk *walk, u64 address, bool is_interrupted)
{
	if (walk->abi == ABI_ARM64)
		address &= ARM64_ADDRESS_MASK;
	else if (walk->abi == ABI_ARM)
		address &= ~1ULL;
	if (!address && !is_interrupted)
		return STEP_NO_CALLER;
	walk->pc = address;
	walk->is_interrupted = is_interrupted;
	return STEP_TAKEN;
}

enum recovery { RECOVERED, UNCHANGED, UNDEFINED, LOST };

static enum recovery recover(struct walk *walk, Dwarf_Frame *rules, int number, u64 frame_address,
			     u64 *value)
{
	Dwarf_Op room[3], *operations;
	size_t count;

	if (dwarf_frame_register(rules, number, room, &operations, &count))
		return LOST;
	if (!count)
		return operations ? UNDEFINED : UNCHANGED;
	return expression_locate(walk, operations, count, frame_address, value) ? RECOVERED : LOST;
}

/*
 * One that is undefined keeps its value, like one without a rule: no caller relies on a register
 * that a call may change, and libdw takes rbx for one of those.
 */
static void recover_all(struct walk *walk, Dwarf_Frame *rules, u64 frame_address)
{
	const struct convention *convention = &conventions[walk->abi];
	enum recovery results[WALK_REGISTERS];
	u64 values[WALK_REGISTERS];

	for (int i = 0; i < convention->count; i++)
		results[i] = recover(walk, rules, i, frame_address, &values[i]);
	set_register(walk, convention->sp, frame_address);
	for (int i = 0; i < convention->count; i++)
		if (results[i] == RECOVERED)
			set_register(walk, i, values[i]);
		else if (results[i] == LOST)
			walk->known &= ~(1u << i);
}

enum step_result walk_by_rules(struct walk *walk, Dwarf_Frame *rules)
{
	u64 frame_address = 0, caller = 0, sp = 0;
	bool is_signal, has_address;
	int link = dwarf_frame_info(rules, NULL, NULL, &is_signal);
	enum recovery recovery;
	Dwarf_Op *operations;
	size_t count;

	walk->lacks_memory = false;
	has_address = !dwarf_frame_cfa(rules, &operations, &count) &&
		      expression_evaluate(walk, operations, count, 0, &frame_address);
	if (!has_address && walk->lacks_memory)
		return STEP_NOT_COPIED;
	recovery = recover(walk, rules, link, frame_address, &caller);
	if (recovery == UNDEFINED)
		return STEP_NO_CALLER;
	if (!has_address)
		return STEP_FAILED;
	if (recovery == LOST || (recovery == UNCHANGED && !walk_register(walk, link, &caller)))
		return failure(walk);
	if (caller == walk->pc && walk_register(walk, conventions[walk->abi].sp, &sp) &&
	    sp == frame_address)
		return STEP_FAILED;
	recover_all(walk, rules, frame_address);
	return return_to(walk, caller, is_signal);
}

/* 32-bit ARM has no one layout for it. */
enum step_result walk_by_pointer(struct walk *walk)
{
	const struct convention *convention = &conventions[walk->abi];
	u64 word = abi_word_size(walk->abi), frame, sp = 0, next, caller;

	walk->lacks_memory = false;
	if (walk->abi == ABI_ARM || !walk_register(walk, convention->fp, &frame))
		return STEP_FAILED;
	if (!frame)
		return STEP_NO_CALLER;
	walk_register(walk, convention->sp, &sp);
	if (frame % word || frame < sp || !walk_read(walk, frame, &next) ||
	    !walk_read(walk, frame + word, &caller))
		return failure(walk);
	if (next == frame)
		return STEP_FAILED;
	walk->known = 0;
	set_register(walk, convention->fp, next);
	/* On arm64 the pair may lie anywhere in its frame. */
	if (walk->abi != ABI_ARM64)
		set_register(walk, convention->sp, frame + 2 * word);
	return return_to(walk, caller, false);
}

/* __kernel_vsyscall has pushed ecx, edx and ebp. Finding the first two there shows that it is it.
 */
enum step_result walk_out_of_i386_vsyscall(struct walk *walk)
{
	const struct convention *convention = &conventions[ABI_I386];
	u64 sp = walk->registers[convention->sp], words[4];

	walk->lacks_memory = false;
	for (size_t i = 0; i < 4; i++)
		if (!walk_read(walk, sp + i * sizeof(u32), &words[i]))
			return STEP_NOT_COPIED;
	if (words[1] != walk->registers[I386_DX] || words[2] != walk->registers[I386_CX])
		return STEP_FAILED;
	set_register(walk, convention->fp, words[0]);
	set_register(walk, convention->sp, sp + 4 * sizeof(u32));
	return return_to(walk, words[3], false);
}

/* It has moved the stack pointer by one word: to push the frame pointer, or only for alignment. */
enum step_result walk_out_of_python_stub(struct walk *walk)
{
	const struct convention *convention = &conventions[walk->abi];
	u64 sp, frame = 0, caller;

	walk->lacks_memory = false;
	walk_register(walk, convention->fp, &frame);
	if (walk->abi != ABI_X86_64 || walk->is_interrupted ||
	    !walk_register(walk, convention->sp, &sp) ||
	    (frame == sp && !walk_read(walk, sp, &frame)) ||
	    !walk_read(walk, sp + sizeof(u64), &caller))
		return failure(walk);
	set_register(walk, convention->fp, frame);
	set_register(walk, convention->sp, sp + 2 * sizeof(u64));
	return return_to(walk, caller, false);
}

enum step_result walk_out_of_arm64_signal(struct walk *walk)
{
	u64 sp, saved[ARM64_SAVED_PC + 1];

	if (!walk_register(walk, ARM64_SAVED_SP, &sp))
		return STEP_FAILED;
	for (size_t i = 0; i <= ARM64_SAVED_PC; i++)
		if (!walk_read(walk, sp + ARM64_SIGNAL_REGISTERS + i * sizeof(u64), &saved[i]))
			return STEP_NOT_COPIED;
	for (u32 i = 0; i < WALK_REGISTERS; i++)
		set_register(walk, i, saved[i]);
	return return_to(walk, saved[ARM64_SAVED_PC], true);
}
