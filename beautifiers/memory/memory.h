/* What other calls share with those that manage memory. */
#ifndef AUGTRACE_BEAUTIFIERS_MEMORY_H
#define AUGTRACE_BEAUTIFIERS_MEMORY_H

#include "types.h"

/* The field of a flags word that chooses a size of huge page. */
extern const struct names huge_page_sizes;

/* An iovec whose bytes the call does not touch, or which lie in another process. */
extern const struct type address_range;

#define RANGES(count) ARRAY(&address_range, .of = count)

/* For strace's text: the size of a huge page in these flags, if any, shifted by the named constant.
 */
void emit_huge_page_size(struct decoder *decoder, u64 flags, const struct names *shift);
#define HUGE_SHIFT_BITS 26
#define HUGE_SIZE_FIELD (0x3fULL << HUGE_SHIFT_BITS)
#define HUGE_SHIFT(name) NAMES(NAME_AS(name, HUGE_SHIFT_BITS))

#endif
