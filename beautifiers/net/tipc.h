/* What TIPC's options share with its addresses. */
#ifndef AUGTRACE_BEAUTIFIERS_TIPC_H
#define AUGTRACE_BEAUTIFIERS_TIPC_H

#include "types.h"

extern const struct names tipc_scopes;

#endif
