/* The formats that sum a whole trace up for another tool. */
#ifndef AUGTRACE_PROFILES_PROFILES_H
#define AUGTRACE_PROFILES_PROFILES_H

#include "output/output.h"

extern const struct output_type folded_output, seccomp_output;

#endif
