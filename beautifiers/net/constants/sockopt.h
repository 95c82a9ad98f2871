/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AF_BLUETOOTH 0x1f
#define K_IPPROTO_IP 0
#define K_IPPROTO_IPV6 0x29
#define K_IPPROTO_TCP 0x6
#define K_SOL_PACKET 0x107
#define K_SOL_SOCKET 0x1
#define K_SO_ERROR 0x4
#define K_SO_GET_FILTER 0x1a
#define K_TCP_AO_ADD_KEY 0x26
/* clang-format on */
