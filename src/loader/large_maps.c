#include "loader/large_maps.h"

#include <bpf/bpf.h>
#include <unistd.h>

#include "state.h"

static const struct {
	const char *name;
	u32 value_size, entries;
} shapes[LARGE_MAPS] = {
	{ "threads", sizeof(struct thread), THREADS_MAX },
	{ "slots_by_tid", sizeof(struct slot_block), SLOT_BLOCKS },
};

static void *make(void *argument)
{
	LIBBPF_OPTS(bpf_map_create_opts, options, .map_flags = BPF_F_MMAPABLE);
	struct large_maps *maps = argument;

	for (size_t i = 0; i < LARGE_MAPS; i++)
		maps->fds[i] = bpf_map_create(BPF_MAP_TYPE_ARRAY, shapes[i].name, sizeof(u32),
					      shapes[i].value_size, shapes[i].entries, &options);
	return NULL;
}

void large_maps_begin(struct large_maps *maps)
{
	*maps = (struct large_maps){ .fds = { -1, -1 } };
	maps->is_making = !pthread_create(&maps->maker, NULL, make, maps);
}

static void await(struct large_maps *maps)
{
	if (maps->is_making)
		pthread_join(maps->maker, NULL);
	maps->is_making = false;
}

void large_maps_give(struct large_maps *maps, struct bpf_object *object)
{
	await(maps);
	for (size_t i = 0; i < LARGE_MAPS; i++)
		if (maps->fds[i] >= 0)
			bpf_map__reuse_fd(bpf_object__find_map_by_name(object, shapes[i].name),
					  maps->fds[i]);
}

void large_maps_close(struct large_maps *maps)
{
	await(maps);
	for (size_t i = 0; i < LARGE_MAPS; i++)
		if (maps->fds[i] >= 0)
			close(maps->fds[i]);
}
