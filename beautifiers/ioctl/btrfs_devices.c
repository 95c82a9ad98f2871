/* The ioctls of a btrfs file system as a whole: its devices, space, features and upkeep. */
#include "clocks/times.h"
#include "files/stat.h"
#include "ioctl/btrfs.h"

/* Constants from: linux/btrfs.h linux/btrfs_tree.h */
#include "constants/btrfs_devices.h"

static const struct names read_only_features = NAMES(
	NAME(BTRFS_FEATURE_COMPAT_RO_, FREE_SPACE_TREE),
	NAME(BTRFS_FEATURE_COMPAT_RO_, FREE_SPACE_TREE_VALID),
	NAME(BTRFS_FEATURE_COMPAT_RO_, VERITY), NAME(BTRFS_FEATURE_COMPAT_RO_, BLOCK_GROUP_TREE));
static const struct names incompatible_features = NAMES(
	NAME(BTRFS_FEATURE_INCOMPAT_, MIXED_BACKREF), NAME(BTRFS_FEATURE_INCOMPAT_, DEFAULT_SUBVOL),
	NAME(BTRFS_FEATURE_INCOMPAT_, MIXED_GROUPS), NAME(BTRFS_FEATURE_INCOMPAT_, COMPRESS_LZO),
	NAME(BTRFS_FEATURE_INCOMPAT_, COMPRESS_ZSTD), NAME(BTRFS_FEATURE_INCOMPAT_, BIG_METADATA),
	NAME(BTRFS_FEATURE_INCOMPAT_, EXTENDED_IREF), NAME(BTRFS_FEATURE_INCOMPAT_, RAID56),
	NAME(BTRFS_FEATURE_INCOMPAT_, SKINNY_METADATA), NAME(BTRFS_FEATURE_INCOMPAT_, NO_HOLES),
	NAME(BTRFS_FEATURE_INCOMPAT_, METADATA_UUID), NAME(BTRFS_FEATURE_INCOMPAT_, RAID1C34),
	NAME(BTRFS_FEATURE_INCOMPAT_, ZONED), NAME(BTRFS_FEATURE_INCOMPAT_, EXTENT_TREE_V2),
	NAME(BTRFS_FEATURE_INCOMPAT_, RAID_STRIPE_TREE),
	NAME(BTRFS_FEATURE_INCOMPAT_, SIMPLE_QUOTA), NAME(BTRFS_FEATURE_INCOMPAT_, REMAP_TREE));
static const struct names info_flags =
	NAMES(NAME(BTRFS_FS_INFO_FLAG_, CSUM_INFO), NAME(BTRFS_FS_INFO_FLAG_, GENERATION),
	      NAME(BTRFS_FS_INFO_FLAG_, METADATA_UUID));
static const struct names checksums =
	NAMES(NAME(BTRFS_CSUM_TYPE_, CRC32), NAME(BTRFS_CSUM_TYPE_, XXHASH),
	      NAME(BTRFS_CSUM_TYPE_, SHA256), NAME(BTRFS_CSUM_TYPE_, BLAKE2));
static const struct names profiles =
	NAMES(NAME(BTRFS_BLOCK_GROUP_, DATA), NAME(BTRFS_BLOCK_GROUP_, SYSTEM),
	      NAME(BTRFS_BLOCK_GROUP_, METADATA), NAME(BTRFS_BLOCK_GROUP_, RAID0),
	      NAME(BTRFS_BLOCK_GROUP_, RAID1), NAME(BTRFS_BLOCK_GROUP_, DUP),
	      NAME(BTRFS_BLOCK_GROUP_, RAID10), NAME(BTRFS_BLOCK_GROUP_, RAID5),
	      NAME(BTRFS_BLOCK_GROUP_, RAID6), NAME(BTRFS_BLOCK_GROUP_, RAID1C3),
	      NAME(BTRFS_BLOCK_GROUP_, RAID1C4), NAME(BTRFS_BLOCK_GROUP_, REMAPPED),
	      NAME(BTRFS_BLOCK_GROUP_, METADATA_REMAP), NAME(BTRFS_, AVAIL_ALLOC_BIT_SINGLE),
	      NAME(BTRFS_, SPACE_INFO_GLOBAL_RSV));
static const struct names balance_flags = NAMES(
	NAME(BTRFS_BALANCE_, DATA), NAME(BTRFS_BALANCE_, SYSTEM), NAME(BTRFS_BALANCE_, METADATA),
	NAME(BTRFS_BALANCE_, FORCE), NAME(BTRFS_BALANCE_, RESUME));
static const struct names balance_states =
	NAMES(NAME(BTRFS_BALANCE_STATE_, RUNNING), NAME(BTRFS_BALANCE_STATE_, PAUSE_REQ),
	      NAME(BTRFS_BALANCE_STATE_, CANCEL_REQ));
static const struct names balance_controls =
	NAMES(NAME(BTRFS_BALANCE_CTL_, PAUSE), NAME(BTRFS_BALANCE_CTL_, CANCEL));
static const struct names filter_flags = {
	NAME_ENTRIES(NAME(BTRFS_BALANCE_ARGS_, PROFILES), NAME(BTRFS_BALANCE_ARGS_, USAGE),
		     NAME(BTRFS_BALANCE_ARGS_, DEVID), NAME(BTRFS_BALANCE_ARGS_, DRANGE),
		     NAME(BTRFS_BALANCE_ARGS_, VRANGE), NAME(BTRFS_BALANCE_ARGS_, LIMIT),
		     NAME(BTRFS_BALANCE_ARGS_, LIMIT_RANGE),
		     NAME(BTRFS_BALANCE_ARGS_, STRIPES_RANGE),
		     NAME(BTRFS_BALANCE_ARGS_, USAGE_RANGE), NAME(BTRFS_BALANCE_ARGS_, CONVERT),
		     NAME(BTRFS_BALANCE_ARGS_, SOFT)),
	.order = ASCENDING
};
static const struct names replacement_commands =
	NAMES(NAME(BTRFS_IOCTL_DEV_REPLACE_CMD_, START), NAME(BTRFS_IOCTL_DEV_REPLACE_CMD_, STATUS),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_CMD_, CANCEL));
static const struct names replacement_results =
	NAMES(NAME(BTRFS_IOCTL_DEV_REPLACE_RESULT_, NO_ERROR),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_RESULT_, NOT_STARTED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_RESULT_, ALREADY_STARTED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_RESULT_, SCRUB_INPROGRESS));
static const struct names replacement_states =
	NAMES(NAME(BTRFS_IOCTL_DEV_REPLACE_STATE_, NEVER_STARTED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_STATE_, STARTED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_STATE_, FINISHED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_STATE_, CANCELED),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_STATE_, SUSPENDED));
static const struct names reading_modes =
	NAMES(NAME(BTRFS_IOCTL_DEV_REPLACE_CONT_READING_FROM_SRCDEV_MODE_, ALWAYS),
	      NAME(BTRFS_IOCTL_DEV_REPLACE_CONT_READING_FROM_SRCDEV_MODE_, AVOID));
static const struct names compatible_features = { .unknown = "BTRFS_FEATURE_COMPAT_???" };
static const struct names scrub_flags = NAMES(NAME(BTRFS_SCRUB_, READONLY));
static const struct names counter_flags = NAMES(NAME(BTRFS_DEV_STATS_, RESET));
static const struct names counters =
	NAMES(NAME(BTRFS_DEV_STAT_, WRITE_ERRS), NAME(BTRFS_DEV_STAT_, READ_ERRS),
	      NAME(BTRFS_DEV_STAT_, FLUSH_ERRS), NAME(BTRFS_DEV_STAT_, CORRUPTION_ERRS),
	      NAME(BTRFS_DEV_STAT_, GENERATION_ERRS));

/* The file system's own number for a device, which strace takes for a dev_t. */
#define DEVICE_ID IN_STRACE(U64, DEVICE(8))
#define FLAGS64(table) FLAGS_OF_WIDTH(8, table)

static const struct type features =
	KERNEL_STRUCT("btrfs_ioctl_feature_flags", { "compat_flags", FLAGS64(compatible_features) },
		      { "compat_ro_flags", FLAGS64(read_only_features) },
		      { "incompat_flags", FLAGS64(incompatible_features) });
static const struct type supported_features = STRUCT_OF(
	{ "supported", &features }, { "safe_to_set", &features }, { "safe_to_clear", &features });

static const struct type file_system = KERNEL_STRUCT(
	"btrfs_ioctl_fs_info_args", { "max_id", U64 }, { "num_devices", U64 }, { "fsid", UUID },
	{ "nodesize", UINT }, { "sectorsize", UINT }, { "clone_alignment", UINT },
	{ "csum_type",
	  VALID_IF("flags", K_BTRFS_FS_INFO_FLAG_CSUM_INFO, ENUM_OF_WIDTH(2, checksums)) },
	{ "csum_size", VALID_IF("flags", K_BTRFS_FS_INFO_FLAG_CSUM_INFO, UNSIGNED(2)) },
	{ "flags", FLAGS64(info_flags) },
	{ "generation", VALID_IF("flags", K_BTRFS_FS_INFO_FLAG_GENERATION, U64) },
	{ "metadata_uuid", VALID_IF("flags", K_BTRFS_FS_INFO_FLAG_METADATA_UUID, UUID) },
	PADDING(944));
static const struct type device =
	KERNEL_STRUCT("btrfs_ioctl_dev_info_args", { "devid", DEVICE_ID },
		      { "uuid", IN_STRACE(LATEST(UUID, 16), UNLESS_ZERO(UUID, 16)) },
		      { "bytes_used", AFTER(U64) }, { "total_bytes", AFTER(U64) }, PADDING(3032),
		      { "path", AFTER(TERMINATED(K_BTRFS_DEVICE_PATH_NAME_MAX)) });

static const struct type space =
	KERNEL_STRUCT("btrfs_ioctl_space_info", { "flags", FLAGS64(profiles) },
		      { "total_bytes", U64 }, { "used_bytes", U64 });
/* Without slots, the call only counts. */
static const struct type spaces = KERNEL_STRUCT(
	"btrfs_ioctl_space_args", { "space_slots", U64 }, { "total_spaces", AFTER(U64) },
	{ "spaces",
	  IF_ANY("space_slots", UINT64_MAX, AFTER(TRAILING(ARRAY(&space, .of = "total_spaces"))),
		 HIDDEN(BYTES(.max = 0))) });

static void write_spaces(struct strace_writer *writer, const struct value *request)
{
	strace_template(writer, request, "{space_slots=$space_slots}");
	strace_split_here(writer);
	if (!value_member(request, "total_spaces"))
		return;
	strace_text(writer, " => {");
	strace_members(writer, request,
		       value_member(request, "spaces") ? "total_spaces, +spaces, ~..." :
							 "total_spaces");
	strace_text(writer, "}");
}

static void write_counter(struct strace_writer *writer, const struct value *counter)
{
	strace_template(writer, counter, "[$name]=$count");
}

static const struct idiom counter_idiom = { .write = write_counter };

static void decode_counters(struct decoder *decoder, UNUSED const struct type *type,
			    const struct place *place)
{
	u64 count = 0;

	decoder_lookup(decoder, "nr_items", &count);
	emit_open(decoder, VALUE_ARRAY);
	for (u32 i = 0; i < AT_MOST(count, counters.count); i++) {
		size_t position = emit_position(decoder);

		emit_open(decoder, VALUE_STRUCT);
		emit_label(decoder, "name");
		decode_type(decoder, NUMBER_OR(4, counters),
			    &(struct place){ .bytes = { (const u8 *)&i, sizeof(i) } });
		emit_label(decoder, "count");
		emit_number(decoder, VALUE_UNSIGNED,
			    view_number(place->bytes, i * sizeof(u64), sizeof(u64)));
		emit_close(decoder);
		emit_idiom(decoder, position, &counter_idiom);
	}
	if (count > counters.count)
		emit_mark(decoder, MARK_CUT);
	emit_close(decoder);
}

static const struct type error_counts = KERNEL_STRUCT(
	"btrfs_ioctl_get_dev_stats", { "devid", DEVICE_ID }, { "nr_items", U64 },
	{ "flags", FLAGS64(counter_flags) },
	{ "values", AFTER(CUSTOM(decode_counters, .max = 8 * K_BTRFS_DEV_STAT_VALUES_MAX)) },
	PADDING(8 * (126 - K_BTRFS_DEV_STAT_VALUES_MAX)));

static const struct type scrub_progress = KERNEL_STRUCT(
	"btrfs_scrub_progress", { "data_extents_scrubbed", U64 }, { "tree_extents_scrubbed", U64 },
	{ "data_bytes_scrubbed", U64 }, { "tree_bytes_scrubbed", U64 }, { "read_errors", U64 },
	{ "csum_errors", U64 }, { "verify_errors", U64 }, { "no_csum", U64 },
	{ "csum_discards", U64 }, { "super_errors", U64 }, { "malloc_errors", U64 },
	{ "uncorrectable_errors", U64 }, { "corrected_errors", U64 }, { "last_physical", U64 },
	{ "unverified_errors", U64 });
static const struct type scrub = KERNEL_STRUCT(
	"btrfs_ioctl_scrub_args", { "devid", DEVICE_ID }, { "start", U64 }, { "end", BOUND },
	{ "flags", FLAGS64(scrub_flags) }, { "progress", AFTER(&scrub_progress) }, PADDING(872));

static const struct type filter = KERNEL_STRUCT_AS(
	"btrfs_balance_args", "*, -limit, -stripes_min, -stripes_max",
	{ "profiles", FLAGS64(profiles) }, { "usage", BOUND }, { "devid", DEVICE_ID },
	{ "pstart", BOUND }, { "pend", BOUND }, { "vstart", BOUND }, { "vend", BOUND },
	{ "target", BOUND }, { "flags", FLAGS64(filter_flags) },
	{ "limit", VALID_IF("flags", K_BTRFS_BALANCE_ARGS_LIMIT, U64) },
	{ "stripes_min", VALID_IF("flags", K_BTRFS_BALANCE_ARGS_STRIPES_RANGE, UINT) },
	{ "stripes_max", VALID_IF("flags", K_BTRFS_BALANCE_ARGS_STRIPES_RANGE, UINT) },
	PADDING(48));
static const struct type balance_progress = KERNEL_STRUCT(
	"btrfs_balance_progress", { "expected", U64 }, { "considered", U64 }, { "completed", U64 });
static const struct type balance = KERNEL_STRUCT_AS(
	"btrfs_ioctl_balance_args", "*, -stat", { "flags", FLAGS64(balance_flags) },
	{ "state", AFTER(FLAGS64(balance_states)) },
	{ "data", VALID_IF("flags", K_BTRFS_BALANCE_DATA, &filter) },
	{ "meta", VALID_IF("flags", K_BTRFS_BALANCE_METADATA, &filter) },
	{ "sys", VALID_IF("flags", K_BTRFS_BALANCE_SYSTEM, &filter) },
	{ "stat", AFTER(&balance_progress) }, PADDING(576));

static void write_thousandths(struct strace_writer *writer, const struct value *progress)
{
	strace_plain(writer, progress);
	if (progress->number <= 1000)
		strace_printf(writer, " /* %u.%u%% */", (u32)progress->number / 10,
			      (u32)progress->number % 10);
}

#define DEVICE_PATH TERMINATED(K_BTRFS_DEVICE_PATH_NAME_MAX + 1)

static const struct type replacement_start =
	KERNEL_STRUCT("btrfs_ioctl_dev_replace_start_params", { "srcdevid", DEVICE_ID },
		      { "cont_reading_from_srcdev_mode", ENUM_OF_WIDTH(8, reading_modes) },
		      { "srcdev_name", DEVICE_PATH }, { "tgtdev_name", DEVICE_PATH });
static const struct type replacement_status =
	KERNEL_STRUCT("btrfs_ioctl_dev_replace_status_params",
		      { "replace_state", ENUM_OF_WIDTH(8, replacement_states) },
		      { "progress_1000", WRITTEN_BY(write_thousandths, U64) },
		      { "time_started", DATE(U64) }, { "time_stopped", DATE(U64) },
		      { "num_write_errors", U64 }, { "num_uncorrectable_read_errors", U64 });
static const struct names replacement_details =
	NAMES(CASE(K_BTRFS_IOCTL_DEV_REPLACE_CMD_START, STRUCT({ "start", &replacement_start })),
	      CASE(K_BTRFS_IOCTL_DEV_REPLACE_CMD_STATUS,
		   STRUCT({ "status", AFTER(&replacement_status) })));
static const struct type replacement = KERNEL_STRUCT(
	"btrfs_ioctl_dev_replace_args", { "cmd", ENUM_OF_WIDTH(8, replacement_commands) },
	{ "result", AFTER(ENUM_OF_WIDTH(8, replacement_results)) },
	{ NULL, SWITCH("cmd", replacement_details, HIDDEN(U64)) }, PADDING(512));

const struct ioctl_family btrfs_devices_family = {
	.letters = "\x94",
	.sized = NAMES(
		NAME_WITH(, BTRFS_IOC_FS_INFO, OUT(&file_system)),
		NAME_WITH(, BTRFS_IOC_DEV_INFO, EXCHANGE(&device, "devid, uuid", "-devid, *")),
		NAME_WITH(, BTRFS_IOC_GET_DEV_STATS,
			  EXCHANGE(&error_counts, "*, -values", "nr_items, flags, $values:w")),
		NAME_WITH(, BTRFS_IOC_GET_FEATURES, OUT(&features)),
		NAME_WITH(, BTRFS_IOC_SET_FEATURES, IN(ARRAY(&features, .max = 2))),
		NAME_WITH(, BTRFS_IOC_GET_SUPPORTED_FEATURES,
			  OUT(WRITTEN_AS(
				  "[$supported /* supported */, $safe_to_set /* safe to set */, "
				  "$safe_to_clear /* safe to clear */]",
				  &supported_features))),
		NAME_WITH(, BTRFS_IOC_SCRUB, EXCHANGE(&scrub, "*, -progress", "progress")),
		NAME_WITH(, BTRFS_IOC_SCRUB_PROGRESS, EXCHANGE(&scrub, "devid", "progress")),
		NAME_WITH(, BTRFS_IOC_SCRUB_CANCEL, IGNORED),
		NAME_WITH(, BTRFS_IOC_BALANCE, IGNORED),
		NAME_WITH(, BTRFS_IOC_BALANCE_V2,
			  EXCHANGE(&balance, "*, -state, -stat", "*, -stat")),
		NAME_WITH(, BTRFS_IOC_BALANCE_PROGRESS, OUT(&balance)),
		NAME_WITH(, BTRFS_IOC_BALANCE_CTL, ENUM(balance_controls)),
		NAME_WITH(, BTRFS_IOC_DEV_REPLACE,
			  EXCHANGE(&replacement, "cmd, start", "result, status"))),
	.planned =
		NAMES(NAME_WITH(, BTRFS_IOC_SPACE_INFO, INOUT(WRITTEN_BY(write_spaces, &spaces))),
		      NAME_WITH(, BTRFS_IOC_RESIZE, IN(&btrfs_volume)),
		      NAME_WITH(, BTRFS_IOC_SCAN_DEV, IN(&btrfs_volume)),
		      NAME_WITH(, BTRFS_IOC_FORGET_DEV, IN(&btrfs_volume)),
		      NAME_WITH(, BTRFS_IOC_DEVICES_READY, IN(&btrfs_volume)),
		      NAME_WITH(, BTRFS_IOC_ADD_DEV, IN(&btrfs_volume)),
		      NAME_WITH(, BTRFS_IOC_RM_DEV, IN(&btrfs_volume))),
};
