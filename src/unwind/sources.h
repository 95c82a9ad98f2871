/* Files, lines and inlined functions, from an object's debug info. */
#ifndef AUGTRACE_UNWIND_SOURCES_H
#define AUGTRACE_UNWIND_SOURCES_H

#include "unwind/image.h"

struct sources;

/* NULL if `elf` is, or has no debug info. `shared` is what dwz has moved out of it, or NULL. */
struct sources *sources_read(Elf *elf, Elf *shared);
/* Takes NULL too. */
void sources_free(struct sources *sources);

/* NULL if there is no .debug_frame. */
Dwarf_CFI *sources_debug_frame(struct sources *sources);

/* Fills in up to POSITIONS_MAX, as struct code_site has them but for the symbol. Returns at
 * least 1. */
size_t sources_find(struct sources *sources, u64 address, struct position *positions);

#endif
