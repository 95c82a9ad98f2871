#ifndef AUGTRACE_BASE_BTF_COPY_H
#define AUGTRACE_BASE_BTF_COPY_H

#include <bpf/btf.h>

#include "integers.h"

/* Copies types from one BTF to another, each once. Pointers inside them become void pointers. */
struct btf_copier {
	const struct btf *from;
	struct btf *to;
	/* For each id in `from`, that of its copy or 0. */
	u32 *copies;
};

struct btf_copier btf_copier_new(struct btf *to, const struct btf *from);
void btf_copier_free(struct btf_copier *copier);

/* Returns the id of the copy, or a negative error. */
int btf_copy(struct btf_copier *copier, u32 id);

#endif
