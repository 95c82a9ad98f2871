/* The user stack of a thread that is blocked, taken from outside. */
#ifndef AUGTRACE_STACKS_BLOCKED_STACK_H
#define AUGTRACE_STACKS_BLOCKED_STACK_H

#include <sys/types.h>

#include "stream/assembly.h"

/*
 * Adds the chunks that unwinder_enrich() turns into frames. `sp` and `pc` are the last two numbers
 * in /proc/TID/syscall.
 */
void blocked_stack_add(struct assembly *assembly, pid_t tid, u64 sp, u64 pc);

#endif
