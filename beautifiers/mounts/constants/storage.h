/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_FALLOC_FL_COLLAPSE_RANGE 0x8
#define K_FALLOC_FL_INSERT_RANGE 0x20
#define K_FALLOC_FL_KEEP_SIZE 0x1
#define K_FALLOC_FL_NO_HIDE_STALE 0x4
#define K_FALLOC_FL_PUNCH_HOLE 0x2
#define K_FALLOC_FL_UNSHARE_RANGE 0x40
#define K_FALLOC_FL_WRITE_ZEROES 0x80
#define K_FALLOC_FL_ZERO_RANGE 0x10
#define K_POSIX_FADV_DONTNEED 0x4
#define K_POSIX_FADV_NOREUSE 0x5
#define K_POSIX_FADV_NORMAL 0
#define K_POSIX_FADV_RANDOM 0x1
#define K_POSIX_FADV_SEQUENTIAL 0x2
#define K_POSIX_FADV_WILLNEED 0x3
#define K_SYNC_FILE_RANGE_WAIT_AFTER 0x4
#define K_SYNC_FILE_RANGE_WAIT_BEFORE 0x1
#define K_SYNC_FILE_RANGE_WRITE 0x2
/* clang-format on */
