/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NLA_F_NESTED 0x8000
#define K_NLA_F_NET_BYTEORDER 0x4000
/* clang-format on */
