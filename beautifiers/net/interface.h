/* The index of a network interface, and its name if the call's records have that. */
#ifndef AUGTRACE_BEAUTIFIERS_INTERFACE_H
#define AUGTRACE_BEAUTIFIERS_INTERFACE_H

#include "decoder.h"
#include "planner.h"

/* Those that fit in the 16 bits of an ioctl. */
extern const struct names interface_flags;

extern const struct type interface_index, signed_interface_index;

#define INTERFACE_INDEX (&interface_index)
#define SIGNED_INTERFACE_INDEX (&signed_interface_index)

/* The `plan` of a type whose indexes only decoding finds, as in netlink messages. */
void plan_every_interface(struct planner *planner, const struct type *type,
			  struct location location);

#endif
