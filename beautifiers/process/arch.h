/* What only one architecture has. */
#ifndef AUGTRACE_BEAUTIFIERS_ARCH_H
#define AUGTRACE_BEAUTIFIERS_ARCH_H

#include "types.h"

/* An x86 segment, as struct user_desc gives it. */
extern const struct type segment_type;
/* Each with the type of the argument that it takes. */
extern const struct names arch_prctl_options;

#endif
