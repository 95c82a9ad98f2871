/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_EBADF 0x9
#define K_EINVAL 0x16
#define K_EOVERFLOW 0x4b
#define K_ESPIPE 0x1d
#define K_RWF_APPEND 0x10
#define K_RWF_ATOMIC 0x40
#define K_RWF_DONTCACHE 0x80
#define K_RWF_DSYNC 0x2
#define K_RWF_HIPRI 0x1
#define K_RWF_NOAPPEND 0x20
#define K_RWF_NOSIGNAL 0x100
#define K_RWF_NOWAIT 0x8
#define K_RWF_SYNC 0x4
#define K_SEEK_CUR 0x1
#define K_SEEK_DATA 0x3
#define K_SEEK_END 0x2
#define K_SEEK_HOLE 0x4
#define K_SEEK_SET 0
#define K_SPLICE_F_GIFT 0x8
#define K_SPLICE_F_MORE 0x4
#define K_SPLICE_F_MOVE 0x1
#define K_SPLICE_F_NONBLOCK 0x2
/* clang-format on */
