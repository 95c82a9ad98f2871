/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_IB_DEVICE_NAME_MAX 0x40
#define K_SMC_DIAG_CONNINFO 0x1
#define K_SMC_DIAG_DMBINFO 0x4
#define K_SMC_DIAG_FALLBACK 0x5
#define K_SMC_DIAG_LGRINFO 0x2
#define K_SMC_DIAG_MODE_FALLBACK_TCP 0x1
#define K_SMC_DIAG_MODE_SMCD 0x2
#define K_SMC_DIAG_MODE_SMCR 0
#define K_SMC_DIAG_NONE 0
#define K_SMC_DIAG_SHUTDOWN 0x3
/* clang-format on */
