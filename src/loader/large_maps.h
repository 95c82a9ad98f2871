/* Has the kernel clear the two largest maps on another CPU, while this one reads its types. */
#ifndef AUGTRACE_LOADER_LARGE_MAPS_H
#define AUGTRACE_LOADER_LARGE_MAPS_H

#include <bpf/libbpf.h>
#include <pthread.h>

#define LARGE_MAPS 2

struct large_maps {
	pthread_t maker;
	bool is_making;
	int fds[LARGE_MAPS];
};

void large_maps_begin(struct large_maps *maps);

/* One that could not be made is left to libbpf, which then says why. */
void large_maps_give(struct large_maps *maps, struct bpf_object *object);
void large_maps_close(struct large_maps *maps);

#endif
