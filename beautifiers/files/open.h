/* What calls that open or create files have in common. */
#ifndef AUGTRACE_BEAUTIFIERS_OPEN_H
#define AUGTRACE_BEAUTIFIERS_OPEN_H

#include "effect_rules.h"
#include "types.h"

/* With the access mode, and without it as for pipe2() and dup3(). */
extern const struct names open_flags, file_status_flags;
/* The AT_ flags that mean the same to every call. */
extern const struct names at_flags;
extern const struct names at_flags_in_strace;

/* For most calls strace has one set of AT_ flags, whichever of them the call takes. */
#define AT_FLAGS(table) IN_STRACE(FLAGS(table), FLAGS(at_flags_in_strace))

extern const struct effect_rule open_effects[];

void show_root_or_fd(struct decoder *decoder, const struct type *type, u64 number);

/* A DIRECTORY_FD, or a number that stands for the root of one of the kernel's own file systems. */
#define ROOT_OR_FD INTEGER(4, show_root_or_fd, .traits = TRAIT_SIGNED | TRAIT_FD, .noun = "fd")

/* The kernel's umode_t. */
#define MODE OCTAL(2)

#endif
