/* The status of a file system. */
#include "files/stat.h"
#include "row.h"

/* Constants from: linux/magic.h libc:sys/statvfs.h */
#include "constants/statfs.h"

#define MAGIC(name) NAME_SPELLED(#name "_MAGIC", #name, K_##name##_MAGIC)
#define SUPER_MAGIC(name) UNLISTED(name, K_##name##_SUPER_MAGIC)
/* For a file system that keeps its number to itself, or is not part of Linux. */
#define UNLISTED(name, number) NAME_SPELLED(#name "_SUPER_MAGIC", #name, number)
#define SPELLED(constant, text) NAME_SPELLED(#constant, text, K_##constant)
#define STATFS_IS_VALID 0x20

/* ext2 and ext3 have the number of ext4. */
const struct names file_system_magics = {
	.unknown = "",
	NAME_ENTRIES(
		SUPER_MAGIC(ADFS), SUPER_MAGIC(AFFS), SUPER_MAGIC(AFS), SUPER_MAGIC(AUTOFS),
		SUPER_MAGIC(CEPH), SUPER_MAGIC(CODA), MAGIC(CONFIGFS), MAGIC(CRAMFS),
		MAGIC(DEBUGFS), MAGIC(SECURITYFS), MAGIC(SELINUX), MAGIC(SMACK), MAGIC(RAMFS),
		MAGIC(TMPFS), MAGIC(HUGETLBFS), MAGIC(SQUASHFS), SUPER_MAGIC(ECRYPTFS),
		SUPER_MAGIC(EFS), SPELLED(EROFS_SUPER_MAGIC_V1, "EROFS"), SUPER_MAGIC(XENFS),
		SPELLED(EXT2_SUPER_MAGIC, "EXT4"), SUPER_MAGIC(BTRFS), SUPER_MAGIC(NILFS),
		SUPER_MAGIC(F2FS), SUPER_MAGIC(HPFS), SUPER_MAGIC(ISOFS), SUPER_MAGIC(JFFS2),
		SUPER_MAGIC(XFS), MAGIC(PSTOREFS), MAGIC(EFIVARFS), SUPER_MAGIC(HOSTFS),
		SUPER_MAGIC(OVERLAYFS), SUPER_MAGIC(FUSE), SUPER_MAGIC(BCACHEFS),
		SUPER_MAGIC(MINIX), SPELLED(MINIX_SUPER_MAGIC2, "MINIX_30"), SUPER_MAGIC(MINIX2),
		SPELLED(MINIX2_SUPER_MAGIC2, "MINIX2_30"), SUPER_MAGIC(MINIX3), SUPER_MAGIC(MSDOS),
		SUPER_MAGIC(EXFAT), SUPER_MAGIC(NCP), SUPER_MAGIC(NFS), SUPER_MAGIC(OCFS2),
		SUPER_MAGIC(OPENPROM), SUPER_MAGIC(QNX4), SUPER_MAGIC(QNX6), MAGIC(AFS_FS),
		SUPER_MAGIC(REISERFS), SUPER_MAGIC(SMB), SUPER_MAGIC(CIFS), SUPER_MAGIC(SMB2),
		SUPER_MAGIC(CGROUP), SUPER_MAGIC(CGROUP2), SUPER_MAGIC(RDTGROUP), MAGIC(TRACEFS),
		MAGIC(V9FS), MAGIC(BDEVFS), MAGIC(DAXFS), MAGIC(BINFMTFS), SUPER_MAGIC(DEVPTS),
		SUPER_MAGIC(BINDERFS), SUPER_MAGIC(FUTEXFS), MAGIC(PIPEFS), SUPER_MAGIC(PROC),
		MAGIC(SOCKFS), MAGIC(SYSFS), SUPER_MAGIC(USBDEVICE), MAGIC(MTD_INODE_FS),
		MAGIC(ANON_INODE_FS), MAGIC(NSFS), MAGIC(BPF_FS), MAGIC(AAFS), MAGIC(ZONEFS),
		SUPER_MAGIC(UDF), MAGIC(DMA_BUF), MAGIC(DEVMEM), MAGIC(SECRETMEM), MAGIC(PID_FS),
		MAGIC(GUEST_MEMFD), MAGIC(NULL_FS), MAGIC(FAIL_FS),
		SPELLED(CRAMFS_MAGIC_WEND, "CRAMFS_SWAPPED"), UNLISTED(ZFS, 0x2fc12fc1),
		UNLISTED(FUSE_CTL, 0x65735543), UNLISTED(HFS, 0x4244), UNLISTED(HFSPLUS, 0x482b),
		UNLISTED(JFS, 0x3153464a), UNLISTED(UBIFS, 0x24051905), UNLISTED(GPFS, 0x47504653),
		UNLISTED(AUFS, 0x61756673), NAME_SPELLED("LL_SUPER_MAGIC", "LUSTRE", 0x0bd00bd0),
		NAME_SPELLED("NTFS_SB_MAGIC", "NTFS", 0x5346544e),
		NAME_SPELLED("GFS2_MAGIC", "GFS2", 0x01161970),
		NAME_SPELLED("ROMFS_MAGIC", "ROMFS", 0x7275),
		NAME_SPELLED("UFS_MAGIC", "UFS", 0x11954))
};

static const struct names statfs_flags = {
	.order = "VALID *",
	NAME_ENTRIES(NAME(ST_, RDONLY), NAME(ST_, NOSUID), NAME(ST_, NODEV), NAME(ST_, NOEXEC),
		     NAME(ST_, SYNCHRONOUS),
		     NAME_PREFIXED("ST_", "VALID", 0, NULL, STATFS_IS_VALID), NAME(ST_, MANDLOCK),
		     NAME(ST_, NOATIME), NAME(ST_, NODIRATIME), NAME(ST_, RELATIME),
		     NAME(ST_, NOSYMFOLLOW))
};

#define STATFS_FLAGS FLAGS_OF_WIDTH(WORD, statfs_flags)

#define STATFS_FIELDS(count) \
	FIELDS({ "f_type", ENUM_OF_WIDTH(WORD, file_system_magics) }, { "f_bsize", ULONG }, \
	       { "f_blocks", count }, { "f_bfree", count }, { "f_bavail", count }, \
	       { "f_files", count }, { "f_ffree", count }, \
	       { "f_fsid", WRITTEN_AS("{val=$}", ARRAY(HEX(4), .max = 2)) }, \
	       { "f_namelen", ULONG }, { "f_frsize", ULONG }, \
	       { "f_flags", \
		 IN_STRACE(STATFS_FLAGS, VALID_IF("f_flags", STATFS_IS_VALID, STATFS_FLAGS)) }, \
	       { NULL, HIDDEN(ARRAY(ULONG, .max = 4)) })

static const struct type statfs = { .kind = TYPE_STRUCT,
				    .tag = "statfs",
				    .fields = STATFS_FIELDS(ULONG) };
static const struct type statfs64 = { .kind = TYPE_STRUCT,
				      .traits = TRAIT_PACKED,
				      .tag = "compat_statfs64",
				      .fields = STATFS_FIELDS(U64) };

static const struct type ustat =
	KERNEL_STRUCT("ustat", { "f_tfree", INT }, { "f_tinode", ULONG },
		      { "f_fname", CHARS(.max = 6) }, { "f_fpack", CHARS(.max = 6) });

SYSCALL(statfs, INT, CLASS_STATFS, { "pathname", PATH }, { "buf", OUT(&statfs) });
SYSCALL(fstatfs, INT, CLASS_FSTATFS, { "fd", FD }, { "buf", OUT(&statfs) });
SYSCALL(statfs64, INT, CLASS_STATFS, { "pathname", PATH }, { "sz", SIZE },
	{ "buf", OUT(&statfs64) });
SYSCALL(fstatfs64, INT, CLASS_FSTATFS, { "fd", FD }, { "sz", SIZE }, { "buf", OUT(&statfs64) });
SYSCALL_AS("dev, ubuf:p", ustat, INT, 0, { "dev", DEVICE(4) }, { "ubuf", OUT(&ustat) });
