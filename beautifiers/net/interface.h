/* The index of a network interface, and its name if the call's records have that. */
#ifndef AUGTRACE_BEAUTIFIERS_INTERFACE_H
#define AUGTRACE_BEAUTIFIERS_INTERFACE_H

#include "types.h"

/* Those that fit in the 16 bits of an ioctl. */
extern const struct names interface_flags;

#define INTERFACE_INDEX UINT
#define SIGNED_INTERFACE_INDEX INT

#endif
