/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_ENOSYS 0x26
#define K_VM86_ENTER 0x1, 0x1, ABSENT, ABSENT
#define K_VM86_ENTER_NO_BYPASS 0x2, 0x2, ABSENT, ABSENT
#define K_VM86_FREE_IRQ 0x4, 0x4, ABSENT, ABSENT
#define K_VM86_GET_AND_RESET_IRQ 0x6, 0x6, ABSENT, ABSENT
#define K_VM86_GET_IRQ_BITS 0x5, 0x5, ABSENT, ABSENT
#define K_VM86_PLUS_INSTALL_CHECK 0, 0, ABSENT, ABSENT
#define K_VM86_REQUEST_IRQ 0x3, 0x3, ABSENT, ABSENT
/* clang-format on */
