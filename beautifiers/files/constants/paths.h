/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AT_REMOVEDIR 0x200
#define K_RENAME_EXCHANGE 0x2
#define K_RENAME_NOREPLACE 0x1
#define K_RENAME_WHITEOUT 0x4
#define K_S_IFBLK 0x6000
#define K_S_IFCHR 0x2000
#define K_S_IFMT 0xf000
/* clang-format on */
