/*
 * The least that any tracer with timings must do: find a thread's state and read the clock twice,
 * in the cheapest kind of program.
 */
#include "../../../bpf/base.h"

#define SLOTS 65536

char LICENSE[] SEC("license") = "Dual MIT/GPL";

struct slot {
	u64 tid, entered, total;
};

struct {
	__uint(type, BPF_MAP_TYPE_ARRAY);
	__uint(max_entries, SLOTS);
	__type(key, u32);
	__type(value, struct slot);
} slots SEC(".maps");

INLINE struct slot *slot_for(u32 tid)
{
	return bpf_map_lookup_elem(&slots, &(u32){ tid % SLOTS });
}

/* NULL unless the thread descends from the loader. */
INLINE struct slot *current_slot(void)
{
	u32 tid = bpf_get_current_pid_tgid();
	struct slot *slot = slot_for(tid);

	return slot && slot->tid == tid ? slot : NULL;
}

/* The loader runs this once, itself. */
SEC("raw_tp")
int adopt(UNUSED void *ctx)
{
	u32 tid = bpf_get_current_pid_tgid();
	struct slot *slot = slot_for(tid);

	if (slot)
		slot->tid = tid;
	return 0;
}

SEC("tracepoint/task/task_newtask")
int follow(const u32 *event)
{
	u32 child = event[2];
	struct slot *slot = slot_for(child);

	if (slot && current_slot())
		slot->tid = child;
	return KEEP_EVENT;
}

SEC("raw_tp/sys_enter")
int enter(UNUSED void *event)
{
	struct slot *slot = current_slot();

	if (slot)
		slot->entered = bpf_ktime_get_ns();
	return KEEP_EVENT;
}

SEC("raw_tp/sys_exit")
int leave(UNUSED void *event)
{
	struct slot *slot = current_slot();

	if (slot)
		slot->total += bpf_ktime_get_ns() - slot->entered;
	return KEEP_EVENT;
}
