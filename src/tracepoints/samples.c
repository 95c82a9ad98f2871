#include "tracepoints/samples.h"

#include <string.h>
#include <sys/param.h>

#include "decoder.h"

#define COMMON_PID_OFFSET 4

/* The layouts that follow from SAMPLE_CONTENT. */
struct tracepoint_sample {
	struct perf_event_header header;
	u32 pid, tid;
	/* `id` is that of the event we opened, `stream_id` that of a task's inherited copy. */
	u64 time, id, stream_id, period;
	u32 size;
	u8 data[];
};

struct lost_samples {
	struct perf_event_header header;
	u64 id, count;
	u32 pid, tid;
	u64 time;
};

static void flush(struct sampling *sampling)
{
	if (sampling->batch.size)
		queue_add_batch(sampling->queue, &sampling->batch, sampling->records);
	sampling->batch = (struct batch){ 0 };
}

/* A sample can be overtaken by that of an interrupt, but a lane's times must not go back. */
static void *add_record(struct sampling *sampling, struct sample_lane *lane, struct record head,
			u32 events)
{
	struct batch *batch = &sampling->batch;
	struct record *record;

	if (batch->size + head.size > sizeof(sampling->records) ||
	    batch->events > UINT32_MAX - events)
		flush(sampling);
	record = memset(sampling->records + batch->size, 0, head.size);
	head.time = lane->time = MAX(lane->time, head.time);
	*record = head;
	batch->lane = lane->index;
	batch->size += head.size;
	batch->events += events;
	return record;
}

void samples_note_lost(struct sampling *sampling, struct sample_lane *lane, u64 time, u64 total)
{
	while (total > lane->lost_reported) {
		u32 events = MIN(total - lane->lost_reported, UINT32_MAX);
		struct record_lost *lost = add_record(
			sampling, lane,
			(struct record){ sizeof(*lost), RECORD_LOST, 0, MIN(time, sampling->end) },
			events);

		lost->events = events;
		lost->reason = LOSS_RING;
		lane->lost_reported += events;
	}
	flush(sampling);
}

static u64 digest_of(struct view data)
{
	u64 digest = data.size;

	for (size_t at = 0; at < data.size; at += sizeof(u64)) {
		digest = (digest ^ view_number(data, at, sizeof(u64))) * GOLDEN_RATIO;
		digest ^= digest >> 32;
	}
	return digest;
}

/* 0 for a tracepoint that is never echoed. */
static u16 subject_offset(const struct sampling *sampling, const struct tracepoint_sample *sample)
{
	return sampling->subject_offsets[view_number((struct view){ sample->data, sample->size }, 0,
						     sizeof(u16))];
}

/* A tracepoint's own ids are those of the first pid namespace, so in another we cannot tell. */
static bool may_be_about_traced_task(const struct sampling *sampling,
				     const struct tracepoint_sample *sample)
{
	struct view data = { sample->data, sample->size };
	u16 offset = subject_offset(sampling, sample);
	u32 subject = view_number(data, offset, sizeof(u32));
	u32 current = view_number(data, COMMON_PID_OFFSET, sizeof(u32));

	return offset && subject != current &&
	       (current != sample->tid || tasks_include(sampling->tasks, subject, sample->time));
}

/*
 * One occurrence gives several samples in two cases. A thread born during the attach may have
 * inherited an event and been given its own too, and each has its id. And a wake-up is echoed to
 * the event of the task that is woken, which may stem from the same one as the waker's.
 */
static bool is_copy(const struct sampling *sampling, struct sample_lane *lane,
		    const struct tracepoint_sample *sample)
{
	struct original seen = { digest_of((struct view){ sample->data, sample->size }), sample->id,
				 sample->stream_id, false };

	for (struct original *old = lane->originals; old < lane->originals + ORIGINALS_KEPT;
	     old++) {
		if (old->digest != seen.digest)
			continue;
		if (old->id != seen.id)
			return true;
		if (!old->was_echoed && old->stream_id != seen.stream_id &&
		    may_be_about_traced_task(sampling, sample))
			return old->was_echoed = true;
		*old = seen;
		return false;
	}
	lane->originals[lane->next_original++ % ORIGINALS_KEPT] = seen;
	return false;
}

bool ids_include(const struct id_list *list, pid_t id)
{
	for (size_t i = 0; i < list->count; i++)
		if (list->ids[i] == id)
			return true;
	return false;
}

/* The kernel has seen to the CPU, and on a whole CPU to the cgroup. */
static bool is_in_scope(const struct sampling *sampling, const struct tracepoint_sample *sample)
{
	const struct trace_scope *scope = sampling->scope;
	const struct target_options *target = scope->options;
	u16 id = view_number((struct view){ sample->data, sample->size }, 0, sizeof(u16));

	if (!sampling->are_of_cpu[id] && (scope_excludes(scope, (pid_t)sample->pid) ||
					  scope_excludes(scope, (pid_t)sample->tid)))
		return false;
	return (!target->names.count ||
		name_matches(&scope->criteria.names,
			     tasks_comm(sampling->tasks, sample->tid, sample->time))) &&
	       (!target->user ||
		tasks_user(sampling->tasks, sample->tid, sample->time) == scope->criteria.uid);
}

static void take_sample(struct sampling *sampling, struct sample_lane *lane,
			struct tracepoint_sample *sample)
{
	const struct id_list *only = &sampling->only_pids;
	struct record_tracepoint *record;

	/* A task's last switch comes when it has given up its ids. */
	if ((s32)sample->tid == -1)
		sample->tid = view_number((struct view){ sample->data, sample->size },
					  COMMON_PID_OFFSET, sizeof(u32));
	if ((s32)sample->pid == -1)
		sample->pid = sample->tid;
	if (sampling->scope && !is_in_scope(sampling, sample))
		return;
	/* Echoes also come from tasks that are not traced. */
	if (subject_offset(sampling, sample) &&
	    !tasks_include(sampling->tasks, sample->tid, sample->time))
		return;
	if (sample->time > sampling->end ||
	    (only->count && !ids_include(only, (pid_t)sample->pid)) ||
	    (!sampling->is_by_cpu && is_copy(sampling, lane, sample)))
		return;
	record = add_record(sampling, lane,
			    (struct record){ sizeof(*record) + RECORD_ALIGN(sample->size),
					     RECORD_TRACEPOINT, 0, sample->time },
			    1);
	record->task.pid = sample->pid;
	record->task.tid = sample->tid;
	memcpy(record->task.comm, tasks_comm(sampling->tasks, sample->tid, sample->time),
	       COMM_SIZE);
	record->cpu = lane->cpu;
	record->size = sample->size;
	memcpy(record + 1, sample->data, sample->size);
}

void samples_read(struct sampling *sampling, struct sample_lane *lane, struct ring *ring)
{
	for (const struct perf_event_header *header;
	     (header = ring_next(ring, sampling->buffer));) {
		const struct lost_samples *lost = (const void *)header;

		if (header->type == PERF_RECORD_SAMPLE) {
			take_sample(sampling, lane, (void *)sampling->buffer);
		} else if (header->type == PERF_RECORD_LOST) {
			lane->lost_in_ring += lost->count;
			samples_note_lost(sampling, lane, lost->time, lane->lost_in_ring);
		}
	}
	flush(sampling);
}
