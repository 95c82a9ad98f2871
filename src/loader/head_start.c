#include "loader/head_start.h"

#include <bpf/bpf.h>
#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/embedded.h"
#include "base/thread.h"
#include "state.h"

static const struct large_map shapes[LARGE_MAPS] = {
	{ .name = "threads", .value_size = sizeof(struct thread), .entries = THREADS_MAX },
	{ .name = "slots_by_tid", .value_size = sizeof(struct slot_block), .entries = SLOT_BLOCKS },
};

static void *make_map(void *argument)
{
	LIBBPF_OPTS(bpf_map_create_opts, options, .map_flags = BPF_F_MMAPABLE);
	struct large_map *map = argument;

	map->fd = bpf_map_create(BPF_MAP_TYPE_ARRAY, map->name, sizeof(u32), map->value_size,
				 map->entries, &options);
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

static void begin(struct early_job *job, void *(*run)(void *), void *argument)
{
	job->is_running = thread_start(&job->thread, run, argument);
	if (!job->is_running)
		run(argument);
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
	for (size_t i = 0; i < LARGE_MAPS; i++) {
		start->maps[i] = shapes[i];
		begin(&start->maps[i].making, make_map, &start->maps[i]);
	}
}

int head_start_await_types(struct head_start *start)
{
	await(&start->reading_types);
	return start->types_error;
}

void head_start_give_maps(struct head_start *start, struct bpf_object *object)
{
	for (struct large_map *map = start->maps; map < start->maps + LARGE_MAPS; map++) {
		await(&map->making);
		if (map->fd >= 0)
			bpf_map__reuse_fd(bpf_object__find_map_by_name(object, map->name), map->fd);
	}
}

void head_start_close(struct head_start *start)
{
	await(&start->reading_types);
	if (start->types_fd >= 0)
		close(start->types_fd);
	for (struct large_map *map = start->maps; map < start->maps + LARGE_MAPS; map++) {
		await(&map->making);
		if (map->fd >= 0)
			close(map->fd);
	}
}
