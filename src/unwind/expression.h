/* The DWARF expressions of unwinding rules. libdw's own evaluator is private to libdwfl. */
#ifndef AUGTRACE_UNWIND_EXPRESSION_H
#define AUGTRACE_UNWIND_EXPRESSION_H

#include "unwind/walk.h"

/* Each returns false for an operation that is unknown, or an input that is. */
bool expression_evaluate(struct walk *walk, const Dwarf_Op *operations, size_t count,
			 u64 frame_address, u64 *value);
/* Gives what is at the place that the expression describes. */
bool expression_locate(struct walk *walk, const Dwarf_Op *operations, size_t count,
		       u64 frame_address, u64 *value);

#endif
