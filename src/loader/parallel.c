#include "loader/parallel.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/thread.h"
#include "integers.h"
#include "names.h"

/* In instructions. */
#define LONG_PROGRAM 3000

struct verification {
	struct verification *next;
	struct bpf_program *program;
	struct bpf_prog_load_opts options;
	pthread_t thread;
	/* Or minus the errno. */
	int fd;
	size_t count;
	struct bpf_insn instructions[];
};

static void *verify(void *argument)
{
	struct verification *job = argument;

	/* With few CPUs, the longest job would otherwise be left to run alone at the end. */
	if (job->count >= LONG_PROGRAM)
		thread_favour(0);
	job->fd = bpf_prog_load(bpf_program__type(job->program), bpf_program__name(job->program),
				"Dual MIT/GPL", job->instructions, job->count, &job->options);
	return NULL;
}

/* libbpf calls this with the finished instructions, and then loads the stand-in that it leaves. */
static int hand_over(struct bpf_program *program, struct bpf_prog_load_opts *options, long cookie)
{
	struct bpf_insn stand_in[] = { { .code = BPF_ALU64 | BPF_MOV },
				       { .code = BPF_JMP | BPF_EXIT } };
	struct parallel_loader *loader = (void *)cookie;
	size_t count = bpf_program__insn_cnt(program), size = count * sizeof(struct bpf_insn);
	struct verification *job;

	if (loader->is_off)
		return 0;
	job = must_calloc(1, sizeof(*job) + size);
	*job = (struct verification){ loader->pending, program, *options, .count = count };
	/* A newer libbpf has a larger struct, and would write past the end of this copy. */
	job->options.sz = AT_MOST(options->sz, sizeof(job->options));
	memcpy(job->instructions, bpf_program__insns(program), size);
	if (!thread_start(&job->thread, verify, job)) {
		free(job);
		return 0;
	}
	loader->pending = job;
	options->func_info = options->line_info = NULL;
	options->func_info_cnt = options->line_info_cnt = 0;
	return bpf_program__set_insns(program, stand_in, ARRAY_SIZE(stand_in));
}

/* Only the handler of unknown sections stays with a program whose type is changed. */
void parallel_begin(struct parallel_loader *loader, bool is_off)
{
	LIBBPF_OPTS(libbpf_prog_handler_opts, options, .cookie = (long)loader,
		    .prog_prepare_load_fn = hand_over);

	*loader = (struct parallel_loader){ .is_off = is_off };
	loader->handler = libbpf_register_prog_handler(NULL, BPF_PROG_TYPE_TRACEPOINT, 0, &options);
}

void parallel_end(struct parallel_loader *loader)
{
	libbpf_unregister_prog_handler(loader->handler);
}

/* The program takes over the number of its stand-in's fd, so that libbpf goes on owning it. */
static int take_place(const struct verification *job)
{
	if (job->fd < 0)
		return job->fd;
	return dup3(job->fd, bpf_program__fd(job->program), O_CLOEXEC) < 0 ? -errno : 0;
}

int parallel_load(struct parallel_loader *loader, struct bpf_object *object)
{
	int error = bpf_object__load(object);

	while (loader->pending) {
		struct verification *job = loader->pending;

		loader->pending = job->next;
		pthread_join(job->thread, NULL);
		error = error ?: take_place(job);
		if (job->fd >= 0)
			close(job->fd);
		free(job);
	}
	return error;
}
