/* The hooks on what the kernel checks during a call, for --why and --report needs. */
#ifndef AUGTRACE_WHY_CHECKS_H
#define AUGTRACE_WHY_CHECKS_H

#include "loader/source.h"

extern const struct event_source checks_source;

/* Takes that source's state, which may be NULL. */
bool checks_see_capabilities(const void *state);

#endif
