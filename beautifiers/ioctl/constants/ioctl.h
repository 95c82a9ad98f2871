/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_FIOCLEX 0x5451
#define K_FIONCLEX 0x5450
#define K_O_CLOEXEC 0x80000
#define K_SIOCPROTOPRIVATE 0x89e0
#define K_TIOCGPTPEER 0x5441
#define K__IOC_DIRMASK 0x3
#define K__IOC_DIRSHIFT 0x1e
#define K__IOC_NONE 0
#define K__IOC_NRMASK 0xff
#define K__IOC_READ 0x2
#define K__IOC_SIZEMASK 0x3fff
#define K__IOC_SIZESHIFT 0x10
#define K__IOC_TYPEMASK 0xff
#define K__IOC_TYPESHIFT 0x8
#define K__IOC_WRITE 0x1
/* clang-format on */
