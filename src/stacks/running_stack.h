#ifndef AUGTRACE_STACKS_RUNNING_STACK_H
#define AUGTRACE_STACKS_RUNNING_STACK_H

#include <sys/types.h>

#include "stream/assembly.h"

/*
 * Adds the chunks of a user stack for a thread that runs, from one sample of a timer. It waits up
 * to `patience` ns for the thread to be on a CPU, and adds nothing if it is not.
 */
void running_stack_add(struct assembly *assembly, pid_t tid, u64 patience);

#endif
