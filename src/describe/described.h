/* Rows for the syscalls that our tables lack, made from the running kernel's own description. */
#ifndef AUGTRACE_DESCRIBE_DESCRIBED_H
#define AUGTRACE_DESCRIBE_DESCRIBED_H

#include "row.h"
#include "value.h"

/*
 * A description is BTF. This enum gives the calls' names and numbers, and a function of each name
 * its arguments.
 */
#define DESCRIBED_NUMBERS "syscall_numbers"

struct described;

/* From the bytes of a RECORD_SYSCALLS, which may be anything. NULL if they make no sense. */
struct described *described_parse(struct view bytes);
void described_free(struct described *described);

/* NULL if there is none, or if `described` is NULL. They are of the recording kernel's own ABI. */
const struct row *described_row(const struct described *described, s32 number);

#endif
