/* What the registrations with an io_uring share with its set-up. */
#ifndef AUGTRACE_BEAUTIFIERS_IO_URING_H
#define AUGTRACE_BEAUTIFIERS_IO_URING_H

#include "types.h"

extern const struct names ring_setup_flags, ring_features, ring_enter_flags;
extern const struct names ring_operations, ring_request_flags;
extern const struct type ring_parameters;

#endif
