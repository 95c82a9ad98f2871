/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NETLINK_AUDIT 0x9
#define K_NETLINK_GENERIC 0x10
#define K_NETLINK_NETFILTER 0xc
#define K_NETLINK_ROUTE 0
#define K_NETLINK_SOCK_DIAG 0x4
#define K_NFNL_SUBSYS_IPSET 0x6
#define K_NLMSG_DONE 0x3
#define K_NLMSG_ERROR 0x2
#define K_NLMSG_MIN_TYPE 0x10
#define K_NLM_F_ACK 0x4
#define K_NLM_F_ACK_TLVS 0x200
#define K_NLM_F_APPEND 0x800
#define K_NLM_F_ATOMIC 0x400
#define K_NLM_F_BULK 0x200
#define K_NLM_F_CAPPED 0x100
#define K_NLM_F_CREATE 0x400
#define K_NLM_F_DUMP 0x300
#define K_NLM_F_DUMP_FILTERED 0x20
#define K_NLM_F_DUMP_INTR 0x10
#define K_NLM_F_ECHO 0x8
#define K_NLM_F_EXCL 0x200
#define K_NLM_F_MATCH 0x200
#define K_NLM_F_MULTI 0x2
#define K_NLM_F_NONREC 0x100
#define K_NLM_F_REPLACE 0x100
#define K_NLM_F_REQUEST 0x1
#define K_NLM_F_ROOT 0x100
#define K_RTM_DELACTION 0x31
/* clang-format on */
