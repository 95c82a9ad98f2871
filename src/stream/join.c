#include "stream/join.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"
#include "state.h"
#include "stream/queue.h"
#include "stream/submissions.h"

/* What is known of the latest call of one slot. */
struct pending {
	/* The slot's own count of its calls. */
	u32 call;
	u32 fragments;
	/* Of its unfinished line, or 0. */
	u32 id;
	struct assembly chunks;
};

struct join {
	struct pending slots[THREADS_MAX];
	/* By thread, the id of a call that was blocked at the attach. It had no slot then. */
	struct table samples;
	u32 last_id;
	struct submissions submissions;
	u64 latest;
	/* What the caller was last given. */
	struct assembly whole;
	struct record_lost lost;
};

struct join *join_new(void)
{
	struct join *join = must_calloc(1, sizeof(*join));

	join->samples.value_size = sizeof(u32);
	submissions_open(&join->submissions, &join->last_id);
	return join;
}

void join_free(struct join *join)
{
	for (size_t i = 0; i < THREADS_MAX; i++)
		free(join->slots[i].chunks.bytes);
	assembly_clear(&join->whole);
	table_clear(&join->samples);
	submissions_close(&join->submissions);
	free(join);
}

/* Returns the id that the thread's sample had, or 0. */
static u32 take_sample(struct join *join, u32 tid)
{
	u32 *sample = table_find(&join->samples, KEY_OF(tid)), id = sample ? *sample : 0;

	if (sample)
		table_remove(&join->samples, sample);
	return id;
}

static void note_sample(struct join *join, struct record_call *call)
{
	call->id = ++join->last_id;
	*(u32 *)table_get(&join->samples, KEY_OF(call->task.tid)) = call->id;
}

static struct pending *pending_of(struct join *join, const struct record_call *call)
{
	struct pending *pending = &join->slots[call->slot % THREADS_MAX];

	if (pending->call != call->id) {
		if (pending->chunks.bytes)
			assembly_clear(&pending->chunks);
		*pending = (struct pending){ .call = call->id };
	}
	return pending;
}

/* After a gap, the count stays behind that of the call's own record. */
static void add_fragment(struct pending *pending, const struct record_call *fragment)
{
	if (fragment->fragments != pending->fragments)
		return;
	assembly_add_chunks_of(&pending->chunks, fragment);
	pending->fragments++;
}

static struct record_call *join_unfinished(struct join *join, struct record_call *call)
{
	struct pending *pending = pending_of(join, call);

	call->id = pending->id = ++join->last_id;
	if (!call->fragments)
		return call;
	if (call->fragments != pending->fragments)
		call->head.flags |= CALL_OVERSIZED;
	assembly_clear(&join->whole);
	assembly_add_chunks_of(&join->whole, assembly_finish(&pending->chunks, call));
	assembly_add_chunks_of(&join->whole, call);
	return assembly_finish(&join->whole, call);
}

static const struct record *join_call(struct join *join, struct record_call *call)
{
	struct pending *pending = pending_of(join, call);

	call->id = call->head.flags & CALL_FIRST ? take_sample(join, call->task.tid) : pending->id;
	if (call->id)
		call->head.flags |= CALL_CONTINUED;
	if (!call->fragments && !(call->head.flags & CALL_IN_PIECES))
		return &call->head;

	assembly_clear(&join->whole);
	join->whole = pending->chunks;
	pending->chunks = (struct assembly){ 0 };
	if (call->fragments != pending->fragments) {
		join->lost = (struct record_lost){
			.head = { sizeof(join->lost), RECORD_LOST, 0, call->head.time },
			.calls = 1,
			.reason = LOSS_RING,
		};
		return &join->lost.head;
	}
	assembly_add_chunks_of(&join->whole, call);
	return &assembly_finish(&join->whole, call)->head;
}

const struct record *join_record(struct join *join, struct record *record)
{
	const struct record_lost *lost = (const void *)record;
	struct record_call *call = (void *)record;

	join->latest = record->time;
	switch (record->type) {
	case RECORD_CALL:
		return join_call(join, call);
	case RECORD_FRAGMENT:
		add_fragment(pending_of(join, call), call);
		return NULL;
	case RECORD_UNFINISHED:
		if (!(record->flags & CALL_ENTRY_UNSEEN))
			return &join_unfinished(join, call)->head;
		note_sample(join, call);
		return record;
	case RECORD_SUBMISSION:
		return submissions_add(&join->submissions, call);
	case RECORD_OPERATION:
		return submissions_complete(&join->submissions, call);
	case RECORD_LOST:
		submissions_doubt(&join->submissions);
		/* A lost fragment is counted when its call comes. */
		return lost->calls || lost->events ? record : NULL;
	default:
		return record;
	}
}

const struct record *join_next_pending(struct join *join, u64 watermark)
{
	if (watermark == END_OF_TIME)
		return submissions_next_pending(&join->submissions, watermark, join->latest);
	return watermark > UNFINISHED_AFTER ?
		       submissions_next_pending(&join->submissions, watermark - UNFINISHED_AFTER,
						watermark) :
		       NULL;
}
