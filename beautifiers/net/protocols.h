/* The protocols that a socket of each family can have. */
#ifndef AUGTRACE_BEAUTIFIERS_NET_PROTOCOLS_H
#define AUGTRACE_BEAUTIFIERS_NET_PROTOCOLS_H

#include "types.h"

/* The types of socket()'s last argument. */
extern const struct names protocols_by_family;

#endif
