/* The places in an augmenter's source that attach or read something, as its BTF describes them. */
#ifndef AUGTRACE_DESCRIBE_SITES_H
#define AUGTRACE_DESCRIBE_SITES_H

#include <augtrace/augmenter.h>

#include "describe/btf.h"

/* One for each bit of augtrace_call.faulted. With two programs each, they use all 33 tail calls. */
#define AUGMENTERS_MAX 16

struct site {
	bool exists;
	/* NULL for the target of a pointer. */
	const char *label;
	u32 type;
};

/* Fills in those of the zeroed `sites` that a sound BTF has. */
void sites_find(const struct btf *btf, struct site sites[AUGTRACE_SITES]);

#endif
