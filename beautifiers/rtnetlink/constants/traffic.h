/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_TCA_CHAIN 0xb
#define K_TCA_DUMP_FLAGS 0xf
#define K_TCA_DUMP_INVISIBLE 0xa
#define K_TCA_EGRESS_BLOCK 0xe
#define K_TCA_EXT_WARN_MSG 0x10
#define K_TCA_FCNT 0x6
#define K_TCA_HW_OFFLOAD 0xc
#define K_TCA_INGRESS_BLOCK 0xd
#define K_TCA_KIND 0x1
#define K_TCA_OPTIONS 0x2
#define K_TCA_PAD 0x9
#define K_TCA_RATE 0x5
#define K_TCA_STAB 0x8
#define K_TCA_STAB_BASE 0x1
#define K_TCA_STAB_DATA 0x2
#define K_TCA_STAB_UNSPEC 0
#define K_TCA_STATS 0x3
#define K_TCA_STATS2 0x7
#define K_TCA_STATS_APP 0x4
#define K_TCA_STATS_BASIC 0x1
#define K_TCA_STATS_BASIC_HW 0x7
#define K_TCA_STATS_PAD 0x6
#define K_TCA_STATS_PKT64 0x8
#define K_TCA_STATS_QUEUE 0x3
#define K_TCA_STATS_RATE_EST 0x2
#define K_TCA_STATS_RATE_EST64 0x5
#define K_TCA_STATS_UNSPEC 0
#define K_TCA_UNSPEC 0
#define K_TCA_XSTATS 0x4
#define K_TC_H_INGRESS 0xfffffff1
#define K_TC_H_ROOT 0xffffffff
#define K_TC_H_UNSPEC 0
/* clang-format on */
