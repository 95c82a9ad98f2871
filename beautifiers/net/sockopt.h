/* Socket options, by level. */
#ifndef AUGTRACE_BEAUTIFIERS_SOCKOPT_H
#define AUGTRACE_BEAUTIFIERS_SOCKOPT_H

#include "types.h"

/* The type of each level is an integer that names its options; that of an option is its value's. */
extern const struct names socket_levels;

extern const struct names socket_options, ip_options, ipv6_options, tcp_options, udp_options;

#endif
