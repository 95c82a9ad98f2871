/* The ioctls of fs-verity. */
#include "common/reserved.h"
#include "ioctl/families.h"

/* Constants from: linux/fsverity.h */
#include "constants/verity.h"

static const struct names hashes =
	NAMES(NAME(FS_VERITY_HASH_ALG_, SHA256), NAME(FS_VERITY_HASH_ALG_, SHA512));
static const struct names metadata_types = NAMES(NAME(FS_VERITY_METADATA_TYPE_, MERKLE_TREE),
						 NAME(FS_VERITY_METADATA_TYPE_, DESCRIPTOR),
						 NAME(FS_VERITY_METADATA_TYPE_, SIGNATURE));

static const struct type enabling = KERNEL_STRUCT(
	"fsverity_enable_arg", { "version", UINT }, { "hash_algorithm", ENUM(hashes) },
	{ "block_size", UINT }, { "salt_size", UINT },
	{ "salt_ptr", IN64(BYTES(.of = "salt_size")) }, { "sig_size", UINT },
	RESERVED("__reserved1", 4), { "sig_ptr", IN64(BYTES(.of = "sig_size")) },
	RESERVED_ARRAY("__reserved2", 8, 11));
static const struct type digest =
	KERNEL_STRUCT("fsverity_digest", { "digest_algorithm", AFTER(ENUM_OF_WIDTH(2, hashes)) },
		      { "digest_size", CHANGED(UNSIGNED(2)) },
		      { "digest", AFTER(TRAILING(BYTES(.of = "digest_size"))) });
static const struct type metadata_request = KERNEL_STRUCT(
	"fsverity_read_metadata_arg", { "metadata_type", ENUM_OF_WIDTH(8, metadata_types) },
	{ "offset", U64 }, { "length", U64 }, { "buf_ptr", OUT64(BYTES(.of = "ret")) },
	RESERVED("__reserved", 8));

const struct ioctl_family verity_family = {
	.letters = "f",
	.planned = NAMES(OPAQUE_NAME(FS_IOC_ENABLE_VERITY, IN(&enabling)),
			 OPAQUE_NAME(FS_IOC_MEASURE_VERITY, INOUT(&digest)),
			 OPAQUE_NAME(FS_IOC_READ_VERITY_METADATA, IN(&metadata_request))),
};
