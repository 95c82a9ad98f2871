/* Tells which of an augmenter's types a 32-bit program may lay out in another way. */
#ifndef AUGTRACE_AUGMENT_WORD_SIZE_H
#define AUGTRACE_AUGMENT_WORD_SIZE_H

#include "describe/btf.h"

/* Where it cannot be sure, it says that they differ. */
bool differs_in_32_bits(const struct btf *btf, u32 id);

#endif
