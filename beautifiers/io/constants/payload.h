/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AF_INET 0x2
#define K_AF_INET6 0xa
#define K_AF_NETLINK 0x10
#define K_IPPROTO_SCTP 0x84
#define K_MSG_ERRQUEUE 0x2000
#define K_MSG_TRUNC 0x20
#define K_SOCK_STREAM 0x1
/* clang-format on */
