/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_FAN_ALLOW 0x1
#define K_FAN_AUDIT 0x10
#define K_FAN_DENY 0x2
#define K_FAN_EVENT_INFO_TYPE_DFID 0x3
#define K_FAN_EVENT_INFO_TYPE_DFID_NAME 0x2
#define K_FAN_EVENT_INFO_TYPE_ERROR 0x5
#define K_FAN_EVENT_INFO_TYPE_FID 0x1
#define K_FAN_EVENT_INFO_TYPE_MNT 0x7
#define K_FAN_EVENT_INFO_TYPE_NEW_DFID_NAME 0xc
#define K_FAN_EVENT_INFO_TYPE_OLD_DFID_NAME 0xa
#define K_FAN_EVENT_INFO_TYPE_PIDFD 0x4
#define K_FAN_EVENT_INFO_TYPE_RANGE 0x6
#define K_FAN_INFO 0x20
#define K_FAN_NOFD (-1)
#define K_UFFD_EVENT_FORK 0x13
#define K_UFFD_EVENT_PAGEFAULT 0x12
#define K_UFFD_EVENT_REMAP 0x14
#define K_UFFD_EVENT_REMOVE 0x15
#define K_UFFD_EVENT_UNMAP 0x16
#define K_UFFD_PAGEFAULT_FLAG_MINOR 0x4
#define K_UFFD_PAGEFAULT_FLAG_RWP 0x8
#define K_UFFD_PAGEFAULT_FLAG_WP 0x2
#define K_UFFD_PAGEFAULT_FLAG_WRITE 0x1
/* clang-format on */
