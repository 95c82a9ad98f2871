/* What calls that open or create files have in common. */
#ifndef AUGTRACE_BEAUTIFIERS_OPEN_H
#define AUGTRACE_BEAUTIFIERS_OPEN_H

#include "types.h"

/* With the access mode, and without it as for pipe2() and dup3(). */
extern const struct names open_flags, file_status_flags;

/* The kernel's umode_t. */
#define MODE OCTAL(2)

#endif
