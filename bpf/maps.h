/* The tracer's maps. User space sets the sizes that are 0 here. */
#ifndef AUGTRACE_BPF_MAPS_H
#define AUGTRACE_BPF_MAPS_H

#include "base.h"
#include "state.h"

const volatile struct settings settings;

#define SHARED_ARRAY(name, value_type, entries) \
	struct { \
		__uint(type, BPF_MAP_TYPE_ARRAY); \
		__uint(map_flags, BPF_F_MMAPABLE); \
		__uint(max_entries, entries); \
		__type(key, u32); \
		__type(value, value_type); \
	} name SEC(".maps")

SHARED_ARRAY(plans, struct plan, PLANS);
SHARED_ARRAY(steps, struct step, 0);
SHARED_ARRAY(threads, struct thread, THREADS_MAX);
SHARED_ARRAY(lanes, struct lane, 0);
SHARED_ARRAY(slots_by_tid, struct slot_block, SLOT_BLOCKS);

/* The only writable variable, so that it is the whole of the .bss map. */
struct control control;

struct {
	__uint(type, BPF_MAP_TYPE_STACK);
	__uint(max_entries, THREADS_MAX);
	__type(value, u32);
} free_slots SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, TARGETS_MAX);
	__type(key, struct target);
	__type(value, u32);
} targets SEC(".maps");

struct {
	__uint(type, BPF_MAP_TYPE_PERF_EVENT_ARRAY);
	__uint(key_size, sizeof(u32));
	__uint(value_size, sizeof(u32));
} rings SEC(".maps");

INLINE void *array_at(void *map, u32 index)
{
	return bpf_map_lookup_elem(map, &index);
}

#endif
