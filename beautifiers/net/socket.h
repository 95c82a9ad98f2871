/* What the calls on sockets have in common. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKET_H
#define AUGTRACE_BEAUTIFIERS_SOCKET_H

#include "decoder.h"

extern const struct names socket_types, ip_protocols;

/* An errno of either sign, or 0. */
void show_socket_error(struct decoder *decoder, const struct type *type, u64 number);
#define SOCKET_ERROR INTEGER(4, show_socket_error, .traits = TRAIT_SIGNED)

#endif
