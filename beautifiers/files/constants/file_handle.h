/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AT_EMPTY_PATH 0x1000
#define K_AT_HANDLE_CONNECTABLE 0x2
#define K_AT_HANDLE_FID 0x200
#define K_AT_HANDLE_MNT_ID_UNIQUE 0x1
#define K_AT_SYMLINK_FOLLOW 0x400
/* clang-format on */
