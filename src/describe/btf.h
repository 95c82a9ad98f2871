/* Decodes a C value from its BTF type. */
#ifndef AUGTRACE_DESCRIBE_BTF_H
#define AUGTRACE_DESCRIBE_BTF_H

#include <bpf/btf.h>

#include "decoder.h"

/* Parses bytes that may be anything, or returns NULL. Every id and name in the result is sound. */
struct btf *btf_parse_untrusted(struct view bytes);

/* Whether the name can be a label. */
bool is_identifier(const char *name);

/* Without typedefs and qualifiers. Gives void for a loop of them. */
const struct btf_type *btf_bare_type(const struct btf *btf, u32 id);

/* 0 for void, for a struct that is only declared, and for what makes no sense. */
u32 btf_size_of(const struct btf *btf, u32 id);

/*
 * Emits what lies at `address`, of the type `target`; or returns false to show the address. It is
 * also asked, with a target of 0, about each unsigned 64-bit number, as those often hold addresses.
 */
typedef bool pointer_follower(void *context, u64 address, u32 target);

/* Emits one value. `follow` may be NULL. */
void decode_btf(struct decoder *decoder, const struct btf *btf, u32 id, const struct place *place,
		pointer_follower *follow, void *context);

/* For several values that share one bound on depth and work. Those two start at 0. */
struct btf_walk {
	struct decoder *decoder;
	const struct btf *btf;
	pointer_follower *follow;
	void *context;
	u32 depth, steps;
};

void btf_walk_value(struct btf_walk *walk, u32 id, const struct place *place);
void btf_walk_array(struct btf_walk *walk, u32 element, u64 count, const struct place *place);

#endif
