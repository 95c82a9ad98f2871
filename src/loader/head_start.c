#include "loader/head_start.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/embedded.h"
#include "state.h"

static const struct {
	const char *name;
	u32 value_size, entries;
} shapes[LARGE_MAPS] = {
	{ "threads", sizeof(struct thread), THREADS_MAX },
	{ "slots_by_tid", sizeof(struct slot_block), SLOT_BLOCKS },
};

static void *make_maps(void *argument)
{
	LIBBPF_OPTS(bpf_map_create_opts, options, .map_flags = BPF_F_MMAPABLE);
	struct head_start *start = argument;

	for (size_t i = 0; i < LARGE_MAPS; i++)
		start->map_fds[i] =
			bpf_map_create(BPF_MAP_TYPE_ARRAY, shapes[i].name, sizeof(u32),
				       shapes[i].value_size, shapes[i].entries, &options);
	return NULL;
}

#ifndef __arm__
/* Both builds read the same types. */
static void *read_types(void *argument)
{
	struct head_start *start = argument;
	struct bpf_object *hooks =
		bpf_object__open_mem(tracer_portable, tracer_portable_end - tracer_portable, NULL);

	start->types_fd = hooks ? memfd_create("kernel types", MFD_CLOEXEC) : -1;
	start->types_error = start->types_fd < 0 ?
				     -errno :
				     kernel_types_extract(&start->types, bpf_object__btf(hooks),
							  start->types_fd);
	bpf_object__close(hooks);
	return NULL;
}
#endif

static void begin(struct early_job *job, void *(*run)(void *), struct head_start *start)
{
	job->is_running = !pthread_create(&job->thread, NULL, run, start);
	if (!job->is_running)
		run(start);
}

static void await(struct early_job *job)
{
	if (job->is_running)
		pthread_join(job->thread, NULL);
	job->is_running = false;
}

void head_start_begin(struct head_start *start, bool verbose)
{
	*start = (struct head_start){ .types_fd = -1 };
	if (!verbose)
		libbpf_set_print(NULL);
#ifndef __arm__
	begin(&start->reading_types, read_types, start);
#endif
	begin(&start->making_maps, make_maps, start);
}

int head_start_await_types(struct head_start *start)
{
	await(&start->reading_types);
	return start->types_error;
}

void head_start_give_maps(struct head_start *start, struct bpf_object *object)
{
	await(&start->making_maps);
	for (size_t i = 0; i < LARGE_MAPS; i++)
		if (start->map_fds[i] >= 0)
			bpf_map__reuse_fd(bpf_object__find_map_by_name(object, shapes[i].name),
					  start->map_fds[i]);
}

void head_start_close(struct head_start *start)
{
	await(&start->reading_types);
	await(&start->making_maps);
	if (start->types_fd >= 0)
		close(start->types_fd);
	for (size_t i = 0; i < LARGE_MAPS; i++)
		if (start->map_fds[i] >= 0)
			close(start->map_fds[i]);
}
