/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NETLINK_AUDIT 0x9
#define K_NETLINK_CONNECTOR 0xb
#define K_NETLINK_CRYPTO 0x15
#define K_NETLINK_DNRTMSG 0xe
#define K_NETLINK_ECRYPTFS 0x13
#define K_NETLINK_FIB_LOOKUP 0xa
#define K_NETLINK_FIREWALL 0x3
#define K_NETLINK_GENERIC 0x10
#define K_NETLINK_IP6_FW 0xd
#define K_NETLINK_ISCSI 0x8
#define K_NETLINK_KOBJECT_UEVENT 0xf
#define K_NETLINK_NETFILTER 0xc
#define K_NETLINK_NFLOG 0x5
#define K_NETLINK_RDMA 0x14
#define K_NETLINK_ROUTE 0
#define K_NETLINK_SCSITRANSPORT 0x12
#define K_NETLINK_SELINUX 0x7
#define K_NETLINK_SMC 0x16
#define K_NETLINK_SOCK_DIAG 0x4
#define K_NETLINK_USERSOCK 0x2
#define K_NETLINK_XFRM 0x6
/* clang-format on */
