/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NLMSG_DONE 0x3
#define K_NLMSG_ERROR 0x2
#define K_NLMSG_MIN_TYPE 0x10
#define K_NLM_F_ACK_TLVS 0x200
#define K_NLM_F_CAPPED 0x100
/* clang-format on */
