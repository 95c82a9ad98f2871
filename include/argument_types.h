/*
 * Arguments that have no type of ours, but the name of one that the running kernel may describe.
 * Before the first call that needs it, the trace gets that description.
 */
#ifndef AUGTRACE_ARGUMENT_TYPES_H
#define AUGTRACE_ARGUMENT_TYPES_H

#include "decoder.h"

/* The key of a RECORD_SYSCALLS whose BTF begins with one such type. */
#define DESCRIBES_ARGUMENT 1

#define ARGUMENT_TYPES_MAX 32

struct call_with_named_types {
	const char *name;
	/* The register that chooses among them. */
	unsigned int selector;
	/* Returns how many names it gave. */
	size_t (*types)(enum abi abi, u32 selector, const char *names[ARGUMENT_TYPES_MAX]);
};

extern const struct call_with_named_types call_with_named_types;

/* Whether the trace describes that type, with this size and with the layout of the call's ABI. */
bool decoder_knows_type(struct decoder *decoder, const char *name, u32 size);
/* For one that it knows. */
void decode_named_type(struct decoder *decoder, const char *name, const struct place *place);

#endif
