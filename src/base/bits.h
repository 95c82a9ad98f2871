/* Sets of small numbers, in arrays of bytes. */
#ifndef AUGTRACE_BASE_BITS_H
#define AUGTRACE_BASE_BITS_H

#include "integers.h"

static inline bool bit_is_set(const u8 *bits, size_t number)
{
	return bits[number / 8] >> number % 8 & 1;
}

static inline void bit_set(u8 *bits, size_t number)
{
	bits[number / 8] |= 1 << number % 8;
}

static inline void bit_flip(u8 *bits, size_t number)
{
	bits[number / 8] ^= 1 << number % 8;
}

#endif
