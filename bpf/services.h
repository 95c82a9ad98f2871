/* Programs that are attached to nothing: user space runs them with BPF_PROG_TEST_RUN. */
#ifndef AUGTRACE_BPF_SERVICES_H
#define AUGTRACE_BPF_SERVICES_H

#include "capture.h"
#include "pids.h"
#include "threads.h"
#include "user_stack.h"

#define SLOTS_PER_ROUND 32

GLOBAL int free_slots_push(u32 first)
{
#pragma nounroll
	for (u32 i = SLOTS_PER_ROUND; i > 0; i--) {
		u32 index = first + i - 1;

		bpf_map_push_elem(&free_slots, &index, BPF_ANY);
	}
	return 0;
}

GLOBAL int free_slots_push_many(u32 first)
{
#pragma nounroll
	for (u32 i = SLOTS_PER_ROUND; i > 0; i--)
		free_slots_push(first + (i - 1) * SLOTS_PER_ROUND);
	return 0;
}

/* Runs once, in the tracer: notes what the hooks need to know, and frees every slot. */
SEC("raw_tp")
int prepare(UNUSED void *ctx)
{
	const u32 many = SLOTS_PER_ROUND * SLOTS_PER_ROUND;

	tasks_prepare();
#pragma nounroll
	for (u32 end = THREADS_MAX; end > 0; end -= many)
		free_slots_push_many(end - many);
	control.reader_task = bpf_get_current_task();
	control.prepare_time = bpf_ktime_get_ns();
	return 0;
}

/* Empties the lanes of the CPU that it runs on. Returns a mask of those that it could not. */
SEC("raw_tp")
int flush(void *ctx)
{
	u32 left = 0;

#pragma nounroll
	for (u32 kind = 0; kind < LANE_KINDS; kind++) {
		struct lane *lane = array_at(&lanes, lane_index(kind));

		if (!lane)
			break;
		if (READ_ONCE(lane->use) == LANE_BUSY) {
			left |= 1 << kind;
			continue;
		}
		if (lane->batch.size) {
			WRITE_ONCE(lane->use, LANE_BUSY);
			barrier();
			lane_flush(ctx, lane);
		}
		/* In this order, since an interrupt may add a record at any point. */
		WRITE_ONCE(lane->use, LANE_FLUSHED);
		if (READ_ONCE(lane->batch.size)) {
			lane_close(lane);
			left |= 1 << kind;
		}
	}
	return left;
}

/* For a thread that is not the current one. */
INLINE bool thread_was_seen(u32 tid)
{
	u16 *slot = slot_of(tid);
	struct thread *thread = slot ? array_at(&threads, *slot - 1) : NULL;

	return thread && thread->state != THREAD_NEW;
}

#ifdef WITHOUT_BTF

SEC("raw_tp")
int inspect(struct inspection *request)
{
	return thread_was_seen(request->tid) ? INSPECTION_SEEN : INSPECTION_NATIVE;
}

#else

#define FD_STEPS_PER_INSPECTION 160

#define NO_TIMEOUT (~0UL >> 1)

INLINE void note_inspected(struct inspected *found, u64 task, s32 fd)
{
	u64 file = task_file(task_at(task), fd), inode = KREAD(file, file, f_inode);
	u64 sock = KREAD(socket, KREAD(file, file, private_data), sk);

	found->cleared_at_exit = KREAD(task_struct, task, clear_child_tid);
	found->is_compat = task_abi(task_at(task)) != ABI_NATIVE;
	found->inode = KREAD(inode, inode, i_ino);
	found->device = KREAD(super_block, KREAD(inode, inode, i_sb), s_dev);
	found->has_timeout =
		(KREAD(sock, sock, sk_rcvtimeo) & KREAD(sock, sock, sk_sndtimeo)) != NO_TIMEOUT;
}

/* Returns an enum inspection_result. */
SEC("raw_tp")
int inspect(struct inspection *request)
{
	u32 spare_lane = settings.cpus * LANE_KINDS + request->lane;
	struct lane *lane = array_at(&lanes, spare_lane);
	u64 inode = KREAD(file, task_file(task_at(current_task()), request->proc_fd), f_inode);
	u64 pid = KREAD(proc_inode, KOWNER(proc_inode, inode, vfs_inode), pid);
	u64 link = KREAD(pid, pid, tasks[0].first);
	int status = FD_DONE;

	if (settings.call_graph && lane && request->task) {
		user_registers_read((void *)lane->data, request->task);
		return INSPECTION_SEEN;
	}
	if (!lane || !link)
		return INSPECTION_FAILED;
	lane->task = KOWNER(task_struct, link, pid_links);
	note_inspected(&lane->inspected, lane->task, request->fd);
	lane->end = 0;
	pid_describe(spare_lane, request->pid, PHASE_ENTRY);
	if (request->fd != -1)
		status = fd_begin(spare_lane, request->fd, lane->task, PHASE_ENTRY);
#pragma nounroll
	for (int i = 0; i < FD_STEPS_PER_INSPECTION && status == FD_UNFINISHED; i++)
		status = fd_continue(spare_lane);
	if (thread_was_seen(KREAD(task_struct, lane->task, pid)))
		return INSPECTION_SEEN;
	return task_abi(task_at(lane->task)) == ABI_NATIVE ? INSPECTION_NATIVE : INSPECTION_COMPAT;
}

#endif

#endif
