#include "perfetto/tracks.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/memory.h"
#include "decode/decode.h"
#include "names.h"

/* How long a thread may take to free its memory and files, after its exit was reported. */
#define TEARDOWN_MAX (10 * SECOND)

static struct track *find(const struct tracks *tracks, u32 tid)
{
	struct track *track = tracks->buckets[tid % ARRAY_SIZE(tracks->buckets)];

	while (track && track->task.tid != tid)
		track = track->next;
	return track;
}

static struct track *find_or_add(struct tracks *tracks, u32 pid, u32 tid)
{
	struct track **bucket = &tracks->buckets[tid % ARRAY_SIZE(tracks->buckets)];
	struct track *track = find(tracks, tid);

	if (track)
		return track;
	track = must_calloc(1, sizeof(*track));
	*track = (struct track){ .next = *bucket, .task = { .pid = pid, .tid = tid } };
	tracks->count++;
	return *bucket = track;
}

static void forget(struct tracks *tracks, bool ended_only)
{
	for (size_t i = 0; i < ARRAY_SIZE(tracks->buckets); i++) {
		for (struct track **link = &tracks->buckets[i], *track; (track = *link);) {
			if (ended_only && !track->ended) {
				link = &track->next;
				continue;
			}
			tracks->retire(tracks->context, track);
			*link = track->next;
			free(track->sides);
			free(track);
			tracks->count--;
		}
	}
}

/* Only exits that were lost or filtered out leave more than THREADS_MAX alive. */
static void make_room(struct tracks *tracks)
{
	tracks->has_forgotten = true;
	forget(tracks, true);
	if (tracks->count > TRACKS_MAX / 2)
		forget(tracks, false);
}

/* A new uuid tells Perfetto that the id has a new owner. */
static void start_over(struct tracks *tracks, struct track *track, u32 pid)
{
	bool keeps_process = track->is_superseded && track->task.pid == pid;

	tracks->retire(tracks->context, track);
	free(track->sides);
	*track = (struct track){ .next = track->next,
				 .task = { .pid = pid, .tid = track->task.tid },
				 .is_reused = true,
				 .process_uuid = keeps_process ? track->process_uuid : 0 };
}

static u64 process_of_member(struct tracks *tracks, u32 pid, u64 time)
{
	struct track *leader = find_or_add(tracks, pid, pid);

	if (leader->task.pid != pid)
		start_over(tracks, leader, pid);
	if (!leader->process_uuid) {
		leader->process_uuid = ++tracks->last_uuid;
		/* It has the name of its leader, and none until that is seen. */
		writer_describe_process(tracks->writer, time, leader->process_uuid, pid,
					(struct view){ 0 });
	}
	return leader->process_uuid;
}

/*
 * Perfetto reads descriptors in the order of their times, and gives an id to the last. A call's
 * time is that of its entry, so an execve is earlier than the end of the leader that it replaces.
 */
static u64 time_to_describe(const struct tracks *tracks, const struct track *track, u64 time)
{
	if (track->uuid)
		return tracks->writer->now;
	return track->task.pid == track->task.tid && !track->is_reused && !tracks->has_forgotten ?
		       0 :
		       time;
}

struct track *tracks_get(struct tracks *tracks, const struct record_task *task, u64 time,
			 bool may_follow_exit)
{
	bool is_leader = task->pid == task->tid;
	struct track *track;

	if (tracks->count >= TRACKS_MAX)
		make_room(tracks);
	track = find_or_add(tracks, task->pid, task->tid);
	if (track->task.pid != task->pid ||
	    (track->ended && (!may_follow_exit || time - track->ended > TEARDOWN_MAX)))
		start_over(tracks, track, task->pid);
	if (track->uuid && !strncmp(track->task.comm, task->comm, COMM_SIZE))
		return track;

	track->task = *task;
	if (!track->process_uuid)
		track->process_uuid = is_leader ? ++tracks->last_uuid :
						  process_of_member(tracks, task->pid, time);
	time = time_to_describe(tracks, track, time);
	if (!track->uuid)
		track->uuid = ++tracks->last_uuid;
	if (is_leader)
		writer_describe_process(tracks->writer, time, track->process_uuid, task->pid,
					comm_of(task));
	writer_describe_thread(tracks->writer, time, track->uuid, task->pid, task->tid,
			       comm_of(task));
	return track;
}

void tracks_visit(struct tracks *tracks, void (*visit)(void *context, struct track *track),
		  void *context)
{
	for (size_t i = 0; i < ARRAY_SIZE(tracks->buckets); i++)
		for (struct track *track = tracks->buckets[i]; track; track = track->next)
			visit(context, track);
}

void tracks_free(struct tracks *tracks)
{
	for (size_t i = 0; i < ARRAY_SIZE(tracks->buckets); i++) {
		for (struct track *track; (track = tracks->buckets[i]); free(track)) {
			tracks->buckets[i] = track->next;
			free(track->held);
			free(track->sides);
		}
	}
}
