/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_BPF_LINK_TYPE_CGROUP 0x3
#define K_BPF_LINK_TYPE_ITER 0x4
#define K_BPF_LINK_TYPE_KPROBE_MULTI 0x8
#define K_BPF_LINK_TYPE_NETFILTER 0xa
#define K_BPF_LINK_TYPE_NETKIT 0xd
#define K_BPF_LINK_TYPE_NETNS 0x5
#define K_BPF_LINK_TYPE_PERF_EVENT 0x7
#define K_BPF_LINK_TYPE_RAW_TRACEPOINT 0x1
#define K_BPF_LINK_TYPE_SOCKMAP 0xe
#define K_BPF_LINK_TYPE_STRUCT_OPS 0x9
#define K_BPF_LINK_TYPE_TCX 0xb
#define K_BPF_LINK_TYPE_TRACING 0x2
#define K_BPF_LINK_TYPE_TRACING_MULTI 0xf
#define K_BPF_LINK_TYPE_UNSPEC 0
#define K_BPF_LINK_TYPE_UPROBE_MULTI 0xc
#define K_BPF_LINK_TYPE_XDP 0x6
#define K_BPF_OBJ_NAME_LEN 0x10
/* clang-format on */
