/*
 * What loading the hooks needs and no option changes: the kernel's types, and the two largest maps,
 * which take long to clear. Threads of their own get them ready while the plans are compiled.
 */
#ifndef AUGTRACE_LOADER_HEAD_START_H
#define AUGTRACE_LOADER_HEAD_START_H

#include <bpf/libbpf.h>
#include <pthread.h>

#include "loader/kernel_types.h"

#define LARGE_MAPS 2

struct early_job {
	pthread_t thread;
	bool is_running;
};

struct large_map {
	const char *name;
	u32 value_size, entries;
	struct early_job making;
	int fd;
};

struct head_start {
	struct large_map maps[LARGE_MAPS];
	struct early_job reading_types;
	struct kernel_types types;
	/* The file that kernel_types_extract() has written, and its result. */
	int types_fd, types_error;
};

/* Unless `verbose`, it also silences libbpf. */
void head_start_begin(struct head_start *start, bool verbose);

/* Returns 0 or a negative errno. */
int head_start_await_types(struct head_start *start);

/* One that could not be made is left to libbpf, which then says why. */
void head_start_give_maps(struct head_start *start, struct bpf_object *object);
void head_start_close(struct head_start *start);

#endif
