#include "ioctl/families.h"

/* clang-format off */
#define FAMILIES(each) \
	each(userfaultfd)
/* clang-format on */

#define DECLARE(name) extern const struct ioctl_family name##_family;
#define ADDRESS_OF(name) &name##_family,

FAMILIES(DECLARE)

const struct ioctl_family *const ioctl_families[] = { FAMILIES(ADDRESS_OF) NULL };

_Static_assert(ARRAY_SIZE(ioctl_families) <= IOCTL_FAMILIES_MAX, "raise IOCTL_FAMILIES_MAX");
