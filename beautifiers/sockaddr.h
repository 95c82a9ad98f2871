/* Socket addresses. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKADDR_H
#define AUGTRACE_BEAUTIFIERS_SOCKADDR_H

#include "types.h"

extern const struct names address_families;

/* An address of any family, in the room of a sockaddr_storage. */
extern const struct type sockaddr_type;

#define SOCKADDR(length) LIMITED(&sockaddr_type, .of = length)

#endif
