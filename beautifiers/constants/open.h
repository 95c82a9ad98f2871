/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_FASYNC 0x2000
#define K_O_ACCMODE 0x3
#define K_O_APPEND 0x400
#define K_O_CLOEXEC 0x80000
#define K_O_CREAT 0x40
#define K_O_DIRECT 0x4000, 0x4000, 0x10000, 0x10000
#define K_O_DIRECTORY 0x10000, 0x10000, 0x4000, 0x4000
#define K_O_DSYNC 0x1000
#define K_O_EXCL 0x80
#define K_O_LARGEFILE 0x8000, 0x8000, 0x20000, 0x20000
#define K_O_NOATIME 0x40000
#define K_O_NOCTTY 0x100
#define K_O_NOFOLLOW 0x20000, 0x20000, 0x8000, 0x8000
#define K_O_NONBLOCK 0x800
#define K_O_PATH 0x200000
#define K_O_RDONLY 0
#define K_O_RDWR 0x2
#define K_O_SYNC 0x101000
#define K_O_TMPFILE 0x410000, 0x410000, 0x404000, 0x404000
#define K_O_TRUNC 0x200
#define K_O_WRONLY 0x1
#define K___O_TMPFILE 0x400000
/* clang-format on */
