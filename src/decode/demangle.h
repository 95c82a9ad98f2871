/* The names of C++ and Rust functions as programmers write them. */
#ifndef AUGTRACE_DECODE_DEMANGLE_H
#define AUGTRACE_DECODE_DEMANGLE_H

#include "base/table.h"

/* All zeroes is an empty one. It remembers the names, since each takes microseconds. */
struct demangler {
	struct table names;
	size_t bytes;
};

/* It is empty if the symbol is not mangled, and valid until one of the calls below. */
struct view demangle(struct demangler *demangler, struct view symbol);

/* The first clears it only once it holds much. */
void demangler_trim(struct demangler *demangler);
void demangler_clear(struct demangler *demangler);

#endif
