/* The tables of ioctl commands. Each continues with the next, so the most used come first. */
#ifndef AUGTRACE_BEAUTIFIERS_IOCTL_H
#define AUGTRACE_BEAUTIFIERS_IOCTL_H

#include "types.h"

extern const struct names terminal_ioctls, file_ioctls, network_ioctls, block_ioctls,
	special_fd_ioctls;

/* The commands whose result is more than a number. */
extern const struct names ioctl_results;

#endif
