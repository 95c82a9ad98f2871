/* Unsigned LEB128, as in a recording and in protobuf. */
#ifndef AUGTRACE_BASE_VARINT_H
#define AUGTRACE_BASE_VARINT_H

#include "integers.h"

#define VARINT_MAX 10

static inline u8 *put_varint(u8 *at, u64 number)
{
	for (; number >= 0x80; number >>= 7)
		*at++ = (u8)number | 0x80;
	*at++ = (u8)number;
	return at;
}

#endif
