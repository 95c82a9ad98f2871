/* The addresses of hosts and interfaces. */
#ifndef AUGTRACE_BEAUTIFIERS_NETWORK_ADDRESS_H
#define AUGTRACE_BEAUTIFIERS_NETWORK_ADDRESS_H

#include "decoder.h"

extern const struct type in_addr_type, in6_addr_type;

#define HARDWARE_ADDRESS_MAX 32

/* As in 02:42:ac:11:00:02. */
void emit_hardware_address(struct decoder *decoder, struct view address);

#endif
