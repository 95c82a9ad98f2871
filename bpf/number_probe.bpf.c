/* Run with BPF_PROG_TEST_RUN: gives the syscall number behind the perf fd of a syscalls:* event. */
#include "kernel.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct syscall_metadata {
	int syscall_nr;
};

struct trace_event_call {
	void *data;
};

struct perf_event {
	struct trace_event_call *tp_event;
};

#pragma clang attribute pop

char LICENSE[] SEC("license") = "Dual MIT/GPL";

SEC("raw_tp")
int number_probe(const u64 *fd)
{
	u64 files = KREAD(task_struct, bpf_get_current_task(), files);
	u64 slots = KREAD(fdtable, KREAD(files_struct, files, fdt), fd);
	u64 event = KREAD(file, kernel_word(slots, *fd), private_data);
	u64 metadata = KREAD(trace_event_call, KREAD(perf_event, event, tp_event), data);

	return metadata ? (int)KREAD(syscall_metadata, metadata, syscall_nr) : -1;
}
