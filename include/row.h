/* A syscall is one row: its result, its classes, its effects and its arguments. */
#ifndef AUGTRACE_ROW_H
#define AUGTRACE_ROW_H

#include "catalog.h"
#include "convention.h"
#include "effect_rules.h"
#include "types.h"

/* Where a call made through socketcall or ipc has one of its arguments. */
struct source {
	u8 reg;
	/* If set, the argument is this word, counted from 1, of the array that `reg` points to. */
	u8 word;
};

/* The call `name`, made when the first argument's bits in `mask` equal `selector`. */
struct subcall {
	const char *name;
	u32 selector, mask;
	struct source sources[SYSCALL_ARGS];
	/* Only for a call that differs from its direct form. */
	const struct row *row;
};

struct row {
	const char *name;
	unsigned int abis;
	/* A mask of enum syscall_class. */
	unsigned int classes;
	/* NULL, or ends with a rule that has no kind. */
	const struct effect_rule *effects;
	const struct type *result;
	struct convention convention;
	struct field args[SYSCALL_ARGS + 1];
	/* NULL if strace's text has the same arguments in the same order. */
	const struct idiom *idiom;
	/* A mask of enum plan_flag. */
	unsigned int hook_flags;
	/* Each argument has one register, whatever the ABI. */
	bool has_wide_registers;
	/* Ends with an entry that has no name. */
	const struct subcall *subcalls;
};

/* clang-format off */

#define ROW_PASTE(a, b) a##b
#define ROW_VARIABLE(prefix, line) ROW_PASTE(prefix, line)

/* The linker gathers the rows, so that a new one needs no entry in any list. */
#define ROW(call, ...) \
	static const struct row *const ROW_VARIABLE(row_##call##_, __LINE__) \
	__attribute__((used, section("syscall_rows"))) = \
		&(const struct row){ .name = #call, __VA_ARGS__ }

/* A row for some ABIs takes precedence over one for all. */
#define SYSCALL_ON(on, call, returns, nature, ...) \
	ROW(call, .abis = (on), .result = returns, .classes = nature, .args = { __VA_ARGS__ })
/* `nature` is 0, or a mask of classes that may end in DOES(). */
#define SYSCALL(call, returns, nature, ...) \
	ROW(call, .abis = ON_ALL, .result = returns, .classes = nature, .args = { __VA_ARGS__ })
/* The same, with the list of arguments that strace's text has. */
#define SYSCALL_AS(list, call, returns, nature, ...) \
	ROW(call, .abis = ON_ALL, .result = returns, .classes = nature, .args = { __VA_ARGS__ }, \
	    .idiom = IDIOM(.members = list))
#define NO_ARGUMENTS { NULL, NULL }

/* clang-format on */

/* Which register holds an argument: `high` too, if it takes a pair. */
struct argument_registers {
	u8 low, high;
};

/* Returns how many arguments the row has. */
int row_registers(const struct row *row, enum abi abi, struct argument_registers *registers);

/* NULL if the row is no multiplexer, or does not know this selector. */
const struct subcall *row_subcall(const struct row *row, u64 selector);

static inline const struct row *subcall_row(const struct subcall *subcall, enum abi abi)
{
	return subcall->row ? subcall->row : catalog_by_name(subcall->name)->rows[abi];
}

#endif
