/*
 * Most of the start is the verifier's time, and libbpf loads one program after another. Those in
 * the section "parallel" are verified in threads of their own meanwhile.
 */
#ifndef AUGTRACE_LOADER_PARALLEL_H
#define AUGTRACE_LOADER_PARALLEL_H

#include <bpf/libbpf.h>

struct parallel_loader {
	int handler;
	/* libbpf then loads every program itself, and shows the verifier's log. */
	bool is_off;
	struct verification *pending;
};

/* Objects that are opened in between may use the section. Its programs are tracepoint ones. */
void parallel_begin(struct parallel_loader *loader, bool is_off);
void parallel_end(struct parallel_loader *loader);

/* In place of bpf_object__load(), and with the same result. */
int parallel_load(struct parallel_loader *loader, struct bpf_object *object);

#endif
