/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_MSG_BATCH 0x40000
#define K_MSG_CMSG_CLOEXEC 0x40000000
#define K_MSG_CONFIRM 0x800
#define K_MSG_CTRUNC 0x8
#define K_MSG_DONTROUTE 0x4
#define K_MSG_DONTWAIT 0x40
#define K_MSG_EOR 0x80
#define K_MSG_ERRQUEUE 0x2000
#define K_MSG_FASTOPEN 0x20000000
#define K_MSG_FIN 0x200
#define K_MSG_MORE 0x8000
#define K_MSG_NOSIGNAL 0x4000
#define K_MSG_OOB 0x1
#define K_MSG_PEEK 0x2
#define K_MSG_PROXY 0x10
#define K_MSG_RST 0x1000
#define K_MSG_SOCK_DEVMEM 0x2000000
#define K_MSG_SYN 0x400
#define K_MSG_TRUNC 0x20
#define K_MSG_WAITALL 0x100
#define K_MSG_WAITFORONE 0x10000
#define K_MSG_ZEROCOPY 0x4000000
/* clang-format on */
