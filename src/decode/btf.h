/* Decodes a C value from its BTF type. */
#ifndef AUGTRACE_DECODE_BTF_H
#define AUGTRACE_DECODE_BTF_H

#include <bpf/btf.h>

#include "decoder.h"

/* Parses bytes that may be anything, or returns NULL. Every id and name in the result is sound. */
struct btf *btf_parse_untrusted(struct view bytes);

/* Gives the memory that a pointer leads to; its `bytes.data` is NULL to show the address alone. */
typedef struct place pointer_follower(void *context, u64 address);

/* Emits one value. `follow` may be NULL. */
void decode_btf(struct decoder *decoder, const struct btf *btf, u32 id, const struct place *place,
		pointer_follower *follow, void *context);

#endif
