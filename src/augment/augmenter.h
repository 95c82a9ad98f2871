/* One augmenter's BPF object. */
#ifndef AUGTRACE_AUGMENT_AUGMENTER_H
#define AUGTRACE_AUGMENT_AUGMENTER_H

#include <bpf/libbpf.h>

#include "catalog.h"
#include "value.h"

struct augmenter_program {
	struct bpf_program *bpf;
	const struct syscall *syscall;
	bool at_exit;
};

struct augmenter {
	char *path;
	bool verbose;
	/* libbpf borrows the file's bytes and the room for the verifier's log. */
	u8 *file;
	char *log;
	struct bpf_object *bpf;
	struct augmenter_program *programs;
	size_t program_count;
};

/* Each returns 0, or -1 after saying why. Either way the augmenter is to be closed. */
int augmenter_open(struct augmenter *augmenter, const char *name, u32 index, bool verbose);
int augmenter_load(struct augmenter *augmenter, const struct bpf_object *tracer,
		   enum bpf_prog_type kind);
void augmenter_close(struct augmenter *augmenter);

struct view augmenter_btf(const struct augmenter *augmenter);

/* NULL if it has none for that side of the call. */
const struct augmenter_program *augmenter_program(const struct augmenter *augmenter,
						  const struct syscall *syscall, bool at_exit);

#endif
