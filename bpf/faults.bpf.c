/* Hooks on the software events that begin and end a page fault. */
#include "pids.h"
#include "span_records.h"
#include "threads.h"
#include "tracees.h"
#include "user_stack.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct vm_area_struct___mapped {
	unsigned long vm_start, vm_pgoff;
	struct file *vm_file;
};

#pragma clang attribute pop

/* The kernel's struct bpf_perf_event_data. */
struct fault_event {
#ifdef __TARGET_ARCH_x86
	u64 registers[X86_SAVED_SP + 2];
#else
	u64 registers[ARM64_SAVED_STATE + 1];
#endif
	u64 period, address;
};

#ifdef __TARGET_ARCH_x86
#define SAVED_PC X86_SAVED_PC
#else
#define SAVED_PC ARM64_SAVED_PC
#endif

/* By slot. */
SHARED_ARRAY(fault_starts, u64, THREADS_MAX);

struct mapped_place {
	u64 file, start, first_page;
};

static long note_mapping(UNUSED void *task, void *area, struct mapped_place *place)
{
	place->file = KREAD(vm_area_struct___mapped, area, vm_file);
	place->start = KREAD(vm_area_struct___mapped, area, vm_start);
	place->first_page = KREAD(vm_area_struct___mapped, area, vm_pgoff);
	return 0;
}

/* These return 0, so that the events take no samples. */
SEC("perf_event")
int fault_begin(UNUSED struct fault_event *event)
{
	const struct thread *thread = thread_current();
	u64 *start = thread ? array_at(&fault_starts, thread->call.slot) : NULL;

	if (start)
		*start = bpf_ktime_get_ns();
	return 0;
}

INLINE void record_fault(struct fault_event *event, struct lane *lane, const struct thread *thread,
			 u64 began, u64 flags)
{
	struct record_call *fault = lane_record(lane);
	u64 address = event->address, now = bpf_ktime_get_ns();
	struct mapped_place place = { 0 };

	if (began && now - began < settings.least_duration)
		return;
	if (!bpf_find_vma(bpf_get_current_task_btf(), address, note_mapping, &place, 0))
		flags |= FAULT_MAPPING_KNOWN;
	flags |= (s64)event->registers[SAVED_PC] < 0 ? FAULT_IN_KERNEL : 0;
	*fault = (struct record_call){
		.head.flags = began ? 0 : CALL_ENTRY_UNSEEN,
		.task = thread->call.task,
		.entered = began,
		.args = { address, place.first_page * settings.page_size + (address - place.start),
			  flags | (settings.call_graph ? FAULT_HAS_STACK : 0) },
		.cpu = bpf_get_smp_processor_id(),
	};
	task_comm(this_task(), fault->task.comm);
	lane->end = lane->batch.size + sizeof(*fault);
	file_describe(lane->batch.lane, place.file, OWN_GIVEN_FILE);
	user_stack_take_at_once(lane, settings.call_graph);
	lane_commit(event, lane, RECORD_FAULT, now);
}

INLINE int fault_end(struct fault_event *event, u64 flags)
{
	struct thread *thread = thread_current();
	u64 *start = thread ? array_at(&fault_starts, thread->call.slot) : NULL;
	struct lane *lane;

	if (!start || !thread || thread->before_exec || !thread_meets_criteria(thread) ||
	    !(lane = lane_open(lane_index(LANE_EXIT))))
		return 0;
	record_fault(event, lane, thread, *start, flags);
	*start = 0;
	lane_close(lane);
	return 0;
}

SEC("perf_event")
int major_fault_end(struct fault_event *event)
{
	return fault_end(event, FAULT_MAJOR);
}

SEC("perf_event")
int minor_fault_end(struct fault_event *event)
{
	return fault_end(event, 0);
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
