/* Arguments that a call ignores, and that strace's text has all the same. */
#ifndef AUGTRACE_BEAUTIFIERS_UNUSED_H
#define AUGTRACE_BEAUTIFIERS_UNUSED_H

#include "types.h"

#define IGNORED_ADDRESS ONLY_IN_STRACE(ADDRESS)

#endif
