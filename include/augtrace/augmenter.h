/* The interface between augtrace and an augmenter. */
#ifndef AUGTRACE_AUGMENTER_H
#define AUGTRACE_AUGMENTER_H

#define AUGTRACE_VERSION 1

typedef __UINT8_TYPE__ augtrace_u8;
typedef __UINT16_TYPE__ augtrace_u16;
typedef __UINT32_TYPE__ augtrace_u32;
typedef __UINT64_TYPE__ augtrace_u64;
typedef __INT32_TYPE__ augtrace_s32;
typedef __INT64_TYPE__ augtrace_s64;

/* A piece may begin up to AUGTRACE_DATA_FULL bytes into the data. */
#define AUGTRACE_DATA_FULL (16 * 1024)
#define AUGTRACE_PIECE_MAX (8 * 1024)
#define AUGTRACE_DATA_SIZE (AUGTRACE_DATA_FULL + AUGTRACE_PIECE_MAX + 64)

struct augtrace_call {
	augtrace_u64 args[6];
	/* 0 at entry. */
	augtrace_s64 ret;
	augtrace_u32 pid, tid;
	augtrace_s32 number;
	/* Of the calling program: 4 or 8. */
	augtrace_u32 word_size;
	augtrace_u32 string_limit;

	/* The rest belongs to this header. The index in augtrace_links of the running program. */
	augtrace_u32 link;
	/* Masks of augmenters: those whose reads faulted, and those to run again at exit. */
	augtrace_u16 faulted, retried;
	augtrace_u32 dropped;
	augtrace_u32 used;
	augtrace_u32 reserved;
	augtrace_u8 data[AUGTRACE_DATA_SIZE];
};

/* One for each CPU. The two hooks can interrupt each other where the kernel preempts them. */
struct augtrace_calls {
	/* The kernel's id of the thread whose entry programs are running again at exit, or 0. */
	augtrace_u32 retrying;
	augtrace_u32 reserved;
	struct augtrace_call at_entry, at_exit;
};

#endif
