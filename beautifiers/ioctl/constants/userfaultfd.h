/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_UFFDIO_UNREGISTER 0x8010aa01
#define K_UFFDIO_WAKE 0x8010aa02
/* clang-format on */
