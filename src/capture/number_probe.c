#include "capture/number_probe.h"

#include <bpf/bpf.h>
#include <bpf/libbpf.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/memory.h"
#include "base/ring.h"
#include "loader/closer.h"

/* If it fails the calls still show, by number; and if BPF as a whole does, the tracer says why. */
static struct bpf_object *load(void)
{
	libbpf_print_fn_t print = libbpf_set_print(NULL);
	struct bpf_object *bpf = bpf_object__open_mem(
		number_probe_object,
		(uintptr_t)number_probe_object_end - (uintptr_t)number_probe_object, NULL);

	if (bpf && bpf_object__load(bpf)) {
		bpf_object__close(bpf);
		bpf = NULL;
	}
	libbpf_set_print(print);
	return bpf;
}

int number_probe_ask(struct number_probe *probe, int tracepoint_id)
{
	struct perf_event_attr event = { .type = PERF_TYPE_TRACEPOINT,
					 .config = tracepoint_id,
					 .disabled = 1 };
	u64 argument;
	LIBBPF_OPTS(bpf_test_run_opts, run, .ctx_in = &argument, .ctx_size_in = sizeof(argument));
	int fd;

	if (!probe->was_loaded)
		probe->bpf = load();
	probe->was_loaded = true;
	fd = probe->bpf ? perf_open(event, 0, -1) : -1;
	if (fd < 0)
		return -1;
	probe->fds = must_reallocarray(probe->fds, probe->fd_count + 1, sizeof(fd));
	probe->fds[probe->fd_count++] = fd;
	argument = fd;
	if (bpf_prog_test_run_opts(bpf_program__fd(bpf_object__next_program(probe->bpf, NULL)),
				   &run))
		return -1;
	return (int)run.retval;
}

void number_probe_close(struct number_probe *probe)
{
	bpf_object__close(probe->bpf);
	if (close_in_background(probe->fds, probe->fd_count))
		close_in_parallel(probe->fds, probe->fd_count);
	free(probe->fds);
}
