/* A traced thread leaves a CPU or comes to one. --why makes these only for a timeline. */
#ifndef AUGTRACE_SWITCH_RECORD_H
#define AUGTRACE_SWITCH_RECORD_H

#include "why_chunks.h"

enum switch_flag {
	SWITCH_ARRIVES = 1 << 0,
	/* The thread leaves to wait for a disk. */
	SWITCH_IO_WAIT = 1 << 1,
};

/* These are the kernel's own bits. */
enum leaving_state {
	LEAVES_RUNNABLE = 0,
	LEAVES_ASLEEP = 1 << 0,
	LEAVES_UNINTERRUPTIBLE = 1 << 1,
	LEAVES_STOPPED = 1 << 2,
	LEAVES_TRACED = 1 << 3,
	LEAVES_DEAD = 1 << 4,
};

/* An arrival that ends a sleep, or begins a thread, is followed by a struct wake_up. */
struct record_switch {
	struct record head;
	struct record_task task;
	u32 cpu;
	/* The kernel's: 120 for a nice value of 0. */
	s16 priority;
	u16 state;
};

struct wake_up {
	u64 time;
	/* It has a task's ids only if that is traced. */
	struct waker waker;
};

#endif
