#include "ioctl/families.h"

/* clang-format off */
#define FAMILIES(each) \
	each(btrfs_devices) \
	each(btrfs_subvolumes) \
	each(btrfs_trees) \
	each(console) \
	each(counter) \
	each(device_mapper) \
	each(disk) \
	each(epoll) \
	each(evdev) \
	each(gpio) \
	each(infrared) \
	each(inotify) \
	each(interface) \
	each(kvm) \
	each(mtd) \
	each(nbd) \
	each(ptp) \
	each(rtc) \
	each(scsi) \
	each(tee) \
	each(ubi) \
	each(udmabuf) \
	each(userfaultfd) \
	each(v4l2_buffers) \
	each(v4l2_controls) \
	each(v4l2_devices) \
	each(v4l2_formats) \
	each(verity) \
	each(watchdog)
/* clang-format on */

#define DECLARE(name) extern const struct ioctl_family name##_family;
#define ADDRESS_OF(name) &name##_family,

FAMILIES(DECLARE)

const struct ioctl_family *const ioctl_families[] = { FAMILIES(ADDRESS_OF) NULL };

_Static_assert(ARRAY_SIZE(ioctl_families) <= IOCTL_FAMILIES_MAX, "raise IOCTL_FAMILIES_MAX");
