/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_MPOL_BIND 0x2
#define K_MPOL_DEFAULT 0
#define K_MPOL_F_ADDR 0x2
#define K_MPOL_F_MEMS_ALLOWED 0x4
#define K_MPOL_F_NODE 0x1
#define K_MPOL_F_NUMA_BALANCING 0x2000
#define K_MPOL_F_RELATIVE_NODES 0x4000
#define K_MPOL_F_STATIC_NODES 0x8000
#define K_MPOL_INTERLEAVE 0x3
#define K_MPOL_LOCAL 0x4
#define K_MPOL_MF_LAZY 0x8
#define K_MPOL_MF_MOVE 0x2
#define K_MPOL_MF_MOVE_ALL 0x4
#define K_MPOL_MF_STRICT 0x1
#define K_MPOL_MODE_FLAGS 0xe000
#define K_MPOL_PREFERRED 0x1
#define K_MPOL_PREFERRED_MANY 0x5
#define K_MPOL_WEIGHTED_INTERLEAVE 0x6
/* clang-format on */
