/* Asks the running kernel about the syscalls that have no row. */
#ifndef AUGTRACE_CAPTURE_DESCRIBE_H
#define AUGTRACE_CAPTURE_DESCRIBE_H

#include "config/selection.h"
#include "value.h"

/* The bytes of a RECORD_SYSCALLS, to be freed. They are empty if no selected call needs them. */
struct view describe_unknown_syscalls(int events, const struct selection *selection);

#endif
