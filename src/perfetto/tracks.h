/* A track for each thread and process, through renames, execve and the reuse of ids. */
#ifndef AUGTRACE_PERFETTO_TRACKS_H
#define AUGTRACE_PERFETTO_TRACKS_H

#include "perfetto/writer.h"
#include "state.h"

/* Tracks whose threads have ended are forgotten at this many, and all if those are too few. */
#define TRACKS_MAX (4 * THREADS_MAX)

/* A call that was unfinished, and whose end may yet come. */
struct held_call {
	u32 id;
	u64 began, seen;
	/* The body of its track event. */
	size_t size;
	u8 body[];
};

struct side_track {
	const char *name;
	u64 uuid, free_from;
};

struct track {
	struct track *next;
	/* As it was last described. */
	struct record_task task;
	/* The first is 0 for a leader that is known only through other threads of its process. */
	u64 uuid, process_uuid, markers_uuid;
	/* When the thread ended, or 0. */
	u64 ended;
	/* Its id had an owner before; and it has passed to another thread of the same process. */
	bool is_reused, is_superseded;
	/* When its calls first showed it on a CPU, and when it last came to one or left. */
	u64 first_ran, switched;
	u32 open_markers, side_count;
	struct side_track *sides;
	struct held_call *held;
};

struct tracks {
	struct writer *writer;
	/* Ends whatever is open on a track that is about to be dropped. */
	void (*retire)(void *context, struct track *track);
	void *context;
	u64 last_uuid;
	size_t count;
	bool has_forgotten;
	struct track *buckets[TRACKS_MAX / 4];
};

/*
 * Describes the thread if it is new or renamed. An event after the thread's exit is of a new owner
 * of the id, unless it is of a kind that may follow one. The track is valid until the next call.
 */
struct track *tracks_get(struct tracks *tracks, const struct record_task *task, u64 time,
			 bool may_follow_exit);

void tracks_visit(struct tracks *tracks, void (*visit)(void *context, struct track *track),
		  void *context);

void tracks_free(struct tracks *tracks);

#endif
