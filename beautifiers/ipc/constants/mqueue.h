/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NAME_MAX 0xff
#define K_O_CREAT 0x40
/* clang-format on */
