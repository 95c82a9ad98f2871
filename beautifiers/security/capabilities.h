/* The privileges of root, one by one. */
#ifndef AUGTRACE_BEAUTIFIERS_CAPABILITIES_H
#define AUGTRACE_BEAUTIFIERS_CAPABILITIES_H

#include "names.h"

/* By number, not by bit. */
extern const struct names capability_names;

#endif
