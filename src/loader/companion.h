/* A further BPF object, which is loaded with the tracer's settings and shares its maps. */
#ifndef AUGTRACE_LOADER_COMPANION_H
#define AUGTRACE_LOADER_COMPANION_H

#include "loader/object.h"

/* A raw_tp program and its tracepoint. */
struct attachment {
	const char *program, *event;
	/* Some kernels lack the tracepoint. */
	bool is_optional;
};

/* Set the first member, and leave the rest zero. It is to be closed whatever fails. */
struct companion {
	/* The option that asks for it, for messages. */
	const char *option;
	struct bpf_object *bpf;
	int *links;
	size_t link_count;
};

/* These three return 0, or -1 after one line. Between the first two, maps can be sized. */
int companion_open(struct companion *companion, struct view bytes, const struct object *tracer);
int companion_load(struct companion *companion);
/* It passes over the programs that were not loaded. */
int companion_attach(struct companion *companion, const struct attachment *list, size_t count);

void companion_keep_link(struct companion *companion, int link);
void companion_close(struct companion *companion);

/* These two serve a source whose state begins with its companion. */
u64 companion_skipped(void *companion);
void companion_free(void *companion);

struct bpf_program *companion_program(const struct companion *companion, const char *name);
struct bpf_map *companion_map(const struct companion *companion, const char *name);

/* How often the kernel has not run a program. */
u64 program_skipped(int fd);

/* Whether the running kernel has a tracepoint of this name. */
bool kernel_has_tracepoint(const char *name);

#endif
