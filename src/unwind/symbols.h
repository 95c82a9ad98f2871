/* An object's functions, by address. */
#ifndef AUGTRACE_UNWIND_SYMBOLS_H
#define AUGTRACE_UNWIND_SYMBOLS_H

#include <libelf.h>

#include "integers.h"

struct symbol {
	u64 start, size;
	/* In the Elf's own memory. It may end in "@VERSION". */
	const char *name;
	bool is_local;
};

struct symbols {
	struct symbol *list;
	size_t count;
};

/* `debug_elf` may be NULL. */
void symbols_read(struct symbols *symbols, Elf *elf, Elf *debug_elf);
void symbols_free(struct symbols *symbols);

/* NULL unless a symbol covers it: in a stripped object the nearest one is some other function. */
const struct symbol *symbols_find(const struct symbols *symbols, u64 address);

#endif
