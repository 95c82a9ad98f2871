/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AT_HANDLE_CONNECTABLE 0x2
#define K_AT_HANDLE_FID 0x200
#define K_AT_HANDLE_MNT_ID_UNIQUE 0x1
/* clang-format on */
