/* Follows what the traced processes have mapped, and queues that as records for the unwinder. */
#ifndef AUGTRACE_MAPPINGS_MAPPINGS_H
#define AUGTRACE_MAPPINGS_MAPPINGS_H

#include "loader/source.h"

extern const struct event_source mappings_source;

#endif
