/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_LISTMOUNT_REVERSE 0x1
#define K_LSMT_ROOT 0xffffffffffffffff
#define K_MNT_ID_REQ_SIZE_VER1 0x20
#define K_STATMOUNT_BY_FD 0x1
#define K_STATMOUNT_FS_SUBTYPE 0x100
#define K_STATMOUNT_FS_TYPE 0x20
#define K_STATMOUNT_MNT_BASIC 0x2
#define K_STATMOUNT_MNT_GIDMAP 0x4000
#define K_STATMOUNT_MNT_NS_ID 0x40
#define K_STATMOUNT_MNT_OPTS 0x80
#define K_STATMOUNT_MNT_POINT 0x10
#define K_STATMOUNT_MNT_ROOT 0x8
#define K_STATMOUNT_MNT_UIDMAP 0x2000
#define K_STATMOUNT_OPT_ARRAY 0x400
#define K_STATMOUNT_OPT_SEC_ARRAY 0x800
#define K_STATMOUNT_PROPAGATE_FROM 0x4
#define K_STATMOUNT_SB_BASIC 0x1
#define K_STATMOUNT_SB_SOURCE 0x200
#define K_STATMOUNT_SUPPORTED_MASK 0x1000
/* clang-format on */
