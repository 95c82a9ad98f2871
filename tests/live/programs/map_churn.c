/* Updates a BPF map of its own until it is killed. The kernel holds classic hooks off meanwhile. */
#include <linux/bpf.h>
#include <sys/resource.h>

#include "expect.h"

#define VALUE_SIZE 16384

int main(void)
{
	static char value[VALUE_SIZE];
	static union bpf_attr map, update;
	static unsigned int key;

	/* Before Linux 5.11, all of a user's maps count against this limit. */
	REQUIRE(!setrlimit(RLIMIT_MEMLOCK, &(struct rlimit){ RLIM_INFINITY, RLIM_INFINITY }));
	map.map_type = BPF_MAP_TYPE_ARRAY;
	map.key_size = sizeof(key);
	map.value_size = sizeof(value);
	map.max_entries = 1;
	REQUIRE(CALL(bpf, BPF_MAP_CREATE, &map, sizeof(map)) >= 0);
	update.map_fd = last_result;
	update.key = (unsigned long)&key;
	update.value = (unsigned long)value;
	for (;;)
		REQUIRE(!CALL(bpf, BPF_MAP_UPDATE_ELEM, &update, sizeof(update)));
}
