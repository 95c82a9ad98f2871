/* What other calls share with those that manage memory. */
#ifndef AUGTRACE_BEAUTIFIERS_MEMORY_H
#define AUGTRACE_BEAUTIFIERS_MEMORY_H

#include "types.h"

/* The field of a flags word that chooses a size of huge page. */
extern const struct names huge_page_sizes;

/* An iovec whose bytes the call does not touch, or which lie in another process. */
extern const struct type address_range;

#define RANGES(count) ARRAY(&address_range, .of = count)

#endif
