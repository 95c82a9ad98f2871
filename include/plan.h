/* Capture plans: what to copy for each syscall, as programs for the machine in interpreter.h. */
#ifndef AUGTRACE_PLAN_H
#define AUGTRACE_PLAN_H

#include "abi.h"
#include "convention.h"
#include "record.h"

/* Registers 0 to 5 hold the call's arguments. No plan writes them or the result. */
#define REGISTER_RET 6
/* Takes results that nothing needs. */
#define REGISTER_SPARE 7
#define REGISTER_FIRST_FREE 8
#define REGISTERS 32
#define NO_REGISTER 0xff

/* Below, a and b are the values of those registers. The reads do nothing if a is NULL. */
enum op {
	OP_END,
	/* Keep x bytes at a + y, but no more than b, nor than `to` if that is not register 0. */
	OP_COPY,
	/* The same, but up to RECORDS_SIZE_MAX bytes if the call has CALL_RECORDS. */
	OP_COPY_DATA,
	/* Keep the string at a, up to x bytes with its NUL. */
	OP_STRING,
	/* to = the x bytes at a + y, or 0. */
	OP_LOAD,
	/* Keep what the fd a is. to = its family if it is a socket, else 0. */
	OP_FD,
	/*
	 * Keep what the enum own_file x is. A working directory is kept once, and only if b, if
	 * any, is AT_FDCWD, and the path at a + y, if any, may be relative.
	 */
	OP_OWN_FILE,
	/* Keep b as the length of the vector at a, unless the last OP_LOAD faulted. */
	OP_COUNT,
	/* Keep the set of signals that the thread blocks. */
	OP_SIGNAL_MASK,
	/* Keep the id in the trace of the pid a, if the thread is in another pid namespace. */
	OP_PID,
	/*
	 * Keep the name of the interface a, or of up to INTERFACES_MAX if there is no a. They are
	 * those of the socket b, or else of the thread. It overwrites REGISTER_SPARE.
	 */
	OP_INTERFACE,
	/* to = the word size of the stopped thread whose id is a, or 0. */
	OP_WORD_SIZE,
	/* to = (a >> x) & y */
	OP_BITS,
	/* to = a * x + y */
	OP_LINEAR,
	/* to = a - b */
	OP_SUBTRACT,
	/* to = min(a, b), or min(a, y) if there is no b. */
	OP_MIN,
	/* Go to step x: always, if a == y, if a < y. */
	OP_JUMP,
	OP_JUMP_IF_EQUAL,
	OP_JUMP_IF_BELOW,
	/* The call is not selected after all. */
	OP_DROP,
	/* Added to one that keeps something: the plan ends after this step. */
	OP_LAST = 0x80,
};

struct step {
	u8 op, to, a, b;
	u32 x;
	u64 y;
};

enum plan_flag {
	PLAN_SELECTED = 1 << 0,
	/* Returns 0 in a child that never entered it. */
	PLAN_FORKS = 1 << 1,
	PLAN_EXECS = 1 << 2,
	/* Returns into the interrupted code, with that code's registers. */
	PLAN_SIGRETURNS = 1 << 3,
	/* Once it has succeeded, its fds or its working directory are not what they were. */
	PLAN_REPLACES_FDS = 1 << 4,
	/* Ends the thread, with its first argument as the status. */
	PLAN_EXITS = 1 << 5,
	/* The hooks drop it if it fails the filters on its duration and result. */
	PLAN_FILTERED = 1 << 6,
	PLAN_TALLIED = 1 << 7,
	/* Being tallied is all that it is selected for. */
	PLAN_SILENT = 1 << 8,
	/* Its short passes leave OP_PID out, so they serve only the tracer's pid namespace. */
	PLAN_NAMES_PIDS = 1 << 9,
	/* It may be refused because another task holds a lock. */
	PLAN_LOCKS = 1 << 10,
	/* The stack that made such a call is gone by its exit. */
	PLAN_LEAVES_STACK = PLAN_EXECS | PLAN_EXITS | PLAN_SIGRETURNS,
};

/*
 * The steps of most passes name at most one fd and then copy at most one piece of memory, straight
 * from the call's registers. The hooks do that without starting the machine.
 */
struct short_pass {
	/* Whether the rest may stand in for the steps. */
	bool applies;
	/* Registers, or NO_REGISTER. */
	u8 fd, address, bounds[2];
	bool is_string;
	/* The string is a path from `fd`, if any, or from the working directory. */
	bool is_path;
	/* It is an OP_COPY_DATA. */
	bool is_data;
	u16 most;
};

/* A BPF array keeps its elements a multiple of 8 bytes apart. */
struct __attribute__((aligned(8))) plan {
	/* First steps. Step 0 is OP_END, so 0 means that there is nothing to capture. */
	u32 enter, succeeded, failed;
	u16 flags;
	/*
	 * Where the call's chains begin in augtrace_links, or 0. The chain for a retry is that of
	 * the exit, with the entry's augmenters before it.
	 */
	u16 enter_link, exit_link, retry_link;
	struct convention convention;
	struct short_pass short_enter, short_succeeded, short_failed;
};

/* The chains for calls without augmenters. */
enum { LINK_SYS_ENTER = 1, LINK_SYS_EXIT, LINK_FIRST_FREE };

#define PLANS_PER_ABI 1024
#define PLANS (2 * PLANS_PER_ABI)
#define PLAN_FOR_UNKNOWN (PLANS_PER_ABI - 1)
#define ARM_PRIVATE_BASE 0x0f0000
#define ARM_PRIVATE_CALLS 15
#define PLAN_FOR_ARM_PRIVATE (PLAN_FOR_UNKNOWN - ARM_PRIVATE_CALLS)

static inline u32 plan_index(u32 abi, u32 number)
{
	u32 base = abi == ABI_NATIVE ? 0 : PLANS_PER_ABI;

	if (number < PLAN_FOR_ARM_PRIVATE)
		return base + number;
	if (number - ARM_PRIVATE_BASE < ARM_PRIVATE_CALLS)
		return base + PLAN_FOR_ARM_PRIVATE + (number - ARM_PRIVATE_BASE);
	return base + PLAN_FOR_UNKNOWN;
}

/* A number whose plan has this index. */
static inline s32 plan_number(u32 index)
{
	index %= PLANS_PER_ABI;
	return (s32)(index < PLAN_FOR_ARM_PRIVATE ?
			     index :
			     ARM_PRIVATE_BASE + index - PLAN_FOR_ARM_PRIVATE);
}

#define INTERFACES_MAX 256

/* The most that one step copies. A longer read repeats its step. */
#define CHUNK_MAX 8192

struct machine {
	u64 reg[REGISTERS];
	/* Of the last fault. */
	u64 bad_page;
	u32 pc;
	/* How far a step that repeats has come. */
	u32 progress;
	u8 phase;
	bool names_fds;
	bool faulted, load_faulted, in_pieces, dropped;
	bool has_directory, has_records;
};

#define ERRNO_MAX 4095

static inline bool is_error(s64 ret)
{
	return ret < 0 && ret >= -ERRNO_MAX;
}

/* Of a call that has returned: its errno, or 0. */
static inline u32 call_error(const struct record_call *call)
{
	return is_error(call->ret) && !(call->head.flags & CALL_NEGATIVE_VALUE) ? -call->ret : 0;
}

#endif
