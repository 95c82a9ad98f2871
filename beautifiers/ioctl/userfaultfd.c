/* The ioctls of userfaultfd. */
#include "ioctl/families.h"

/* Constants from: linux/userfaultfd.h */
#include "constants/userfaultfd.h"

static const struct type range =
	KERNEL_STRUCT("uffdio_range", { "start", HEX(8) }, { "len", HEX(8) });

const struct ioctl_family userfaultfd_family = {
	.letters = "\xaa",
	.planned = NAMES(NAME_WITH(, UFFDIO_WAKE, IN(&range)),
			 NAME_WITH(, UFFDIO_UNREGISTER, IN(&range))),
};
