/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_DT_BLK 0x6
#define K_DT_CHR 0x2
#define K_DT_DIR 0x4
#define K_DT_FIFO 0x1
#define K_DT_LNK 0xa
#define K_DT_REG 0x8
#define K_DT_SOCK 0xc
#define K_DT_UNKNOWN 0
#define K_DT_WHT 0xe
/* clang-format on */
