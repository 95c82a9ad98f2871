/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AF_BLUETOOTH 0x1f
#define K_IPPROTO_IP 0
#define K_SOL_SOCKET 0x1
#define K_SO_ERROR 0x4
#define K_SO_GET_FILTER 0x1a
/* clang-format on */
