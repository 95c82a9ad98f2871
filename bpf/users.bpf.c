/* Reports each change of a thread's real user. Only its own calls can make one. */
#include "task.h"
#include "user_change.h"

struct {
	__uint(type, BPF_MAP_TYPE_RINGBUF);
	__uint(max_entries, 1 << 20);
} changes SEC(".maps");

/* By thread. One that is forgotten, or new, only reports its user again. */
struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, THREADS_MAX);
	__type(key, u32);
	__type(value, u32);
} users SEC(".maps");

SEC("raw_tp")
int user_check(UNUSED void *ctx)
{
	u32 id = bpf_get_current_pid_tgid();
	struct user_change change = { .uid = bpf_get_current_uid_gid() };
	const u32 *known = bpf_map_lookup_elem(&users, &id);

	if (known && *known == change.uid)
		return 0;
	change.time = bpf_ktime_get_ns();
	change.tid = task_visible_id(current_task());
	if (!bpf_ringbuf_output(&changes, &change, sizeof(change), 0))
		bpf_map_update_elem(&users, &id, &change.uid, BPF_ANY);
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
