/* The user stack of a thread that is blocked, taken from outside. */
#ifndef AUGTRACE_STACKS_BLOCKED_STACK_H
#define AUGTRACE_STACKS_BLOCKED_STACK_H

#include <sys/types.h>

#include "loader/object.h"
#include "stream/assembly.h"

/*
 * Adds the chunks that unwinder_enrich() turns into frames. `task` is the thread's task_struct.
 * They mean something only if the caller then finds that the thread has not moved.
 */
void blocked_stack_add(struct assembly *assembly, const struct object *object, u64 task, pid_t tid);

#endif
