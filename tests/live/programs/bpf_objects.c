/*
 * bpf_objects gone PROGRAM_ID...	succeeds if none of them is loaded
 * bpf_objects maps-gone MAP_ID...	the same for maps
 * bpf_objects slots MAP_ID...		prints how many thread slots a tracer has in use
 * bpf_objects exhaust MAP_ID...	takes a tracer's free slots, as 32768 threads would
 * bpf_objects unplug MAP_ID...		takes its rings, as going offline does to a CPU
 */
#include <linux/bpf.h>
#include <stdint.h>

#include "expect.h"

#ifdef __i386__
#define __TARGET_ARCH_x86
#endif
#include "../../../include/state.h"

static long open_by_id(enum bpf_cmd command, const char *id)
{
	union bpf_attr request = { .start_id = strtoul(id, NULL, 10) };

	return CALL(bpf, command, &request, sizeof(request.start_id));
}

static struct bpf_map_info info_of(long map)
{
	struct bpf_map_info info = { 0 };
	union bpf_attr request = { .info = { map, sizeof(info), (uintptr_t)&info } };

	REQUIRE(!CALL(bpf, BPF_OBJ_GET_INFO_BY_FD, &request, sizeof(request.info)));
	return info;
}

static void take_free_slots(long map)
{
	struct bpf_map_info info = info_of(map);
	union bpf_attr request;
	u32 slot;

	if (strcmp(info.name, "free_slots") != 0)
		return;
	memset(&request, 0, sizeof(request));
	request.map_fd = map;
	request.value = (uintptr_t)&slot;
	while (!CALL(bpf, BPF_MAP_LOOKUP_AND_DELETE_ELEM, &request, sizeof(request)))
		continue;
	REQUIRE(errno == ENOENT);
}

static void take_rings(long map)
{
	struct bpf_map_info info = info_of(map);
	union bpf_attr request;
	u32 cpu;

	if (strcmp(info.name, "rings") != 0)
		return;
	memset(&request, 0, sizeof(request));
	request.map_fd = map;
	request.key = (uintptr_t)&cpu;
	for (cpu = 0; cpu < info.max_entries; cpu++)
		REQUIRE(!CALL(bpf, BPF_MAP_DELETE_ELEM, &request, sizeof(request)) ||
			errno == ENOENT);
}

static void print_slots_in_use(long map)
{
	struct bpf_map_info info = info_of(map);
	struct thread thread;
	union bpf_attr request;
	u32 slot = 0, used = 0;

	if (strcmp(info.name, "threads") != 0)
		return;
	memset(&request, 0, sizeof(request));
	request.map_fd = map;
	request.key = (uintptr_t)&slot;
	request.value = (uintptr_t)&thread;
	REQUIRE(info.value_size == sizeof(thread));
	for (; !CALL(bpf, BPF_MAP_LOOKUP_ELEM, &request, sizeof(request)) && thread.uses; slot++)
		used += thread.state != THREAD_FREE;
	printf("%u\n", used);
}

int main(int argc, char **argv)
{
	REQUIRE(argc > 2);
	for (int i = 2; i < argc; i++) {
		if (!strcmp(argv[1], "slots"))
			print_slots_in_use(open_by_id(BPF_MAP_GET_FD_BY_ID, argv[i]));
		else if (!strcmp(argv[1], "exhaust"))
			take_free_slots(open_by_id(BPF_MAP_GET_FD_BY_ID, argv[i]));
		else if (!strcmp(argv[1], "unplug"))
			take_rings(open_by_id(BPF_MAP_GET_FD_BY_ID, argv[i]));
		else if (!strcmp(argv[1], "maps-gone"))
			REQUIRE(open_by_id(BPF_MAP_GET_FD_BY_ID, argv[i]) < 0 && errno == ENOENT);
		else
			REQUIRE(open_by_id(BPF_PROG_GET_FD_BY_ID, argv[i]) < 0 && errno == ENOENT);
	}
	return 0;
}
