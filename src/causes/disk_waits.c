#include "causes/disk_waits.h"

#include <stdlib.h>

#include "base/memory.h"
#include "base/table.h"
#include "stream/assembly.h"

#define REQUESTS_PER_CALL_MAX 1024
#define JOURNAL_REQUESTS_KEPT 1024
/* Threads that make no calls, such as the kernel's, never come for theirs. */
#define THREADS_KEPT_MAX 4096

struct thread_requests {
	struct chunk *chunk;
	size_t count;
	/* The last commit whose requests it was given, and up to which. */
	u64 commit, until;
};

struct disk_waits {
	struct table threads;
	/* The latest, in a circle. */
	struct record_disk journal[JOURNAL_REQUESTS_KEPT], shown;
	size_t next;
	/* The wait whose commit's requests disk_waits_next() gives out. */
	struct record_disk awaited;
	struct assembly assembly;
};

static void release_requests(void *requests)
{
	free(((struct thread_requests *)requests)->chunk);
}

struct disk_waits *disk_waits_new(void)
{
	struct disk_waits *waits = must_calloc(1, sizeof(*waits));

	waits->threads =
		(struct table){ sizeof(struct thread_requests), .release = release_requests };
	return waits;
}

void disk_waits_free(struct disk_waits *waits)
{
	if (!waits)
		return;
	table_clear(&waits->threads);
	assembly_clear(&waits->assembly);
	free(waits);
}

static struct disk_request *list_of(const struct thread_requests *requests)
{
	return (struct disk_request *)(requests->chunk + 1);
}

static void keep(struct thread_requests *requests, const struct disk_request *request)
{
	/* The oldest may be those of calls that were not shown. */
	if (requests->count == REQUESTS_PER_CALL_MAX) {
		requests->count /= 2;
		memmove(list_of(requests), list_of(requests) + requests->count,
			requests->count * sizeof(*request));
		list_of(requests)->flags |= DISK_LIST_CUT;
	}
	requests->chunk =
		must_reallocarray(requests->chunk, 1,
				  sizeof(struct chunk) + (requests->count + 1) * sizeof(*request));
	list_of(requests)[requests->count++] = *request;
}

static void take_commit(struct disk_waits *waits, struct thread_requests *requests,
			const struct record_disk *wait)
{
	u64 from = requests->commit == wait->commit ? requests->until : 0;

	for (size_t i = 0; i < JOURNAL_REQUESTS_KEPT; i++) {
		const struct record_disk *old =
			&waits->journal[(waits->next + i) % JOURNAL_REQUESTS_KEPT];

		if (old->commit == wait->commit && old->request.completed > from)
			keep(requests, &old->request);
	}
	requests->commit = wait->commit;
	requests->until = wait->head.time;
	waits->awaited = *wait;
}

static const struct record *take_request(struct disk_waits *waits, const struct record_disk *disk)
{
	if (waits->threads.count > THREADS_KEPT_MAX)
		table_clear(&waits->threads);
	if (disk->request.flags & DISK_COMMIT_AWAITED)
		take_commit(waits, table_get(&waits->threads, KEY_OF(disk->task.tid)), disk);
	else if (disk->commit)
		waits->journal[waits->next++ % JOURNAL_REQUESTS_KEPT] = *disk;
	else
		keep(table_get(&waits->threads, KEY_OF(disk->task.tid)), &disk->request);
	return disk->request.flags & (DISK_COMMIT_AWAITED | DISK_FOREIGN) ? NULL : &disk->head;
}

const struct record *disk_waits_next(struct disk_waits *waits)
{
	for (size_t i = 0; waits->awaited.commit && i < JOURNAL_REQUESTS_KEPT; i++) {
		struct record_disk *old =
			&waits->journal[(waits->next + i) % JOURNAL_REQUESTS_KEPT];

		if (old->commit != waits->awaited.commit || !(old->request.flags & DISK_FOREIGN))
			continue;
		old->request.flags &= ~DISK_FOREIGN;
		waits->shown = *old;
		waits->shown.head.time = waits->awaited.head.time;
		waits->shown.task = waits->awaited.task;
		return &waits->shown.head;
	}
	waits->awaited.commit = 0;
	return NULL;
}

/* The others are those of earlier calls, or of page faults. */
static size_t keep_those_of(struct thread_requests *requests, const struct record_call *call)
{
	struct disk_request *list = list_of(requests);
	size_t kept = 0;

	for (size_t i = 0; i < requests->count; i++)
		if ((list[i].flags & DISK_OF_JOURNAL ? list[i].completed : list[i].queued) >=
		    call->entered)
			list[kept++] = list[i];
	return kept;
}

const struct record *disk_waits_enrich(struct disk_waits *waits, const struct record *record)
{
	const struct record_call *call = (const void *)record;
	struct thread_requests *requests;
	size_t count;

	if (record->type == RECORD_DISK)
		return take_request(waits, (const void *)record);
	if (record->type != RECORD_CALL || !waits->threads.count ||
	    !(requests = table_find(&waits->threads, KEY_OF(call->task.tid))))
		return record;
	count = requests->count && record->flags & CALL_WATCHED ? keep_those_of(requests, call) : 0;
	if (count) {
		*requests->chunk = (struct chunk){ 0, count * sizeof(struct disk_request),
						   CHUNK_DISK, PHASE_EXIT, 0 };
		waits->assembly.size = 0;
		assembly_add_chunks_of(&waits->assembly, call);
		assembly_add_chunk(&waits->assembly, requests->chunk);
		record = &assembly_finish(&waits->assembly, call)->head;
	}
	table_remove(&waits->threads, requests);
	return record;
}
