/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AT_EACCESS 0x200
#define K_AT_EMPTY_PATH 0x1000
#define K_AT_SYMLINK_NOFOLLOW 0x100
#define K_F_OK 0
#define K_R_OK 0x4
#define K_UTIME_NOW 0x3fffffff
#define K_UTIME_OMIT 0x3ffffffe
#define K_W_OK 0x2
#define K_X_OK 0x1
/* clang-format on */
