/* Makes the records of an io_uring's operations: one with the inputs, and one for each completion.
 */
#ifndef AUGTRACE_BPF_OPERATIONS_H
#define AUGTRACE_BPF_OPERATIONS_H

#include "capture.h"
#include "chosen_buffer.h"
#include "operation_plan.h"
#include "started_operations.h"
#include "threads.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct io_kiocb {
	struct file *file;
	u8 opcode;
	struct io_cqe {
		u64 user_data;
	} cqe;
	struct io_ring_ctx *ctx;
};

struct io_ring_ctx {
	unsigned int flags, cached_sq_head, sq_entries;
	u32 *sq_array;
	void *sq_sqes;
};

#pragma clang attribute pop

#define SETUP_LONG_ENTRIES (1 << 10)
#define SETUP_NO_INDEXES (1 << 16)
#define RECEIVE_BUNDLE (1 << 4)

struct submission_entry {
	u8 opcode, flags;
	u16 ioprio;
	s32 fd;
	u64 offset, address;
	u32 length, operation_flags;
	u64 user_data;
	u16 group, personality;
	u32 file_index;
	u64 rest[2];
};

SHARED_ARRAY(operation_plans, struct operation_plan, OPERATION_PLANS);

/* A record's header and its first chunk, as the lane has them. */
struct operation_record {
	struct record_call call;
	struct chunk chunk;
	struct operation operation;
};

INLINE const struct operation_plan *plan_of_operation(const struct record_call *call)
{
	return array_at(&operation_plans, (call->abi != ABI_NATIVE) * OPCODES + call->number);
}

INLINE struct operation_record *operation_record_begin(struct lane *lane,
						       const struct started_operation *started)
{
	struct operation_record *record = lane_record(lane);

	record->call = started->call;
	record->call.cpu = bpf_get_smp_processor_id();
	chunk_label(&record->chunk, CHUNK_OPERATION, PHASE_EXIT, 0, sizeof(record->operation));
	record->operation = started->operation;
	lane->end = lane->batch.size + sizeof(*record);
	return record;
}

/* The kernel has just taken the entry. It has taken two if the entry is a long one among short. */
INLINE bool entry_read(struct submission_entry *entry, u64 request, u32 taken)
{
	u64 ring = KREAD(io_kiocb, request, ctx), flags = KREAD(io_ring_ctx, ring, flags);
	u32 index = (KREAD(io_ring_ctx, ring, cached_sq_head) - taken) &
		    (KREAD(io_ring_ctx, ring, sq_entries) - 1);

	if (!(flags & SETUP_NO_INDEXES))
		index = kernel_number(KREAD(io_ring_ctx, ring, sq_array) + index * sizeof(u32),
				      sizeof(u32));
	index <<= !!(flags & SETUP_LONG_ENTRIES);
	kernel_copy_words((u64 *)entry, KREAD(io_ring_ctx, ring, sq_sqes) + (u64)index * SQE_SIZE,
			  SQE_SIZE / sizeof(u64));
	barrier();
	return entry->user_data == KREAD(io_kiocb, request, cqe.user_data);
}

/* Without a branch, so that the verifier has one path to follow. */
INLINE u64 entry_field(const struct submission_entry *entry, u8 source)
{
	u64 word = ((const u64 *)entry)[source / 8 % 8] >> source % 8 * 8;

	return word & ~0ULL >> (64 - (8 << (source >> 6))) & -(u64)((source + 0xff) >> 8);
}

INLINE bool shoots_again(const struct submission_entry *entry, u8 traits)
{
	return traits & (SHOOTS_ALWAYS | (entry->length & 1) * SHOOTS_BY_LENGTH |
			 (entry->ioprio & 3) * SHOOTS_AS_ACCEPT |
			 (entry->operation_flags >> 6 & 1) * SHOOTS_AS_TIMEOUT);
}

/* Where there is room for what does not fit on the stack. */
#define lane_spare(lane) ((void *)(lane)->data + LANE_FULL)

/* Begins the record of a submission. Returns false if it is to have none. */
GLOBAL int operation_start(u32 lane_index, u32 slot)
{
	const struct thread *thread = array_at(&threads, slot);
	struct lane *lane = array_at(&lanes, lane_index);
	const struct operation_plan *plan;
	struct started_operation *started;
	struct submission_entry *entry;
	u64 request;

	if (!settings.operations || !lane || !thread)
		return false;
	request = lane->ring_event.request;
	started = lane_spare(lane);
	entry = (void *)(started + 1);
	*started = (struct started_operation){ .call = { .task = thread->call.task,
							 .abi = task_abi(this_task()) } };
	if (!entry_read(entry, request, 1) && !entry_read(entry, request, 2))
		started->call.head.flags = CALL_ARGS_UNKNOWN;
	started->call.number = entry->opcode % OPCODES;
	plan = plan_of_operation(&started->call);
	if (!plan)
		return false;
	task_comm(this_task(), started->call.task.comm);
	for (int i = 0; i < CALL_REGISTERS; i++)
		started->call.args[i] = entry_field(entry, plan->sources[i]);
	started->operation =
		(struct operation){ KREAD(io_kiocb, request, cqe.user_data),
				    request,
				    KREAD(io_kiocb, request, ctx),
				    .flags = entry->flags,
				    .is_direct = plan->traits & MAY_BE_DIRECT && entry->file_index,
				    .was_submitted = true };
	started->fills =
		plan->traits &
		(entry->ioprio & RECEIVE_BUNDLE ? FILLS_AS_READ : FILLS_AS_READ | FILLS_AS_RECEIVE);
	started->shoots_again = shoots_again(entry, plan->traits);
	started->is_selected = plan->is_selected;
	started->group = entry->group;
	started->call.entered = bpf_ktime_get_ns();
	/* Without an entry, the completion says that its submission was not seen. */
	if (started->shoots_again)
		bpf_map_update_elem(
			&operations,
			&(struct operation_key){ started->operation.ring, entry->user_data },
			started, BPF_ANY);
	started_keep(request, started);
	operation_record_begin(lane, started);
	return plan->is_selected;
}

/* For one that began before the trace, or whose request is not known. */
INLINE struct started_operation *operation_guess(struct lane *lane, const struct thread *thread)
{
	const struct ring_event *event = &lane->ring_event;
	struct started_operation *started = lane_spare(lane);
	const struct operation_plan *plan;

	*started = (struct started_operation){
		.call = { .head.flags = CALL_ENTRY_UNSEEN | CALL_ARGS_UNKNOWN,
			  .task = thread->call.task,
			  .number = event->request ?
					    KREAD(io_kiocb, event->request, opcode) % OPCODES :
					    OPCODE_UNKNOWN },
		.operation = { event->user_data, .ring = event->ring }
	};
	started->call.abi = ABI_NATIVE;
	plan = plan_of_operation(&started->call);
	/* The join may find the submission of one without a request. */
	started->is_selected = !event->request || (plan && plan->is_selected);
	return started;
}

/* Begins the record of a completion, in any task. `slot` may be none. Returns as the one above. */
GLOBAL int operation_complete(u32 lane_index, u32 slot)
{
	const struct thread *thread = array_at(&threads, slot);
	struct lane *lane = array_at(&lanes, lane_index);
	struct operation_key key, by_ring;
	const struct started_operation *started;
	const struct ring_event *event;
	struct operation_record *record;
	bool is_selected;

	if (!settings.operations || !lane)
		return false;
	event = &lane->ring_event;
	by_ring = (struct operation_key){ event->ring, event->user_data };
	key = event->request ? (struct operation_key){ .owner = event->request } : by_ring;
	started = started_find(&key);
	if (!started || started->operation.user_data != event->user_data) {
		if (!thread)
			return false;
		started = operation_guess(lane, thread);
	}
	record = operation_record_begin(lane, started);
	record->call.ret = event->result;
	record->operation.completion_flags = event->flags;
	record->operation.is_last = event->request != 0;
	is_selected = started->is_selected;
	/* The plan would look for the data where the entry said, and not where it is. */
	if (record->operation.flags & SQE_BUFFER_SELECT && event->flags & CQE_BUFFER &&
	    started->fills) {
		record->call.args[1] =
			started->fills & FILLS_AS_READ ?
				KREAD(io_rw, record->operation.request, addr) :
				buffer_of_receive(record->operation.request, event->ring,
						  started->group, event->flags >> 16);
		record->call.args[2] = record->call.args[2] ?: (u32)event->result;
	} else if (record->operation.flags & SQE_BUFFER_SELECT) {
		record->call.head.flags |= CALL_OVERSIZED;
	}
	if (started->shoots_again && !(event->flags & CQE_MORE))
		bpf_map_delete_elem(&operations, &by_ring);
	if (event->request)
		started_forget(&key);
	return is_selected;
}

/* Sets the machine to run a pass for the record that has been begun. */
INLINE void operation_capture_begin(struct lane *lane, enum phase phase)
{
	struct operation_record *record = lane_record(lane);
	const struct operation_plan *plan = plan_of_operation(&record->call);
	bool is_fixed = record->operation.flags & SQE_FIXED_FILE;

	machine_start(&lane->machine, &record->call, 0, phase);
	lane->then_step = 0;
	lane->task = current_task();
	if (!plan || record->call.head.flags & CALL_ARGS_UNKNOWN)
		return;
	/* Only now does the request have its file: an earlier link may have opened it. */
	if (phase == PHASE_EXIT && is_fixed)
		file_describe(lane->batch.lane, KREAD(io_kiocb, record->operation.request, file),
			      record->call.args[0]);
	if (record->call.head.flags & CALL_OVERSIZED)
		return;
	lane->machine.pc = phase == PHASE_ENTRY ? plan->enter :
			   record->call.ret < 0 ? plan->failed :
						  plan->succeeded;
	lane->machine.names_fds = phase == PHASE_ENTRY ? !is_fixed : !record->operation.is_direct;
}

enum ring_status { NO_RING_EVENT, RING_EVENT_DONE, RING_RECORD_BEGUN };

/* With a record, it leaves the lane open. */
GLOBAL int ring_event_begin(u32 slot)
{
	u32 index = lane_index(LANE_EXIT);
	struct thread *thread = array_at(&threads, slot);
	struct lane *lane = array_at(&lanes, index);
	bool completes, is_shown;

	if (!settings.operations || !thread || !lane)
		return NO_RING_EVENT;
	thread->seccomp.may_have_ring_event = false;
	if (lane->ring_event.task != current_task())
		return NO_RING_EVENT;
	lane->ring_event.task = 0;
	if (!lane_open(index))
		return RING_EVENT_DONE;
	completes = lane->ring_event.kind == RING_COMPLETES;
	is_shown = thread_meets_criteria(thread);
	if (completes ? operation_complete(index, is_shown ? slot : THREADS_MAX) :
			is_shown && operation_start(index, slot)) {
		operation_capture_begin(lane, completes ? PHASE_EXIT : PHASE_ENTRY);
		return RING_RECORD_BEGUN;
	}
	lane_close(lane);
	return RING_EVENT_DONE;
}

/*
 * In the exit hook. Returns false if that runs for a syscall. Older kernels allow no further level
 * of calls above the machine. An operation has one lane and no fragments.
 */
INLINE bool ring_event_handle(void *ctx, const struct thread *thread)
{
	struct record_call *call;
	struct lane *lane;
	int status;

	if (!settings.operations || likely(!thread->seccomp.may_have_ring_event))
		return false;
	status = ring_event_begin(thread->call.slot);
	if (status != RING_RECORD_BEGUN || !(lane = array_at(&lanes, lane_index(LANE_EXIT))))
		return status;
	call = lane_record(lane);
	if (lane->machine.pc && capture_advance(lane) != CAPTURE_DONE)
		call->head.flags |= CALL_OVERSIZED;
	if (lane->machine.phase == PHASE_EXIT)
		lane_seal(lane, RECORD_OPERATION, bpf_ktime_get_ns());
	else
		lane_seal(lane, RECORD_SUBMISSION, call->entered);
	lane_flush_if_due(ctx, lane);
	lane_close(lane);
	return true;
}

#endif
