/* The ioctls of btrfs's subvolumes, snapshots, quotas and files. */
#include "clocks/times.h"
#include "ioctl/btrfs.h"

/* Constants from: linux/btrfs.h */
#include "constants/btrfs_subvolumes.h"

static const struct names limit_flags =
	NAMES(NAME(BTRFS_QGROUP_LIMIT_, MAX_RFER), NAME(BTRFS_QGROUP_LIMIT_, MAX_EXCL),
	      NAME(BTRFS_QGROUP_LIMIT_, RSV_RFER), NAME(BTRFS_QGROUP_LIMIT_, RSV_EXCL),
	      NAME(BTRFS_QGROUP_LIMIT_, RFER_CMPR), NAME(BTRFS_QGROUP_LIMIT_, EXCL_CMPR));
static const struct names quota_commands =
	NAMES(NAME(BTRFS_QUOTA_CTL_, ENABLE), NAME(BTRFS_QUOTA_CTL_, DISABLE),
	      NAME(BTRFS_QUOTA_CTL_, RESCAN__NOTUSED), NAME(BTRFS_QUOTA_CTL_, ENABLE_SIMPLE_QUOTA));
static const struct names send_flags =
	NAMES(NAME(BTRFS_SEND_FLAG_, NO_FILE_DATA), NAME(BTRFS_SEND_FLAG_, OMIT_STREAM_HEADER),
	      NAME(BTRFS_SEND_FLAG_, OMIT_END_CMD), NAME(BTRFS_SEND_FLAG_, VERSION),
	      NAME(BTRFS_SEND_FLAG_, COMPRESSED));
static const struct names defragmenting_flags =
	NAMES(NAME(BTRFS_DEFRAG_RANGE_, COMPRESS), NAME(BTRFS_DEFRAG_RANGE_, START_IO),
	      NAME(BTRFS_DEFRAG_RANGE_, COMPRESS_LEVEL), NAME(BTRFS_DEFRAG_RANGE_, NOCOMPRESS));
static const struct names subvolume_flags =
	NAMES(NAME(BTRFS_SUBVOL_, CREATE_ASYNC), NAME(BTRFS_SUBVOL_, RDONLY),
	      NAME(BTRFS_SUBVOL_, QGROUP_INHERIT));
static const struct names removal_flags =
	NAMES(NAME(BTRFS_, DEVICE_SPEC_BY_ID), NAME(BTRFS_, SUBVOL_SPEC_BY_ID));
static const struct names inheritance_flags = NAMES(NAME(BTRFS_QGROUP_INHERIT_, SET_LIMITS));
/* The kernel does not export these. */
#define COMPRESSION(name, value) NAME_SPELLED("BTRFS_COMPRESS_" #name, #name, value)
static const struct names compressions = { NAME_ENTRIES(COMPRESSION(NONE, 0), COMPRESSION(ZLIB, 1),
							COMPRESSION(LZO, 2), COMPRESSION(ZSTD, 3)),
					   .unknown = "BTRFS_COMPRESS_???" };

void decode_uuid(struct decoder *decoder, UNUSED const struct type *type, const struct place *place)
{
	u64 high = __builtin_bswap64(view_number(place->bytes, 0, sizeof(u64)));
	u64 low = __builtin_bswap64(view_number(place->bytes, sizeof(u64), sizeof(u64)));

	emit_formatted_word(decoder, "%08x-%04x-%04x-%04x-%04x%08x", (u32)(high >> 32),
			    (u16)(high >> 16), (u16)high, (u16)(low >> 48), (u16)(low >> 32),
			    (u32)low);
}

/* Of its 64 bits the kernel takes the lower half. */
#define WIDE_FD(name) { name, FD }, PADDING(4)
#define SUBVOLUME_FLAGS FLAGS_OF_WIDTH(8, subvolume_flags)
#define SUBVOLUME_NAME_SIZE (K_BTRFS_SUBVOL_NAME_MAX + 1)

const struct type btrfs_volume = KERNEL_STRUCT("btrfs_ioctl_vol_args", WIDE_FD("fd"),
					       { "name", TERMINATED(K_BTRFS_PATH_NAME_MAX + 1) });

static const struct type limit = KERNEL_STRUCT(
	"btrfs_qgroup_limit", { "flags", FLAGS_OF_WIDTH(8, limit_flags) }, { "max_rfer", U64 },
	{ "max_excl", U64 }, { "rsv_rfer", U64 }, { "rsv_excl", U64 });
static const struct type inheritance =
	KERNEL_STRUCT_AS("btrfs_qgroup_inherit", "*, +qgroups, ~...",
			 { "flags", FLAGS_OF_WIDTH(8, inheritance_flags) }, { "num_qgroups", U64 },
			 { "num_ref_copies", U64 }, { "num_excl_copies", U64 }, { "lim", &limit },
			 { "qgroups", TRAILING(ARRAY(U64, .of = "num_qgroups")) });
static const struct type creation = KERNEL_STRUCT(
	"btrfs_ioctl_vol_args_v2", WIDE_FD("fd"), { "transid", ONLY_IN_STRACE(U64) },
	{ "flags", SUBVOLUME_FLAGS },
	{ NULL, IF_ANY("flags", K_BTRFS_SUBVOL_QGROUP_INHERIT,
		       STRUCT({ "size", U64 }, { "qgroup_inherit", IN(&inheritance) }),
		       HIDDEN(ARRAY(U64, .max = 4))) },
	{ "name", TERMINATED(SUBVOLUME_NAME_SIZE) });

#define REMOVAL(by_id, id) \
	OPAQUE_TO_STRACE(IN( \
		STRUCT(PADDING(16), { "flags", FLAGS_OF_WIDTH(8, removal_flags) }, PADDING(32), \
		       { NULL, IF_ANY("flags", by_id, STRUCT({ id, U64 }), \
				      STRUCT({ "name", CHARS(.max = SUBVOLUME_NAME_SIZE) })) })))

static const struct type timestamp =
	KERNEL_STRUCT("btrfs_ioctl_timespec", { "sec", U64 }, { "nsec", UINT });

#define MOMENT DATE_NS(&timestamp)

static const struct type subvolume = KERNEL_STRUCT(
	"btrfs_ioctl_get_subvol_info_args", { "treeid", OBJECT_ID },
	{ "name", CHARS(.max = K_BTRFS_VOL_NAME_MAX + 1) }, { "parent_id", OBJECT_ID },
	{ "dirid", OBJECT_ID }, { "generation", U64 }, { "flags", HEX(8) }, { "uuid", UUID },
	{ "parent_uuid", UUID }, { "received_uuid", UUID }, { "ctransid", U64 },
	{ "otransid", U64 }, { "stransid", U64 }, { "rtransid", U64 }, { "ctime", MOMENT },
	{ "otime", MOMENT }, { "stime", MOMENT }, { "rtime", MOMENT }, PADDING(64));
static const struct type receipt =
	KERNEL_STRUCT("btrfs_ioctl_received_subvol_args", { "uuid", UUID }, { "stransid", U64 },
		      { "rtransid", AFTER(U64) }, { "stime", MOMENT }, { "rtime", AFTER(MOMENT) },
		      { "flags", U64 }, PADDING(128));
static const struct type sending = KERNEL_STRUCT_AS(
	"btrfs_ioctl_send_args",
	"send_fd, clone_sources_count, +clone_sources, ~clone_sources:p, parent_root, flags",
	WIDE_FD("send_fd"), { "clone_sources_count", U64 },
	{ "clone_sources", IN(ARRAY(OBJECT_ID, .of = "clone_sources_count")) },
	{ "parent_root", OBJECT_ID }, { "flags", FLAGS_OF_WIDTH(8, send_flags) },
	{ "version", IF_ANY("flags", K_BTRFS_SEND_FLAG_VERSION, UINT, HIDDEN(UINT)) }, PADDING(28));

static const struct type compression_and_level = STRUCT_OF(
	{ "compress_type", ENUM_OF_WIDTH(1, compressions) }, { "compress_level", SIGNED(1) });
static const struct type compression = STRUCT_OF({ "compress_type", ENUM(compressions) });
static const struct type defragmenting = KERNEL_STRUCT(
	"btrfs_ioctl_defrag_range_args", { "start", U64 }, { "len", BOUND },
	{ "flags", FLAGS_OF_WIDTH(8, defragmenting_flags) }, { "extent_thresh", UINT },
	{ NULL, IN_STRACE(IF_ANY("flags", K_BTRFS_DEFRAG_RANGE_COMPRESS_LEVEL,
				 &compression_and_level, &compression),
			  &compression) },
	PADDING(16));

static const struct type quota_control = KERNEL_STRUCT(
	"btrfs_ioctl_quota_ctl_args", { "cmd", ENUM_OF_WIDTH(8, quota_commands) }, PADDING(8));
static const struct type assignment = KERNEL_STRUCT(
	"btrfs_ioctl_qgroup_assign_args", { "assign", U64 }, { "src", U64 }, { "dst", U64 });
static const struct type new_group =
	KERNEL_STRUCT("btrfs_ioctl_qgroup_create_args", { "create", U64 }, { "qgroupid", U64 });
static const struct type group_limit =
	KERNEL_STRUCT("btrfs_ioctl_qgroup_limit_args", { "qgroupid", U64 }, { "lim", &limit });
static const struct type rescan = KERNEL_STRUCT("btrfs_ioctl_quota_rescan_args", { "flags", U64 },
						{ "progress", OBJECT_ID }, PADDING(48));

/* strace has no brackets around these flags. */
#define BARE_FLAGS \
	IN_STRACE(SUBVOLUME_FLAGS, WRITTEN_AS("$flags", STRUCT({ "flags", SUBVOLUME_FLAGS })))
#define CREATION EXCHANGE(&creation, "*, -transid", "transid")

const struct ioctl_family btrfs_subvolumes_family = {
	.letters = "\x94",
	.sized = NAMES(
		NAME_WITH(, BTRFS_IOC_SUBVOL_GETFLAGS, OUT(BARE_FLAGS)),
		NAME_WITH(, BTRFS_IOC_SUBVOL_SETFLAGS, IN(BARE_FLAGS)),
		OPAQUE_NAME(BTRFS_IOC_GET_SUBVOL_INFO, OUT(&subvolume)),
		NAME_WITH(, BTRFS_IOC_SNAP_DESTROY_V2,
			  REMOVAL(K_BTRFS_SUBVOL_SPEC_BY_ID, "subvolid")),
		NAME_WITH(, BTRFS_IOC_RM_DEV_V2, REMOVAL(K_BTRFS_DEVICE_SPEC_BY_ID, "devid")),
		NAME_WITH(, BTRFS_IOC_DEFAULT_SUBVOL, IN(U64)),
		NAME_WITH(, BTRFS_IOC_SET_RECEIVED_SUBVOL,
			  EXCHANGE(&receipt, "uuid, stransid, stime, flags", "rtransid, rtime")),
		NAME_WITH(, BTRFS_IOC_DEFRAG, IGNORED),
		NAME_WITH(, BTRFS_IOC_DEFRAG_RANGE, IN(&defragmenting)),
		NAME_WITH(, BTRFS_IOC_SYNC, IGNORED), NAME_WITH(, BTRFS_IOC_START_SYNC, OUT(U64)),
		NAME_WITH(, BTRFS_IOC_WAIT_SYNC, IN(U64)),
		NAME_WITH(, BTRFS_IOC_TRANS_START, IGNORED),
		NAME_WITH(, BTRFS_IOC_TRANS_END, IGNORED),
		NAME_WITH(, BTRFS_IOC_QUOTA_CTL, IN(&quota_control)),
		NAME_WITH(, BTRFS_IOC_QGROUP_ASSIGN, IN(&assignment)),
		NAME_WITH(, BTRFS_IOC_QGROUP_CREATE, IN(&new_group)),
		NAME_WITH(, BTRFS_IOC_QUOTA_RESCAN, IN(MEMBERS_AS("flags", &rescan))),
		NAME_WITH(, BTRFS_IOC_QUOTA_RESCAN_STATUS, OUT(&rescan)),
		NAME_WITH(, BTRFS_IOC_QUOTA_RESCAN_WAIT, IGNORED)),
	.planned = NAMES(NAME_WITH(, BTRFS_IOC_SNAP_CREATE, IN(&btrfs_volume)),
			 NAME_WITH(, BTRFS_IOC_SUBVOL_CREATE, IN(&btrfs_volume)),
			 NAME_WITH(, BTRFS_IOC_SNAP_DESTROY, IN(&btrfs_volume)),
			 NAME_WITH(, BTRFS_IOC_SNAP_CREATE_V2, CREATION),
			 NAME_WITH(, BTRFS_IOC_SUBVOL_CREATE_V2, CREATION),
			 NAME_WITH(, BTRFS_IOC_SEND, IN(&sending)),
			 /* strace believes the number, which says that the kernel writes it. */
			 NAME_WITH(, BTRFS_IOC_QGROUP_LIMIT,
				   IN_STRACE(IN(&group_limit), OUT(&group_limit)))),
};
