/* The arrays of messages that sendmmsg and recvmmsg take. */
#ifndef AUGTRACE_BEAUTIFIERS_MMSG_H
#define AUGTRACE_BEAUTIFIERS_MMSG_H

#include "decoder.h"
#include "planner.h"

void decode_mmsg(struct decoder *decoder, const struct type *type, const struct place *place);
void plan_mmsg(struct planner *planner, const struct type *type, struct location location);

/*
 * Points to "vlen" messages, of which the kernel updates only as many as the call returns. With
 * TRAIT_OUT, those are all that is shown.
 */
#define MMSG(direction, message) \
	TYPE(.kind = TYPE_CUSTOM, .noun = "array", .traits = (direction), .target = (message), \
	     .decode = decode_mmsg, .plan = plan_mmsg)
#define MMSGHDR(header) KERNEL_STRUCT("mmsghdr", { "msg_hdr", header }, { "msg_len", AFTER(UINT) })

#endif
