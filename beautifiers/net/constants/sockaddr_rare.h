/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_AF_INET 0x2
#define K_AF_INET6 0xa
#define K_MCTP_ADDR_ANY 0xff
#define K_MCTP_ADDR_NULL 0
#define K_MCTP_NET_ANY 0
#define K_QRTR_NODE_BCAST 0xffffffff
#define K_QRTR_PORT_CTRL 0xfffffffe
#define K_TIPC_SERVICE_ADDR 0x2
#define K_TIPC_SERVICE_RANGE 0x1
#define K_TIPC_SOCKET_ADDR 0x3
#define K_VMADDR_CID_ANY 0xffffffff
#define K_VMADDR_CID_HOST 0x2
#define K_VMADDR_CID_HYPERVISOR 0
#define K_VMADDR_CID_LOCAL 0x1
#define K_VMADDR_FLAG_TO_HOST 0x1
#define K_VMADDR_PORT_ANY 0xffffffff
#define K_XDP_COPY 0x2
#define K_XDP_SHARED_UMEM 0x1
#define K_XDP_USE_NEED_WAKEUP 0x8
#define K_XDP_USE_SG 0x10
#define K_XDP_ZEROCOPY 0x4
/* clang-format on */
