/* Socket addresses. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKADDR_H
#define AUGTRACE_BEAUTIFIERS_SOCKADDR_H

#include "types.h"

extern const struct names address_families;

/* An address of any family, in the room of a sockaddr_storage. */
extern const struct type sockaddr_type;

/* The same, for bind(): the only call in which an address can hold an fd. */
extern const struct type bound_sockaddr_type;

void decode_sockaddr(struct decoder *decoder, const struct type *type, const struct place *place);

#define SOCKADDR(length) LIMITED(&sockaddr_type, .of = length)

#endif
