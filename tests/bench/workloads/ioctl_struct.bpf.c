#include <augtrace/augmenter.h>

#include "ioctl_struct.h"

AUGMENT_ENTER(ioctl, int fd, unsigned int cmd, const struct gauge *arg)
{
	if (cmd == GAUGE_SET)
		AUGMENT_STRUCT(arg, arg);
	return AUGMENT_KEEP;
}
