/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_IOCB_CMD_FDSYNC 0x3
#define K_IOCB_CMD_FSYNC 0x2
#define K_IOCB_CMD_NOOP 0x6
#define K_IOCB_CMD_POLL 0x5
#define K_IOCB_CMD_PREAD 0
#define K_IOCB_CMD_PREADV 0x7
#define K_IOCB_CMD_PWRITE 0x1
#define K_IOCB_CMD_PWRITEV 0x8
#define K_IOCB_FLAG_IOPRIO 0x2
#define K_IOCB_FLAG_RESFD 0x1
/* clang-format on */
