/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AT_EMPTY_PATH 0x1000
#define K_AT_EXECVE_CHECK 0x10000
#define K_AT_SYMLINK_NOFOLLOW 0x100
/* clang-format on */
