/* Hooks that do nothing, to show what the kernel charges every process for having them. */
#include "../../../bpf/base.h"

char LICENSE[] SEC("license") = "Dual MIT/GPL";

SEC("raw_tp/sys_enter")
int enter(UNUSED void *event)
{
	return KEEP_EVENT;
}

SEC("raw_tp/sys_exit")
int leave(UNUSED void *event)
{
	return KEEP_EVENT;
}
