/* Hooks on block requests, and on the commits of ext4's journal that threads wait for. */
#include "lanes.h"
#include "span_records.h"
#include "threads.h"

#pragma clang attribute push(__attribute__((preserve_access_index)), apply_to = record)

struct bio {
	struct bio *bi_next;
	struct block_device {
		struct gendisk {
			char disk_name[32];
		} * bd_disk;
	} * bi_bdev;
	u32 bi_opf;
};

struct request {
	struct bio *bio;
	unsigned int __data_len;
	void *end_io;
};

#pragma clang attribute pop

#define OPERATION_BITS 0xff
/* REQ_FUA and REQ_PREFLUSH. */
#define DURABLE_BITS (3 << 17)
/* Those that were merged in front of the one that the request was made for. */
#define BIOS_SEARCHED 16

/* By the bio that a request was made for, since a completion does not run in its task. */
struct {
	__uint(type, BPF_MAP_TYPE_HASH);
	__uint(max_entries, 16384);
	__type(key, u64);
	__type(value, struct record_disk);
} requests SEC(".maps");

/* By the thread of a journal, when its last commit began. */
struct {
	__uint(type, BPF_MAP_TYPE_LRU_HASH);
	__uint(max_entries, 1024);
	__type(key, u64);
	__type(value, u64);
} commits SEC(".maps");

/* A completion may interrupt any hook but those on signals. */
INLINE void send(void *ctx, const struct record_disk *record)
{
	struct lane *lane = lane_open(lane_index(LANE_SIGNAL));
	struct record_disk *copy;

	if (!lane)
		return;
	copy = lane_record(lane);
	*copy = *record;
	copy->request.completed = bpf_ktime_get_ns();
	lane->end = lane->batch.size + sizeof(*copy);
	lane_commit(ctx, lane, RECORD_DISK, copy->request.completed);
	lane_close(lane);
}

INLINE bool is_watched(u64 task)
{
	struct thread *thread = thread_current();

	if (thread)
		return !thread->before_exec && thread_meets_criteria(thread);
	return settings.every_request && task_is_kernel_thread(task);
}

SEC("raw_tp")
int request_made(u64 *args)
{
	u64 bio = args[0], task = current_task();
	const u64 *commit = bpf_map_lookup_elem(&commits, &task);
	struct record_disk record = { .commit =
					      commit && task_is_kernel_thread(task) ? *commit : 0 };
	u32 flags = KREAD(bio, bio, bi_opf);
	bool is_own = is_watched(task);

	if (!READ_ONCE(control.active) || (!is_own && !record.commit)) {
		bpf_map_delete_elem(&requests, &bio);
		return 0;
	}
	task_identify(task, &record.task);
	record.request.queued = bpf_ktime_get_ns();
	record.request.operation =
		(flags & OPERATION_BITS) | (flags & DURABLE_BITS ? DISK_FLUSHES : 0);
	record.request.flags = (record.commit ? DISK_OF_JOURNAL : 0) | (is_own ? 0 : DISK_FOREIGN);
	KCOPY(record.request.device, sizeof(record.request.device), gendisk,
	      KREAD(block_device, KREAD(bio, bio, bi_bdev), bd_disk), disk_name);
	if (bpf_map_update_elem(&requests, &bio, &record, BPF_ANY))
		__sync_fetch_and_add(&control.lane_collisions, 1);
	return 0;
}

INLINE struct record_disk *record_of(u64 request, u64 *bio)
{
	struct record_disk *record = NULL;

	*bio = KREAD(request, request, bio);
#pragma nounroll
	for (int i = 0;
	     i < BIOS_SEARCHED && *bio && !(record = bpf_map_lookup_elem(&requests, bio)); i++)
		*bio = KREAD(bio, *bio, bi_next);
	return record;
}

/* The first request takes over the second's bios. */
SEC("raw_tp")
int request_merged(u64 *args)
{
	u64 bio;

	if (record_of(args[0], &bio))
		bpf_map_delete_elem(&requests, &bio);
	return 0;
}

SEC("raw_tp")
int request_issued(u64 *args)
{
	u64 bio;
	struct record_disk *record = record_of(args[0], &bio);

	if (record) {
		record->request.issued = bpf_ktime_get_ns();
		record->request.bytes = KREAD(request, args[0], __data_len);
	}
	return 0;
}

/* A write with flushes around it is completed once by itself, and once when they are done too. */
SEC("raw_tp")
int request_completed(u64 *args)
{
	u64 bio;
	const struct record_disk *record = record_of(args[0], &bio);

	if (!record ||
	    (record->request.operation & DISK_FLUSHES && KREAD(request, args[0], end_io)))
		return 0;
	if (READ_ONCE(control.active))
		send(args, record);
	bpf_map_delete_elem(&requests, &bio);
	return 0;
}

SEC("raw_tp")
int commit_begun(UNUSED u64 *args)
{
	u64 task = current_task(), now = bpf_ktime_get_ns();

	bpf_map_update_elem(&commits, &task, &now, BPF_ANY);
	return 0;
}

/* Whomever a journal's thread wakes has waited for its commit. */
SEC("raw_tp")
int commit_awaited(u64 *args)
{
	const struct thread *thread = thread_of(args[0]);
	struct record_disk record = { .request.flags = DISK_COMMIT_AWAITED };
	u64 task = current_task();
	const u64 *commit;

	if (!thread || thread->state != THREAD_IN_CALL || !task_is_kernel_thread(task) ||
	    !(commit = bpf_map_lookup_elem(&commits, &task)))
		return 0;
	record.task = thread->call.task;
	record.commit = *commit;
	send(args, &record);
	return 0;
}

char LICENSE[] SEC("license") = "Dual MIT/GPL";
