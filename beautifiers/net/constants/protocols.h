/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AF_BLUETOOTH 0x1f
#define K_AF_CAIF 0x25
#define K_AF_CAN 0x1d
#define K_AF_INET 0x2
#define K_AF_INET6 0xa
#define K_AF_ISDN 0x22
#define K_AF_KCM 0x29
#define K_AF_NETLINK 0x10
#define K_AF_NFC 0x27
#define K_AF_PACKET 0x11
#define K_AF_PHONET 0x23
#define K_AF_RXRPC 0x21
#define K_AF_SMC 0x2b
#define K_CAN_BCM 0x2
#define K_CAN_ISOTP 0x6
#define K_CAN_J1939 0x7
#define K_CAN_MCNET 0x5
#define K_CAN_RAW 0x1
#define K_CAN_TP16 0x3
#define K_CAN_TP20 0x4
#define K_KCMPROTO_CONNECTED 0
#define K_NFC_SOCKPROTO_LLCP 0x1
#define K_NFC_SOCKPROTO_RAW 0
#define K_PN_PROTO_PHONET 0x1
#define K_PN_PROTO_PIPE 0x2
#define K_PN_PROTO_TRANSPORT 0
#define K_SOCK_PACKET 0xa
/* clang-format on */
