#include "capture/drain.h"

#include <bpf/libbpf.h>
#include <errno.h>
#include <linux/perf_event.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "capture/fence.h"
#include "capture/lossless.h"
#include "capture/placement.h"
#include "capture/rescuer.h"
#include "target/privileges.h"

#define RING_DEFAULT (8 * 1024 * 1024)
#define RING_DEFAULT_LEAST (1024 * 1024)
#define RING_UNPRIVILEGED_LEAST (256 * 1024)
#define RINGS_DEFAULT_TOTAL (128 * 1024 * 1024)
/* Early enough to leave most of the ring for a slow wake-up, and to find the data in the cache. */
#define WAKEUP_BYTES_MAX (512 * 1024)

/* Far longer than a hook's store to its lane's `use` can take to become visible. */
#define VISIBILITY_MARGIN (100 * MICROSECOND)
/* A hook that was preempted for longer than this does not hold the other lanes back any more. */
#define LAG_MAX SECOND
#define FLUSH_ATTEMPTS 4
#define MUTE_ROUNDS_TO_BE_SURE 2
#define MUTE_ROUNDS_MAX 100
#define AWAIT_ATTEMPTS 1000
#define AWAIT_PAUSE_US 500

struct drain {
	const struct object *object;
	struct queue *queue;
	struct perf_buffer *rings;
	/* For each CPU, the ring that it got on coming online during the trace, or NULL. */
	struct perf_buffer **later_rings;
	bool has_later_rings;
	size_t ring_bytes;
	struct rescuer rescuer;
	bool is_lossless;
	/* For each lane, a time before which all of its records are in the queue. */
	u64 *complete_until;
	/* For each CPU, how many rounds in a row it has had a loss to send, and has sent nothing.
	 */
	u32 *mute_rounds;
	/* For each CPU, the bytes since drain_step_aside(). */
	u64 *sent;
	/* For each CPU, as in struct backlog. */
	u32 *taken;
};

struct batch_sample {
	struct perf_event_header header;
	u32 size;
	u8 data[];
};

static size_t default_ring_size(void)
{
	size_t size = RING_DEFAULT, cpus = sysconf(_SC_NPROCESSORS_ONLN);
	struct rlimit lockable;

	while (size > RING_DEFAULT_LEAST && size > RINGS_DEFAULT_TOTAL / cpus)
		size /= 2;
	/* Half of what may be locked stays for the rings of tracepoints, or of another tracer. */
	if (!(privileges_held() & CAPABILITY(CAP_IPC_LOCK)) &&
	    !getrlimit(RLIMIT_MEMLOCK, &lockable))
		while (size > RING_UNPRIVILEGED_LEAST && size * cpus > lockable.rlim_cur / 2)
			size /= 2;
	return size;
}

size_t ring_size(const struct options *options)
{
	size_t size = options->capture.ring_pages * getpagesize(), least, usual;

	if (size && !options->capture.lossless)
		return size;
	usual = default_ring_size();
	least = size ? lossless_ring_least(options) : usual;
	for (size = size ?: usual; size < least && size < usual;)
		size *= 2;
	return size;
}

/* The kernel's own loss records undercount, and BPF counts every loss, so they are passed over. */
static enum bpf_perf_event_ret take_sample(void *context, UNUSED int cpu,
					   struct perf_event_header *header)
{
	const struct batch_sample *sample = (const void *)header;
	struct drain *drain = context;
	struct record first;
	struct batch batch;

	if (header->type != PERF_RECORD_SAMPLE)
		return LIBBPF_PERF_EVENT_CONT;
	memcpy(&batch, sample->data, sizeof(batch));
	memcpy(&first, sample->data + sizeof(batch), sizeof(first));
	queue_add_batch(drain->queue, &batch, sample->data + sizeof(batch));
	drain->mute_rounds[batch.lane / LANE_KINDS] = 0;
	drain->sent[batch.lane / LANE_KINDS] += batch.size;
	drain->taken[batch.lane / LANE_KINDS] += ring_bytes_of(&batch);
	if (drain->complete_until[batch.lane] < first.time)
		drain->complete_until[batch.lane] = first.time;
	return LIBBPF_PERF_EVENT_CONT;
}

/* For every CPU that is online, or with `only` for that one. */
static struct perf_buffer *rings_open(struct drain *drain, int *only)
{
	LIBBPF_OPTS(perf_buffer_raw_opts, cpus, .cpu_cnt = !!only, .cpus = only, .map_keys = only);
	struct perf_event_attr attributes = {
		.type = PERF_TYPE_SOFTWARE,
		.size = sizeof(attributes),
		.config = PERF_COUNT_SW_BPF_OUTPUT,
		.sample_type = PERF_SAMPLE_RAW,
		.sample_period = 1,
		.watermark = 1,
		.wakeup_watermark = AT_MOST(drain->ring_bytes / 4, WAKEUP_BYTES_MAX),
	};

	return perf_buffer__new_raw(bpf_object__find_map_fd_by_name(drain->object->bpf, "rings"),
				    drain->ring_bytes / getpagesize(), &attributes, take_sample,
				    drain, &cpus);
}

struct drain *drain_open(const struct object *object, const struct options *options,
			 struct queue *queue)
{
	struct drain *drain = must_calloc(1, sizeof(*drain));

	drain->object = object;
	drain->queue = queue;
	drain->ring_bytes = ring_size(options);
	drain->is_lossless = options->capture.lossless;
	drain->complete_until = must_calloc(queue_lanes(queue), sizeof(u64));
	drain->mute_rounds = must_calloc(object->cpus, sizeof(u32));
	drain->sent = must_calloc(object->cpus, sizeof(u64));
	drain->taken = must_calloc(object->cpus, sizeof(u32));
	drain->later_rings = must_calloc(object->cpus, sizeof(struct perf_buffer *));
	drain->rings = rings_open(drain, NULL);
	if (drain->rings)
		return drain;
	if (errno == EACCES)
		fail("not allowed to open perf events; " ASK_FOR_PRIVILEGES);
	else
		fail("cannot map a ring of %zu KiB for each CPU: %m; ask for less with -m, or raise ulimit -l and -n",
		     drain->ring_bytes / 1024);
	drain_close(drain);
	return NULL;
}

void drain_close(struct drain *drain)
{
	if (!drain)
		return;
	rescuer_stop(&drain->rescuer);
	perf_buffer__free(drain->rings);
	for (u32 cpu = 0; cpu < drain->object->cpus; cpu++)
		perf_buffer__free(drain->later_rings[cpu]);
	free(drain->later_rings);
	free(drain->complete_until);
	free(drain->mute_rounds);
	free(drain->sent);
	free(drain->taken);
	free(drain);
}

int drain_fd(const struct drain *drain)
{
	return perf_buffer__epoll_fd(drain->rings);
}

void drain_rings(struct drain *drain)
{
	/* It fails only if it has no memory for a batch that wraps, and then skips later CPUs. */
	if (perf_buffer__consume(drain->rings) < 0)
		out_of_memory();
	for (u32 cpu = 0; drain->has_later_rings && cpu < drain->object->cpus; cpu++)
		if (drain->later_rings[cpu] && perf_buffer__consume(drain->later_rings[cpu]) < 0)
			out_of_memory();
	if (drain->is_lossless)
		lossless_note_round(drain->object, drain->taken, drain->queue);
}

/* Where the printing thread has just run, no real-time thread can be holding the CPU. */
void drain_step_aside(struct drain *drain)
{
	int there = queue_taker_cpu(drain->queue);
	bool is_busy = false;

	for (u32 cpu = 0; cpu < drain->object->cpus; cpu++)
		is_busy |= drain->sent[cpu] >= WAKEUP_BYTES_MAX;
	rescuer_note_round(&drain->rescuer, is_busy);
	if (placement_is_better(drain->sent, drain->object->cpus, sched_getcpu(), there))
		placement_move_to(there);
	memset(drain->sent, 0, drain->object->cpus * sizeof(u64));
}

/* Where the size can be trusted, it spares a CPU whose hooks have dropped all their calls. */
static u32 lanes_in_use(const struct lane *lanes, bool trusts_size)
{
	u32 mask = 0;

	for (u32 kind = 0; kind < LANE_KINDS; kind++) {
		const volatile struct lane *lane = &lanes[kind];
		enum lane_use use = lane->use;

		atomic_thread_fence(memory_order_acquire);
		if (use == LANE_BUSY || (use == LANE_USED && (!trusts_size || lane->batch.size)))
			mask |= 1u << kind;
	}
	return mask;
}

/* Returns a mask of the CPU's lanes that were at no moment empty. */
static u32 flush_cpu(struct drain *drain, u32 cpu)
{
	const struct lane *lanes = &drain->object->lanes[(size_t)cpu * LANE_KINDS];
	u32 left = lanes_in_use(lanes, STORES_KEEP_ORDER);

	for (int attempt = 0; left && attempt < FLUSH_ATTEMPTS; attempt++) {
		int still_left;

		/* The ring may have been too full for the last attempt. */
		if (attempt)
			drain_rings(drain);
		still_left = fence_cpu(drain->object, cpu);
		/* A CPU that is offline has no store on its way. */
		if (still_left < 0)
			return left & lanes_in_use(lanes, true);
		left &= still_left;
	}
	return left;
}

static bool holds_loss(const struct lane *lane)
{
	return lane->batch.size && ((const struct record *)lane->data)->type == RECORD_LOST;
}

static void reopen_ring(struct drain *drain, int cpu)
{
	struct perf_buffer **ring = &drain->later_rings[cpu];

	perf_buffer__free(*ring);
	privileges_raise();
	*ring = rings_open(drain, &cpu);
	privileges_lower();
	drain->has_later_rings = true;
	if (*ring)
		epoll_ctl(drain_fd(drain), EPOLL_CTL_ADD, perf_buffer__buffer_fd(*ring, 0),
			  &(struct epoll_event){ .events = EPOLLIN });
}

/* The kernel takes its perf events from a CPU that goes offline, and does not give them back. */
static void revive_if_mute(struct drain *drain, u32 cpu, u32 left)
{
	const struct lane *lanes = &drain->object->lanes[(size_t)cpu * LANE_KINDS];
	bool is_mute = false;

	for (u32 kind = 0; kind < LANE_KINDS; kind++)
		is_mute |= left & 1u << kind && holds_loss(&lanes[kind]);
	drain->mute_rounds[cpu] = is_mute ? drain->mute_rounds[cpu] + 1 : 0;
	if (drain->mute_rounds[cpu] % MUTE_ROUNDS_MAX == MUTE_ROUNDS_TO_BE_SURE)
		reopen_ring(drain, (int)cpu);
	if (drain->mute_rounds[cpu] == MUTE_ROUNDS_MAX)
		warn_user(
			"CPU %u has been offline, and has no new ring yet, so its calls are lost and counted; raise ulimit -l and -n if that goes on",
			cpu);
}

u64 drain_lanes(struct drain *drain, u64 now)
{
	u64 settled = now - VISIBILITY_MARGIN, watermark = settled;

	for (u32 cpu = 0; cpu < drain->object->cpus; cpu++) {
		u32 left = flush_cpu(drain, cpu);

		revive_if_mute(drain, cpu, left);
		for (u32 kind = 0; kind < LANE_KINDS; kind++) {
			u64 *until = &drain->complete_until[cpu * LANE_KINDS + kind];

			if (!(left & 1u << kind) && *until < settled)
				*until = settled;
			if (*until<watermark && * until + LAG_MAX> now)
				watermark = *until;
		}
	}
	drain_rings(drain);
	return watermark;
}

void drain_await_hooks(struct drain *drain)
{
	usleep(VISIBILITY_MARGIN / MICROSECOND);
	for (u32 cpu = 0; cpu < drain->object->cpus; cpu++) {
		u32 left = flush_cpu(drain, cpu);

		for (int attempt = 0; left && attempt < AWAIT_ATTEMPTS; attempt++) {
			usleep(AWAIT_PAUSE_US);
			left &= flush_cpu(drain, cpu);
		}
	}
}

void drain_finish(struct drain *drain)
{
	const struct object *object = drain->object;

	rescuer_stop(&drain->rescuer);
	drain_await_hooks(drain);
	for (u32 cpu = 0; cpu < object->cpus; cpu++) {
		const struct lane *lanes = &object->lanes[(size_t)cpu * LANE_KINDS];

		/* A CPU that has just come online has no ring, and one that left runs nothing. */
		for (u32 kind = 0; kind < LANE_KINDS; kind++)
			if (lanes[kind].batch.size)
				queue_add_loss(drain->queue, object_time(object), LOSS_RING,
					       lanes[kind].batch.calls, lanes[kind].batch.events);
	}
	drain_rings(drain);
}
