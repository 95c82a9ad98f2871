/* Follows waits from thread to thread, and finds where they close. */
#ifndef AUGTRACE_CAUSES_CHAIN_H
#define AUGTRACE_CAUSES_CHAIN_H

#include "causes/waits.h"
#include "decode/decode.h"

struct chain {
	struct wait_finder finder;
	struct decoder *decoder;
	/* Of every call, since a holder may be in one that is not selected. NULL until needed. */
	struct plans *plans;
	/* What each thread was found to do, by its id. */
	struct table links;
	/* The body of a CHUNK_HOLDERS, after room for its header. */
	u8 *chunk;
};

void chain_open(struct chain *chain, struct census *census, const struct object *object,
		struct decoder *decoder);
void chain_forget(struct chain *chain);
void chain_close(struct chain *chain);

/* These return a CHUNK_HOLDERS that is valid until the next call, or NULL. */
const struct chunk *chain_of_holders(struct chain *chain, const struct record_task *waiter,
				     const struct holders *holders, u64 flags);
/* For a call that is still running. It uses the decoder. */
const struct chunk *chain_follow(struct chain *chain, const struct record_call *call);

#endif
