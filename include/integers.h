/* The kernel's integer names, for BPF code (which has no libc headers) and user space alike. */
#ifndef AUGTRACE_INTEGERS_H
#define AUGTRACE_INTEGERS_H

#include <stdbool.h>
#include <stddef.h>

typedef __UINT8_TYPE__ u8;
typedef __UINT16_TYPE__ u16;
typedef __UINT32_TYPE__ u32;
typedef __UINT64_TYPE__ u64;
typedef __INT16_TYPE__ s16;
typedef __INT32_TYPE__ s32;
typedef __INT64_TYPE__ s64;

/* 2^64 divided by it. To multiply by this spreads a key over the upper bits. */
#define GOLDEN_RATIO 0x9e3779b97f4a7c15ULL

#define HOT_INLINE static inline __attribute__((always_inline))
#define UNUSED __attribute__((unused))

/*
 * The lesser of a number and a constant. In BPF it is assembly, since the verifier learns a bound
 * only for the very register that was compared, and the compiler may go on to use a copy.
 */
#ifdef __bpf__
#define AT_MOST(number, limit) \
	({ \
		u64 bounded = (number); \
		__asm__ volatile("if %0 <= %1 goto +1; %0 = %1" : "+r"(bounded) : "i"(limit)); \
		bounded; \
	})
#else
#define AT_MOST(number, limit) ((u64)(number) < (limit) ? (u64)(number) : (u64)(limit))
#endif

#endif
