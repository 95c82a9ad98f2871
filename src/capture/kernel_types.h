/*
 * The few kernel types that the BPF object reads. libbpf searches all of its target BTF once for
 * each of them, which against the kernel's 150,000 types took a third of our start-up.
 */
#ifndef AUGTRACE_CAPTURE_KERNEL_TYPES_H
#define AUGTRACE_CAPTURE_KERNEL_TYPES_H

#include <bpf/btf.h>

#include "integers.h"

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"

struct kernel_types {
	/* The kernel's ids for bpf_rdonly_cast() and struct pt_regs; 0 if it lacks the first. */
	u32 cast_function, castable_words;
};

/*
 * Writes the kernel's versions of the structs and enums in `wanted` to `fd`, as BTF. Returns 0 or
 * a negative errno.
 */
int kernel_types_extract(struct kernel_types *types, const struct btf *wanted, int fd);

#endif
