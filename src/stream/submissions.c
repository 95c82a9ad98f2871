#include "stream/submissions.h"

#include <stdlib.h>

#include "base/memory.h"
#include "span_records.h"

/* Past this, the oldest are dropped, and their completions are counted as lost. */
#define HELD_BYTES_MAX (64 << 20)

struct submission {
	struct submission *older, *newer;
	struct record_call *call;
	/* When it was submitted, or last completed. */
	u64 since;
};

static struct operation *operation_of(const struct record_call *call)
{
	return (struct operation *)((struct chunk *)(call + 1) + 1);
}

static void release_submission(void *submission)
{
	free(((struct submission *)submission)->call);
}

void submissions_open(struct submissions *submissions, u32 *last_id)
{
	*submissions =
		(struct submissions){ { sizeof(struct submission), .release = release_submission },
				      .last_id = last_id };
}

void submissions_close(struct submissions *submissions)
{
	table_clear(&submissions->by_request);
	assembly_clear(&submissions->whole);
}

static void drop(struct submissions *submissions, struct submission *held)
{
	*(held->older ? &held->older->newer : &submissions->oldest) = held->newer;
	*(held->newer ? &held->newer->older : &submissions->newest) = held->older;
	if (submissions->unshown == held)
		submissions->unshown = held->newer;
	submissions->bytes -= held->call->head.size;
	table_remove(&submissions->by_request, held);
}

/* Either may be NULL. The result has the first chunk of the later one. */
static struct record_call *join(struct submissions *submissions, const struct record_call *header,
				const struct record_call *submitted,
				const struct record_call *completed)
{
	struct record_call *whole;

	submissions->whole.size = 0;
	if (completed)
		assembly_add_chunks_of(&submissions->whole, completed);
	for (const struct chunk *chunk = NULL; submitted && (chunk = next_chunk(submitted, chunk));)
		if (chunk->kind != CHUNK_OPERATION || !completed)
			assembly_add_chunk(&submissions->whole, chunk);
	whole = assembly_finish(&submissions->whole, header);
	operation_of(whole)->request = operation_of(whole)->ring = 0;
	return whole;
}

const struct record *submissions_add(struct submissions *submissions, struct record_call *call)
{
	const struct operation *operation = operation_of(call);
	struct submission *held = table_find(&submissions->by_request, KEY_OF(operation->request));
	struct record_call *whole;

	if (held)
		drop(submissions, held);
	while (submissions->oldest && submissions->bytes > HELD_BYTES_MAX)
		drop(submissions, submissions->oldest);
	held = table_get(&submissions->by_request, KEY_OF(operation->request));
	*held = (struct submission){ submissions->newest, NULL,
				     memcpy(must_reallocarray(NULL, 1, call->head.size), call,
					    call->head.size),
				     call->entered };
	*(held->older ? &held->older->newer : &submissions->oldest) = submissions->newest = held;
	submissions->unshown = submissions->unshown ?: held;
	submissions->bytes += call->head.size;
	if (!(operation->flags & SQE_SKIP_SUCCESS))
		return NULL;
	whole = join(submissions, call, call, NULL);
	whole->head.type = RECORD_OPERATION;
	whole->head.flags |= CALL_EXIT_UNSEEN;
	return &whole->head;
}

/* The kernel tells only the user data of a completion that overflows. */
static struct submission *find_by_user_data(struct submissions *submissions,
					    const struct operation *operation)
{
	struct submission *held = submissions->oldest;

	while (held && (operation_of(held->call)->ring != operation->ring ||
			operation_of(held->call)->user_data != operation->user_data))
		held = held->newer;
	return held;
}

const struct record *submissions_complete(struct submissions *submissions, struct record_call *call)
{
	struct operation *operation = operation_of(call);
	struct submission *held =
		operation->was_submitted ?
			table_find(&submissions->by_request, KEY_OF(operation->request)) :
			find_by_user_data(submissions, operation);
	struct record_call header = *call, *whole;

	if (operation->was_submitted && (!held || held->call->entered != call->entered)) {
		submissions->lost = (struct record_lost){ { sizeof(submissions->lost), RECORD_LOST,
							    0, call->head.time },
							  .calls = 1,
							  .reason = LOSS_RING };
		return &submissions->lost.head;
	}
	if (!held)
		return &join(submissions, call, NULL, call)->head;
	if (!operation->was_submitted) {
		header = *held->call;
		header.head =
			(struct record){ 0, RECORD_OPERATION, CALL_OVERSIZED, call->head.time };
		header.ret = call->ret;
		operation->flags = operation_of(held->call)->flags;
		operation->is_direct = operation_of(held->call)->is_direct;
	}
	header.entered = held->since;
	header.id = held->call->id;
	header.head.flags |= held->call->head.flags | (header.id ? CALL_CONTINUED : 0);
	whole = join(submissions, &header, held->call, call);
	held->since = call->head.time;
	held->call->id = 0;
	/* After a send without a copy, only a notification is to come. */
	if (!(operation->completion_flags & CQE_MORE) || operation->is_last)
		drop(submissions, held);
	return &whole->head;
}

const struct record *submissions_next_pending(struct submissions *submissions, u64 latest, u64 now)
{
	for (struct submission *held;
	     (held = submissions->unshown) && held->call->entered <= latest;) {
		struct record_call *whole;

		submissions->unshown = held->newer;
		if (operation_of(held->call)->flags & SQE_SKIP_SUCCESS || held->since > latest)
			continue;
		held->call->id = ++*submissions->last_id;
		whole = join(submissions, held->call, held->call, NULL);
		whole->entered = held->since;
		whole->head.time = now;
		return &whole->head;
	}
	return NULL;
}
