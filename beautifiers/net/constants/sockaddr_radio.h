/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NFC_LLCP_MAX_SERVICE_NAME 0x3f
#define K_NFC_PROTO_FELICA 0x3
#define K_NFC_PROTO_ISO14443 0x4
#define K_NFC_PROTO_ISO14443_B 0x6
#define K_NFC_PROTO_ISO15693 0x7
#define K_NFC_PROTO_JEWEL 0x1
#define K_NFC_PROTO_MIFARE 0x2
#define K_NFC_PROTO_NFC_DEP 0x5
/* clang-format on */
