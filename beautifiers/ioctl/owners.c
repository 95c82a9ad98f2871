/* What the ioctls of a header are meant for, where another header has some of the same numbers. */
#include <linux/magic.h>
#include <string.h>

#include "ioctl/uapi.h"
#include "names.h"

#define FUNCTIONFS_MAGIC 0xa647361
#define GADGETFS_MAGIC 0xaee71ee7
#define DMA_BUF_FS_MAGIC 0x444d4142

/* The texts are arrays, since pointers would cost every start a relocation each. */
struct ioctl_owner {
	/* A part of the header's name or of the command's. */
	char part[20];
	/* One of the rest is set. The first two are a range of character devices' major numbers. */
	u16 major, last_major;
	u32 file_system;
	/* How the file's name begins. It stands in for a major number that is given out at run
	 * time.
	 */
	char name[28];
};

/* clang-format off */
static const struct ioctl_owner owners[] = {
	{ "asm/ioctls", .major = 2, .last_major = 5 },
	{ "asm/ioctls", .major = 128, .last_major = 143 },
	{ "asm/ioctls", .major = 229 },
	{ "asm/ioctls", .name = "/dev/tty" },
	{ "asm/ioctls", .name = "/dev/rfcomm" },
	{ "asm/mce", .name = "/dev/mcelog" },
	{ "_accel", .major = 261 },
	{ "_drm", .major = 226 },
	{ "linux/agpgart", .name = "/dev/agpgart" },
	{ "linux/android", .name = "/dev/binder" },
	{ "linux/android", .file_system = BINDERFS_SUPER_MAGIC },
	{ "linux/apm_bios", .name = "/dev/apm_bios" },
	{ "linux/atalk", .name = "DDP:" },
	{ "linux/ax25", .name = "AX25:" },
	{ "linux/dma-buf", .file_system = DMA_BUF_FS_MAGIC },
	{ "linux/ext4", .file_system = EXT4_SUPER_MAGIC },
	{ "linux/hiddev", .name = "/dev/usb/hiddev" },
	{ "linux/hidraw", .name = "/dev/hidraw" },
	{ "linux/i2o-dev", .name = "/dev/i2o" },
	{ "linux/ipmi", .name = "/dev/ipmi" },
	{ "linux/kcm", .name = "KCM:" },
	{ "linux/lirc", .name = "/dev/lirc" },
	{ "linux/mctp", .name = "MCTP:" },
	{ "linux/mei", .name = "/dev/mei" },
	{ "linux/mroute6", .name = "RAWv6:" },
	{ "linux/pcitest", .name = "/dev/pci-endpoint-test" },
	{ "linux/phantom", .name = "/dev/phantom" },
	{ "linux/phonet", .name = "PHONET:" },
	{ "linux/random", .major = 1 },
	{ "linux/rds", .name = "RDS:" },
	{ "linux/rtc", .name = "/dev/rtc" },
	{ "linux/soundcard", .major = 14 },
	{ "linux/tipc", .name = "TIPC:" },
	{ "linux/uinput", .name = "/dev/uinput" },
	{ "linux/usbdevice_fs", .major = 189 },
	{ "linux/v4l2-subdev", .name = "/dev/v4l-subdev" },
	{ "linux/vboxguest", .name = "/dev/vbox" },
	{ "linux/videodev2", .name = "/dev/video" },
	{ "linux/vt", .major = 4, .last_major = 5 },
	{ "linux/x25", .name = "X25:" },
	{ "misc/fastrpc", .name = "/dev/fastrpc" },
	{ "misc/xilinx_sdfec", .name = "/dev/xsdfec" },
	{ "mtd/mtd-abi", .major = 90 },
	{ "sound/", .major = 116 },
	{ "usb/functionfs", .file_system = FUNCTIONFS_MAGIC },
	{ "usb/gadgetfs", .file_system = GADGETFS_MAGIC },
	{ "usb/raw_gadget", .name = "/dev/raw-gadget" },
	{ "xen/gntalloc", .name = "/dev/xen/gntalloc" },
	{ "xen/gntdev", .name = "/dev/xen/gntdev" },
	{ "KVM_ARM_SET_DEVICE", .name = "anon_inode:kvm-vm" },
	{ "KVM_GET_ONE_REG", .name = "anon_inode:kvm-vcpu" },
	{ "SIOCUNIXFILE", .name = "UNIX-" },
	{ "SIOCGETVIFCNT", .name = "RAW:" },
	{ "VFIO_DEVICE_", .name = "anon_inode:[vfio-device]" },
	{ "VFIO_DEVICE_", .name = "/dev/vfio/devices/" },
	{ "VFIO_IOMMU_", .name = "/dev/vfio/vfio" },
	{ "VFIO_MIG_", .name = "anon_inode:[" },
};
/* clang-format on */

static bool is_open_on(const struct open_file *file, const struct ioctl_owner *owner)
{
	size_t length = strlen(owner->name);

	if (owner->major)
		return file->device == DEVICE_CHARACTER && file->major >= owner->major &&
		       file->major <= (u32)(owner->last_major ?: owner->major);
	if (owner->file_system)
		return file->file_system == owner->file_system;
	return (file->kind != FILE_PATH || file->device == DEVICE_CHARACTER) &&
	       file->name.size >= length && !memcmp(file->name.data, owner->name, length);
}

bool command_suits(const struct uapi_command *command, const struct open_file *file)
{
	/* Only POWER has these. */
	if (!file || strstr(command->name, "_SPAPR_"))
		return false;
	for (const struct ioctl_owner *owner = owners; owner < owners + ARRAY_SIZE(owners); owner++)
		if (is_open_on(file, owner) &&
		    (strstr(command->header, owner->part) || strstr(command->name, owner->part)))
			return true;
	return false;
}
