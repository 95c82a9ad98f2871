/* The ioctls of network block devices. */
#include "ioctl/families.h"

/* Constants from: linux/nbd.h */
#include "constants/nbd.h"

/* These are what the server sent, so they include flags of the protocol that Linux ignores. */
static const struct names server_flags =
	NAMES(NAME(NBD_FLAG_, HAS_FLAGS), NAME(NBD_FLAG_, READ_ONLY), NAME(NBD_FLAG_, SEND_FLUSH),
	      NAME(NBD_FLAG_, SEND_FUA), NAME(NBD_FLAG_, ROTATIONAL), NAME(NBD_FLAG_, SEND_TRIM),
	      NAME(NBD_FLAG_, SEND_WRITE_ZEROES),
	      NAME_SPELLED("NBD_FLAG_SEND_DF", "SEND_DF", 1 << 7), NAME(NBD_FLAG_, CAN_MULTI_CONN),
	      NAME_SPELLED("NBD_FLAG_SEND_RESIZE", "SEND_RESIZE", 1 << 9),
	      NAME_SPELLED("NBD_FLAG_SEND_CACHE", "SEND_CACHE", 1 << 10));

const struct ioctl_family nbd_family = {
	.letters = "\xab",
	.sized = NAMES(NAME_WITH(, NBD_SET_BLKSIZE, ULONG), NAME_WITH(, NBD_SET_SIZE, ULONG),
		       NAME_WITH(, NBD_SET_SIZE_BLOCKS, ULONG), NAME_WITH(, NBD_SET_TIMEOUT, ULONG),
		       NAME_WITH(, NBD_SET_FLAGS, FLAGS(server_flags)),
		       NAME_WITH(, NBD_DO_IT, IGNORED), NAME_WITH(, NBD_CLEAR_SOCK, IGNORED),
		       NAME_WITH(, NBD_CLEAR_QUE, IGNORED), NAME_WITH(, NBD_PRINT_DEBUG, IGNORED),
		       NAME_WITH(, NBD_DISCONNECT, IGNORED)),
	.planned = NAMES(NAME_WITH(, NBD_SET_SOCK, FD)),
};
