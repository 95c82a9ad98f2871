/*
 * The few kernel types that the BPF object reads. libbpf searches all of its target BTF once for
 * each of them, which against the kernel's 150,000 types took a third of our start-up.
 */
#ifndef AUGTRACE_LOADER_KERNEL_TYPES_H
#define AUGTRACE_LOADER_KERNEL_TYPES_H

#include <bpf/btf.h>

#include "casts.h"
#include "integers.h"

#define KERNEL_BTF "/sys/kernel/btf/vmlinux"

/* How many arguments these tracepoints of io_uring have, or 0 if the kernel lacks them. */
struct ring_tracepoints {
	u32 submit_sqe, submit_req, complete;
};

struct kernel_types {
	struct ring_tracepoints rings;
	/* The kernel's id for bpf_rdonly_cast(), or 0. */
	u32 cast_function;
	u32 casts[CAST_TYPES];
};

/*
 * Writes the kernel's versions of the structs and enums in `wanted` to `fd`, as BTF. Returns 0 or
 * a negative errno.
 */
int kernel_types_extract(struct kernel_types *types, const struct btf *wanted, int fd);

/* Replaces the stand-ins in the ELF file of the direct build. */
void kernel_types_fill_in(const struct kernel_types *types, void *object, size_t size);

#endif
