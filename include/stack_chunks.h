/* The chunks of a user stack: raw as they are captured, and as frames once they are unwound. */
#ifndef AUGTRACE_STACK_CHUNKS_H
#define AUGTRACE_STACK_CHUNKS_H

#include "abi.h"
#include "record.h"

/* The most that is copied from the stack pointer up. */
#define STACK_COPY_MAX (64 * 1024)
/* With frame pointers it is only enough to get out of a C library that has none. */
#define STACK_COPY_SHORT 1024
/* A signal's stack, and a running thread's, must fit one sample of a ring. */
#define STACK_COPY_ONCE (40 * 1024)

/* Words of the kernel's struct pt_regs. */
enum { X86_SAVED_FP = 4, X86_SAVED_PC = 16, X86_SAVED_CS, X86_SAVED_SP = 19 };
enum {
	ARM_SAVED_SP = 13,
	ARM64_SAVED_FP = 29,
	ARM64_SAVED_SP = 31,
	ARM64_SAVED_PC,
	ARM64_SAVED_STATE,
};

#define SAVED_WORDS (ABI_NATIVE == ABI_X86_64 ? X86_SAVED_SP + 1 : ARM64_SAVED_STATE + 1)

/*
 * A CHUNK_USER_REGISTERS, of PHASE_STACK. It and the CHUNK_MEMORY of that phase never get past the
 * unwinder.
 */
struct user_registers {
	/* An execve's record comes after the address space of its stack is gone. */
	u64 time;
	/* The program's, which on x86-64 need not be the call's. */
	u64 abi;
	/* The part of the stack that is worth copying. */
	u64 bottom, top;
	u64 saved[SAVED_WORDS];
};

/* Where a stack's plan finds its inputs. */
enum { REGISTER_BOTTOM, REGISTER_TOP, REGISTER_FRAME_POINTER };

enum stack_end {
	STACK_COMPLETE,
	/* There are more frames than --max-stack. */
	STACK_CUT_AT_DEPTH,
	/* The next frame lies beyond what was copied. */
	STACK_CUT_AT_COPY,
	/* Nothing tells where the next frame is. */
	STACK_CUT_AT_UNWIND,
};

/* A CHUNK_USER_FRAMES, of PHASE_STACK and key 0. Frames follow, the innermost first. */
struct user_stack {
	u32 end;
	u32 reserved;
};

enum frame_flag {
	/* Found through the frame pointer, so frames of code without one may be missing before it.
	 */
	FRAME_BY_POINTER = 1 << 0,
	/* Its function was inlined into that of the next frame, which has the same address. */
	FRAME_INLINED = 1 << 1,
};

/* Followed by its three names, without NULs, and padding. A name that is not known is empty. */
struct user_frame {
	u64 address;
	/* From the start of the symbol, and of the object's file. */
	u64 offset, object_offset;
	u32 line;
	u32 flags;
	u16 symbol_size, object_size, file_size;
	u16 reserved;
};

#endif
