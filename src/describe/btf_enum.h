/* Names a number by an enum in BTF. */
#ifndef AUGTRACE_DESCRIBE_BTF_ENUM_H
#define AUGTRACE_DESCRIBE_BTF_ENUM_H

#include "describe/btf.h"

static inline u64 low_bits(u64 number, u32 bits)
{
	return bits < 64 ? number & ((1ULL << bits) - 1) : number;
}

/* Emits a name, the names of flags, or hex. `number` has `bits` bits. */
void decode_btf_enum(struct decoder *decoder, const struct btf *btf, u32 id, u64 number, u32 bits);

#endif
