/* Steps from a frame's registers to its caller's, through a copy of the stack. */
#ifndef AUGTRACE_UNWIND_WALK_H
#define AUGTRACE_UNWIND_WALK_H

#include <elfutils/libdw.h>

#include "stack_chunks.h"

/* Those that an unwinding rule can need, by their DWARF numbers. */
#define WALK_REGISTERS 32
/* The pages of the copy, and the frames of a chain of pointers. */
#define WALK_PIECES_MAX 256

struct walk {
	enum abi abi;
	u64 pc;
	/* The pc is that of an instruction yet to run, rather than the one after a call. */
	bool is_interrupted;
	u64 registers[WALK_REGISTERS];
	u32 known;
	/* Where the stack begins, or 0 if that is not known. */
	u64 base;
	/* Each is a CHUNK_MEMORY. */
	const struct chunk *pieces[WALK_PIECES_MAX];
	size_t piece_count;
	/* The step that is being tried needed memory that is in none of them. */
	bool lacks_memory;
};

/* Only STEP_TAKEN changes the frame. */
enum step_result { STEP_TAKEN, STEP_NO_CALLER, STEP_NOT_COPIED, STEP_FAILED };

/* Leaves the pieces as they are. */
void walk_start(struct walk *walk, const struct user_registers *registers);

enum step_result walk_by_rules(struct walk *walk, Dwarf_Frame *rules);
enum step_result walk_by_pointer(struct walk *walk);

/* For the two places in a vDSO whose rules may be missing. */
enum step_result walk_out_of_i386_vsyscall(struct walk *walk);
enum step_result walk_out_of_arm64_signal(struct walk *walk);

/* The stubs that Python compiles for its perf map have no rules, and some no frame pointer. */
enum step_result walk_out_of_python_stub(struct walk *walk);

/* Whether the frame has nothing above it. The dynamic linker's first one has no rule to say so. */
bool walk_is_at_base(const struct walk *walk);

bool walk_register(const struct walk *walk, u64 number, u64 *value);
/* Reads a word of the program's size. */
bool walk_read(struct walk *walk, u64 address, u64 *value);

#endif
