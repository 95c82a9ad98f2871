/* The running kernel's function names. libtraceevent's own look-up does not give the module. */
#ifndef AUGTRACE_DESCRIBE_KALLSYMS_H
#define AUGTRACE_DESCRIBE_KALLSYMS_H

#include "integers.h"

struct kernel_symbol {
	u64 address;
	/* `module` is empty for the kernel itself. */
	const char *name, *module;
};

struct kallsyms {
	char *text;
	struct kernel_symbol *symbols;
	/* 0 if the kernel hides its addresses. */
	size_t count;
};

/* Takes over the text of /proc/kallsyms, which may be NULL. */
void kallsyms_parse(struct kallsyms *table, char *text);
void kallsyms_clear(struct kallsyms *table);

/* The function that an address is in, or NULL. */
const struct kernel_symbol *kallsyms_find(const struct kallsyms *table, u64 address);

#endif
