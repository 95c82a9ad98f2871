#include "capture/fence.h"

#include <bpf/bpf.h>
#include <stdatomic.h>

int fence_cpu(const struct object *object, u32 cpu)
{
	LIBBPF_OPTS(bpf_test_run_opts, run, .flags = BPF_F_TEST_RUN_ON_CPU, .cpu = cpu);

	return bpf_prog_test_run_opts(object->flush_fd, &run) ? -1 : (int)run.retval;
}

void fence_hooks(const struct object *object)
{
	for (u32 cpu = 0; !STORES_KEEP_ORDER && cpu < object->cpus; cpu++)
		fence_cpu(object, cpu);
	atomic_thread_fence(memory_order_acquire);
}
