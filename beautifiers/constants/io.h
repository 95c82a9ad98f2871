/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_SEEK_CUR 0x1
#define K_SEEK_DATA 0x3
#define K_SEEK_END 0x2
#define K_SEEK_HOLE 0x4
#define K_SEEK_SET 0
/* clang-format on */
