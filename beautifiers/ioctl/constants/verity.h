/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_FS_IOC_ENABLE_VERITY 0x40806685
#define K_FS_IOC_MEASURE_VERITY 0xc0046686
#define K_FS_IOC_READ_VERITY_METADATA 0xc0286687
#define K_FS_VERITY_HASH_ALG_SHA256 0x1
#define K_FS_VERITY_HASH_ALG_SHA512 0x2
#define K_FS_VERITY_METADATA_TYPE_DESCRIPTOR 0x2
#define K_FS_VERITY_METADATA_TYPE_MERKLE_TREE 0x1
#define K_FS_VERITY_METADATA_TYPE_SIGNATURE 0x3
/* clang-format on */
