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
#define K_BPF_PERF_EVENT_EVENT 0x6
#define K_BPF_PERF_EVENT_KPROBE 0x3
#define K_BPF_PERF_EVENT_KRETPROBE 0x4
#define K_BPF_PERF_EVENT_TRACEPOINT 0x5
#define K_BPF_PERF_EVENT_UNSPEC 0
#define K_BPF_PERF_EVENT_UPROBE 0x1
#define K_BPF_PERF_EVENT_URETPROBE 0x2
#define K_BPF_REG_0 0
#define K_BPF_REG_1 0x1
#define K_BPF_REG_10 0xa
#define K_BPF_REG_2 0x2
#define K_BPF_REG_3 0x3
#define K_BPF_REG_4 0x4
#define K_BPF_REG_5 0x5
#define K_BPF_REG_6 0x6
#define K_BPF_REG_7 0x7
#define K_BPF_REG_8 0x8
#define K_BPF_REG_9 0x9
/* clang-format on */
