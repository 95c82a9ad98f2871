#include "causes/causes.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "causes/chain.h"
#include "causes/failure.h"
#include "target/proc.h"
#include "why_chunks.h"

/* For a shorter wait that has ended, the waker is the only source. */
#define WORTH_A_LOOK (100 * MILLISECOND)
/* It bounds the memory of what was looked up. */
#define FAILURES_PER_LOOK 65536

struct causes {
	struct decoder *decoder;
	struct assembly assembly;
	struct table roots;
	struct census census;
	struct chain chain;
	u64 wall_offset, failures;
	struct failure failure;
};

struct causes *causes_new(const struct object *object)
{
	int proc = proc_open();
	struct causes *causes;

	if (proc < 0)
		return NULL;
	causes = must_calloc(1, sizeof(*causes));
	causes->decoder = decoder_new();
	causes->roots = roots_new();
	census_open(&causes->census, proc);
	chain_open(&causes->chain, &causes->census, object, causes->decoder);
	causes->failure.roots = &causes->roots;
	causes->failure.census = &causes->census;
	return causes;
}

void causes_forget(struct causes *causes)
{
	causes->failures = 0;
	table_clear(&causes->roots);
	census_forget(&causes->census);
	chain_forget(&causes->chain);
}

void causes_free(struct causes *causes)
{
	if (!causes)
		return;
	if (causes->census.allowance.ran_out)
		warn_user(
			"looking for holders and listeners took too long, so some are not named; select fewer calls with -e");
	causes_forget(causes);
	chain_close(&causes->chain);
	close(causes->census.proc);
	assembly_clear(&causes->assembly);
	decoder_free(causes->decoder);
	free(causes);
}

static void copy_body(void *to, size_t size, const struct chunk *chunk)
{
	memset(to, 0, size);
	if (chunk)
		memcpy(to, chunk + 1, AT_MOST(chunk->size, size));
}

static const struct chunk *find_cause(struct causes *causes, const struct event *event,
				      const struct chunk *caller, const struct chunk *checks)
{
	struct failure *failure = &causes->failure;
	bool is_found;

	if (++causes->failures > FAILURES_PER_LOOK)
		causes_forget(causes);
	failure->event = event;
	failure->error = error_of(event);
	failure->time = event->record->time + causes->wall_offset;
	copy_body(&failure->caller, sizeof(failure->caller), caller);
	copy_body(&failure->checks, sizeof(failure->checks), checks);
	is_found = explain_refusal(failure) ||
		   (caller && (explain_limit(failure) || explain_paths(failure) ||
			       explain_capability(failure) || explain_storage(failure) ||
			       explain_socket(failure)));
	return is_found ? &failure->head : NULL;
}

static const struct chunk *find_holders(struct causes *causes, const struct event *event,
					const struct why_sleep *sleep)
{
	const struct waker *waker = sleep ? &sleep->waker : NULL;
	struct holders holders = { 0 };
	int error = error_of(event);
	const struct chunk *chunk;
	u64 flags = 0;

	if (waker && waker->kind == WAKER_TASK && waker->tid && waker->tid != event->task->tid) {
		struct record_task task = { .pid = waker->pid, .tid = waker->tid };

		memcpy(task.comm, waker->name, sizeof(task.comm));
		if (waker_was_holder(event, &task))
			holders_add(&holders, &task, false);
	}
	if (!holders.count &&
	    ((sleep && sleep->resumed >= sleep->began + WORTH_A_LOOK) ||
	     ((error == EAGAIN || error == EDEADLK) && effect_find(event, EFFECT_LOCKS).kind))) {
		flags = HOLDERS_CHECKED_LATER;
		holders_find(&causes->chain.finder, event, &holders);
	}
	chunk = chain_of_holders(&causes->chain, event->task, &holders, flags);
	free(holders.list);
	return chunk;
}

/* The caller's chunk is only of use here. */
static const struct record *with_findings(struct causes *causes, const struct record_call *call,
					  const struct chunk *cause, const struct chunk *holders)
{
	causes->assembly.size = 0;
	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));)
		if (chunk->kind != CHUNK_CALLER)
			assembly_add_chunk(&causes->assembly, chunk);
	if (cause)
		assembly_add_chunk(&causes->assembly, cause);
	if (holders)
		assembly_add_chunk(&causes->assembly, holders);
	return &assembly_finish(&causes->assembly, call)->head;
}

static const struct record *enrich_ended(struct causes *causes, const struct record_call *call)
{
	const struct chunk *caller = NULL, *checks = NULL, *cause = NULL;
	const struct why_sleep *sleep = NULL;
	const struct event *event;

	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));) {
		if (chunk->kind == CHUNK_CALLER)
			caller = chunk;
		else if (chunk->kind == CHUNK_CHECKS)
			checks = chunk;
		else if (chunk->kind == CHUNK_WHY && chunk->size == sizeof(struct why_chunk))
			sleep = &((const struct why_chunk *)(chunk + 1))->longest;
	}
	sleep = sleep && sleep->began ? sleep : NULL;
	if (!caller && !sleep && !(call->head.flags & CALL_ANSWERED) &&
	    !(checks && checks->size > offsetof(struct checks, message)))
		return &call->head;
	event = decode_record(causes->decoder, &call->head);
	if (!event || event->injected & INJECTED_RESULT)
		return with_findings(causes, call, NULL, NULL);
	if (event->outcome == OUTCOME_FAILED || checks)
		cause = find_cause(causes, event, caller, checks);
	return with_findings(causes, call, cause, find_holders(causes, event, sleep));
}

const struct record *causes_enrich(struct causes *causes, const struct record *record)
{
	const struct record_call *call = (const void *)record;
	const struct chunk *holders;

	if (record->type == RECORD_CALL)
		return enrich_ended(causes, call);
	if (record->type == RECORD_START) {
		causes->wall_offset =
			((const struct record_start *)record)->wall_time - record->time;
		decode_record(causes->decoder, record);
	}
	holders = record->type == RECORD_UNFINISHED ? chain_follow(&causes->chain, call) : NULL;
	return holders ? with_findings(causes, call, NULL, holders) : record;
}
