/* The chunks of --why and --snapshot. docs/why.md says what their parts mean. */
#ifndef AUGTRACE_WHY_CHUNKS_H
#define AUGTRACE_WHY_CHUNKS_H

#include "record.h"

/* What a thread can be seen to do. The rest of a call's duration is unknown. */
enum activity { ACTIVITY_RUNNING, ACTIVITY_RUNQUEUE, ACTIVITY_SLEEP, ACTIVITY_IO_WAIT, ACTIVITIES };

enum waker_kind {
	WAKER_UNKNOWN,
	WAKER_TASK,
	WAKER_IRQ,
	/* One of x86's interrupts that have no irq number: from the local timer, or another CPU. */
	WAKER_VECTOR,
	WAKER_SOFTIRQ,
	WAKER_TIMER,
};

#define WAKER_NAME_SIZE 48

struct waker {
	/* When the interrupt's handler began; 0 for a task, or if it is not known. */
	u64 interrupted;
	/* A timer's function, until kernel_names_enrich() puts its name in `name`. */
	u64 function;
	/* Of a task; 0 if it is outside the tracer's pid namespace. */
	u32 pid, tid;
	u8 kind;
	/* Set for an irq, and for a softirq that one irq raised. `name` is then the irq's. */
	u8 has_irq;
	u16 softirq;
	u32 irq;
	/* It need not end in a NUL, and is empty if it is not known. */
	char name[WAKER_NAME_SIZE];
};

/* NULL if it is none of them. */
static inline const char *waker_kind_name(u32 kind)
{
	static const char *const names[] = { [WAKER_TASK] = "task",
					     [WAKER_IRQ] = "irq",
					     [WAKER_VECTOR] = "interrupt",
					     [WAKER_SOFTIRQ] = "softirq",
					     [WAKER_TIMER] = "timer" };

	return kind < sizeof(names) / sizeof(*names) ? names[kind] : NULL;
}

/* It is empty if the number is not known. */
static inline const char *softirq_name(u32 number)
{
	static const char *const names[] = { "HI",	 "TIMER",   "NET_TX", "NET_RX",	 "BLOCK",
					     "IRQ_POLL", "TASKLET", "SCHED",  "HRTIMER", "RCU" };

	return number < sizeof(names) / sizeof(*names) ? names[number] : "";
}

struct why_sleep {
	/* `woken` is 0 if the wake-up was not seen. `resumed` is when it was on a CPU again. */
	u64 began, woken, resumed;
	/* ACTIVITY_SLEEP or ACTIVITY_IO_WAIT. */
	u32 activity;
	u32 reserved;
	struct waker waker;
};

struct why_totals {
	u64 spent[ACTIVITIES];
	u32 sleeps, preemptions;
};

/* CHUNK_WHY, at PHASE_EXIT with the key 0. */
struct why_chunk {
	struct why_totals totals;
	/* Its `began` is 0 if there is none. */
	struct why_sleep longest;
};

/*
 * The keys of two kinds of chunk at PHASE_EXIT, which list frames from the innermost. A
 * CHUNK_KERNEL_STACK has a u64 address for each, and kernel_names_enrich() replaces it by a
 * CHUNK_KERNEL_NAME, which has a struct kernel_frame for each.
 */
enum kernel_stack_key { STACK_OF_SLEEP, STACK_OF_WAKER };

#define KERNEL_FRAMES_MAX 40

/* Followed by the two names, without NULs or padding. The symbol is empty if it is not known. */
struct kernel_frame {
	u32 offset;
	u8 symbol_size, module_size;
	/* The frames outside this one are missing. */
	u8 is_cut;
	u8 reserved;
};

/* The `number` of a RECORD_THREAD. */
enum thread_condition {
	CONDITION_UNKNOWN,
	CONDITION_RUNNING,
	/* Outside a call: in a page fault, say. */
	CONDITION_BLOCKED,
	CONDITION_STOPPED,
	CONDITION_TRACED,
	CONDITION_ZOMBIE,
	CONDITIONS
};

#endif
