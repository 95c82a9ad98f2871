/* Written by scripts/generate-constants from the headers of Linux 7.3. Do not edit. */
/* clang-format off */
#define K_NBD_CLEAR_QUE 0xab05
#define K_NBD_CLEAR_SOCK 0xab04
#define K_NBD_DISCONNECT 0xab08
#define K_NBD_DO_IT 0xab03
#define K_NBD_FLAG_CAN_MULTI_CONN 0x100
#define K_NBD_FLAG_HAS_FLAGS 0x1
#define K_NBD_FLAG_READ_ONLY 0x2
#define K_NBD_FLAG_ROTATIONAL 0x10
#define K_NBD_FLAG_SEND_FLUSH 0x4
#define K_NBD_FLAG_SEND_FUA 0x8
#define K_NBD_FLAG_SEND_TRIM 0x20
#define K_NBD_FLAG_SEND_WRITE_ZEROES 0x40
#define K_NBD_PRINT_DEBUG 0xab06
#define K_NBD_SET_BLKSIZE 0xab01
#define K_NBD_SET_FLAGS 0xab0a
#define K_NBD_SET_SIZE 0xab02
#define K_NBD_SET_SIZE_BLOCKS 0xab07
#define K_NBD_SET_SOCK 0xab00
#define K_NBD_SET_TIMEOUT 0xab09
/* clang-format on */
