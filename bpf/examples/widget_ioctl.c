/* An application's own ioctl struct, and what its pointers lead to. */
#include <augtrace/augmenter.h>

#include "widget.h"

AUGMENT_ENTER(ioctl, int fd, unsigned int cmd, const struct widget_setup *arg)
{
	const struct widget_setup *setup;

	if (cmd != WIDGET_SETUP)
		return AUGMENT_KEEP;
	setup = AUGMENT_STRUCT(arg, arg);
	if (setup) {
		AUGMENT_FOLLOW_STRING(setup->name);
		AUGMENT_FOLLOW_STRUCT(setup->colour);
	}
	return AUGMENT_KEEP;
}
