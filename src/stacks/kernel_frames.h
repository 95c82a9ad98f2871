/* Kernel stacks by name, without the frames that are the same in every one. */
#ifndef AUGTRACE_STACKS_KERNEL_FRAMES_H
#define AUGTRACE_STACKS_KERNEL_FRAMES_H

#include "stream/assembly.h"
#include "why_chunks.h"

/* As many as /proc/TID/stack gives. */
#define NAMED_FRAMES_MAX 64

/* From the innermost. Either name may be empty. */
struct frames {
	struct frame {
		const char *symbol, *module;
		u32 offset;
	} list[NAMED_FRAMES_MAX];
	size_t count;
	bool is_cut;
};

/* The frames point into the text of /proc/TID/stack, which this changes. */
void frames_parse(struct frames *frames, char *text);

/*
 * For a waker that ran in an interrupt: drops the frames of the task that happened to be
 * interrupted. Returns the name of x86's vector, if it was one.
 */
const char *frames_leave_interrupt(struct frames *frames, bool is_known_interrupt);

/* Adds a CHUNK_KERNEL_NAME, if any frame is left after those of tracing and the scheduler. */
void frames_add(const struct frames *frames, enum kernel_stack_key key, struct assembly *assembly);

#endif
