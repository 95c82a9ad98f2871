/*
 * The ioctl commands that the first release had names for. JSON shows no others in the same way, so
 * a new one goes in a family (families.h). Each table continues with the next, the most used first.
 */
#ifndef AUGTRACE_BEAUTIFIERS_IOCTL_H
#define AUGTRACE_BEAUTIFIERS_IOCTL_H

#include "types.h"

extern const struct names terminal_ioctls, file_ioctls, network_ioctls, block_ioctls,
	special_fd_ioctls;

/* The commands whose result is more than a number. */
extern const struct names ioctl_results;

#endif
