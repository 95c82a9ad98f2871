/* The chunks of a user stack: raw as they are captured, and as frames once they are unwound. */
#ifndef AUGTRACE_STACK_CHUNKS_H
#define AUGTRACE_STACK_CHUNKS_H

#include "record.h"

/* The stack is copied in pieces that lie within a page, so that a missing page spoils no other. */
#define STACK_PIECE 4096
/* Whole pieces, after the one that the stack pointer is in. */
#define STACK_PIECES 16

/* The key of a CHUNK_USER_REGISTERS, which is of PHASE_STACK and holds u64 words. */
enum registers_form {
	/* The start of the kernel's struct pt_regs. */
	REGISTERS_SAVED,
	/* The stack pointer, then the program counter. */
	REGISTERS_SP_AND_PC,
};

/* Words of struct pt_regs. */
enum { X86_SAVED_FP = 4, X86_SAVED_PC = 16, X86_SAVED_CS, X86_SAVED_SP = 19, X86_SAVED_WORDS };
enum {
	ARM_SAVED_SP = 13,
	ARM64_SAVED_FP = 29,
	ARM64_SAVED_SP = 31,
	ARM64_SAVED_PC,
	ARM64_SAVED_WORDS
};

/* The code segment tells a 32-bit program from a 64-bit one that makes a 32-bit call. */
#define X86_CS_32_BIT 0x23

/* Where a stack's plan finds its inputs. */
enum { REGISTER_STACK_POINTER, REGISTER_FRAME_POINTER };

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
