/* Finds the syscall that a mistyped name was meant to be. */
#ifndef AUGTRACE_DESCRIBE_NEAREST_SYSCALL_H
#define AUGTRACE_DESCRIBE_NEAREST_SYSCALL_H

#include "config/selection.h"

static inline bool syscall_exists_here(const struct syscall *syscall)
{
	return syscall && (syscall->abis & ON_THIS_MACHINE);
}

/* The call of this machine that a wrong name may mean, or NULL. */
const char *syscall_nearest_name(const char *typed);

#endif
