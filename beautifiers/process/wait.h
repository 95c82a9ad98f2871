/* How a process ended or stopped. */
#ifndef AUGTRACE_BEAUTIFIERS_WAIT_H
#define AUGTRACE_BEAUTIFIERS_WAIT_H

#include "types.h"

extern const struct type wait_status_type;

#endif
