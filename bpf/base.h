/* What libbpf's headers expect of <linux/types.h> and <linux/bpf.h>, which BPF code here avoids. */
#ifndef AUGTRACE_BPF_BASE_H
#define AUGTRACE_BPF_BASE_H

#include "integers.h"

typedef u8 __u8;
typedef u16 __u16, __be16;
typedef u32 __u32, __be32, __wsum;
typedef u64 __u64;
typedef s16 __s16;
typedef s32 __s32;
typedef s64 __s64;

enum bpf_map_type {
	BPF_MAP_TYPE_HASH = 1,
	BPF_MAP_TYPE_ARRAY = 2,
	BPF_MAP_TYPE_PROG_ARRAY = 3,
	BPF_MAP_TYPE_PERF_EVENT_ARRAY = 4,
	BPF_MAP_TYPE_CGROUP_ARRAY = 8,
	BPF_MAP_TYPE_LRU_HASH = 9,
	BPF_MAP_TYPE_STACK = 23,
	BPF_MAP_TYPE_RINGBUF = 27,
};

#define ENOSYS 38
#define SIGKILL 9
#define SIGSYS 31

#define BPF_ANY 0
#define BPF_F_NO_PREALLOC 1
#define BPF_F_MMAPABLE (1U << 10)
#define BPF_F_CURRENT_CPU 0xffffffffULL

#include <bpf/bpf_helpers.h>

#define INLINE static inline __attribute__((always_inline))

/*
 * The verifier checks a global function once, however often it is called, which keeps loops cheap
 * to load. Linux 5.10 lets one take and return only numbers, so they look their state up again.
 */
#define GLOBAL __attribute__((noinline))

/* What a classic tracepoint program returns: 0 would hide the event from other perf users. */
#define KEEP_EVENT 1

/* libbpf has these from 1.6 on. */
#ifndef likely
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#endif

#define READ_ONCE(place) (*(volatile typeof(place) *)&(place))
#define WRITE_ONCE(place, value) (*(volatile typeof(place) *)&(place) = (value))

/* An argument of a raw_tp program, in code that can also run as a classic one. */
INLINE u64 raw_argument(const void *ctx, u32 index)
{
	u64 argument = READ_ONCE(((const u64 *)ctx)[index]);

	/* Or clang merges it with the other kind's load, by a pointer that the verifier refuses. */
	barrier_var(argument);
	return argument;
}

#endif
