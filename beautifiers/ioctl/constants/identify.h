/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_SIOCPROTOPRIVATE 0x89e0
#define K__IOC_DIRSHIFT 0x1e
#define K__IOC_READ 0x2
#define K__IOC_WRITE 0x1
/* clang-format on */
