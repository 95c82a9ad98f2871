/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_SI_KERNEL 0x80
#define K_SI_TKILL (-6)
#define K_SI_USER 0
/* clang-format on */
