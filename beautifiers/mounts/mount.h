/* What the calls that change mounts share with those that describe them. */
#ifndef AUGTRACE_BEAUTIFIERS_MOUNT_H
#define AUGTRACE_BEAUTIFIERS_MOUNT_H

#include "names.h"

/* The MS_ and the MOUNT_ATTR_ flags. */
extern const struct names mount_flags, mount_attributes;

#endif
