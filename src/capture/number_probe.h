/* Asks the kernel which syscall number a syscalls:* tracepoint stands for. tracefs does not say. */
#ifndef AUGTRACE_CAPTURE_NUMBER_PROBE_H
#define AUGTRACE_CAPTURE_NUMBER_PROBE_H

#include <stdbool.h>
#include <stddef.h>

/* Starts as all zeroes. */
struct number_probe {
	bool was_loaded;
	/* NULL if the kernel refused it. */
	struct bpf_object *bpf;
	int *fds;
	size_t fd_count;
};

/* -1 if it cannot be found out. */
int number_probe_ask(struct number_probe *probe, int tracepoint_id);
void number_probe_close(struct number_probe *probe);

#endif
