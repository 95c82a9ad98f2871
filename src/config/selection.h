/* A choice of syscalls, tracepoints and augmenters. */
#ifndef AUGTRACE_CONFIG_SELECTION_H
#define AUGTRACE_CONFIG_SELECTION_H

#include <stdbool.h>
#include <stddef.h>

#include "base/word_list.h"
#include "catalog.h"

#define ON_THIS_MACHINE (1u << ABI_NATIVE | 1u << ABI_COMPAT)

/* All zeroes is the selection without any -e: every call. */
struct selection {
	/* Items that end in .c or .o, and SYSTEM:EVENT globs, as they were typed. */
	struct word_list augmenters, tracepoints, excluded_tracepoints;
	/* Globs of the operations of an io_uring, with their prefix. */
	struct word_list operations, excluded_operations;
	/* A report needs them all. */
	bool requires_operations;
	/* Names may be those of another architecture, as in a recording. Set it first. */
	bool any_abi;
	/* Something was asked for, so whatever was not is left out. */
	bool narrowed;
	/* Private. What the lists said of each call, by index, and then of unknown numbers; or
	 * NULL. */
	struct selection_mark *marks;
};

/* Selects one more call, as an augmenter does for those that it augments. Exclusions still win. */
void selection_include(struct selection *selection, const struct syscall *syscall);
void selection_exclude(struct selection *selection, const struct syscall *syscall);
/* Excludes the call on the ABIs of this machine that are not in the mask. */
void selection_limit(struct selection *selection, const struct syscall *syscall, unsigned int abis);

/* `syscall` is NULL for a number that the catalog does not know. */
bool selection_has(const struct selection *selection, const struct syscall *syscall);
bool selection_has_on(const struct selection *selection, const struct syscall *syscall,
		      enum abi abi);

/* `name` is SYSTEM:EVENT. Without any -e it has them all, which only a replay asks about. */
bool selection_has_tracepoint(const struct selection *selection, const char *name);

/* The name has its prefix, and is NULL for an opcode that is not known. */
bool selection_has_operation(const struct selection *selection, const char *name);

/* Has a call captured whether or not it is shown, as a report needs. */
void selection_require(struct selection *selection, const struct syscall *syscall);
bool selection_requires(const struct selection *selection, const struct syscall *syscall);

static inline bool selection_captures(const struct selection *selection,
				      const struct syscall *syscall)
{
	return selection_has(selection, syscall) || selection_requires(selection, syscall);
}

static inline bool selection_captures_on(const struct selection *selection,
					 const struct syscall *syscall, enum abi abi)
{
	return selection_has_on(selection, syscall, abi) || selection_requires(selection, syscall);
}

static inline bool selection_is_whole(const struct selection *selection)
{
	return !selection->narrowed && !selection->marks &&
	       !selection->excluded_tracepoints.count && !selection->excluded_operations.count;
}

/* Whether a `!` names the call. */
bool selection_excludes(const struct selection *selection, const struct syscall *syscall);

void selection_free(struct selection *selection);

#endif
