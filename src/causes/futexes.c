/* Who holds a futex. Only a few kinds have a holder, and the words around one tell its kind. */
#include <linux/futex.h>

#include "causes/waits.h"

/* Of glibc's pthread_mutex_t. On 32-bit ABIs the last two are the other way round. */
enum { MUTEX_LOCK, MUTEX_COUNT, MUTEX_OWNER, MUTEX_USERS, MUTEX_KIND };

#define MUTEX_CONTENDED 2
#define MUTEX_RECURSIVE 1
#define MUTEX_TYPE_BITS 3
#define MUTEX_ROBUST 16
/* The type, and the marks of a robust mutex, a shared one, and one without lock elision. */
#define MUTEX_KIND_BITS (MUTEX_TYPE_BITS | MUTEX_ROBUST | 128 | 512)

static const u32 *words_of(const struct event *event)
{
	const struct record_call *call = (const void *)event->record;

	for (const struct chunk *chunk = NULL; (chunk = next_chunk(call, chunk));)
		if (chunk->kind == CHUNK_MEMORY && chunk->key == event->registers[0] &&
		    chunk->size >= LOCK_WORDS * sizeof(u32) && chunk->phase == PHASE_ENTRY)
			return (const u32 *)(chunk + 1);
	return NULL;
}

/* The id that the process knows the owner by, or 0 if it is no lock with an owner. */
static u32 owner_of(const struct effect *wait)
{
	const struct record_call *call = (const void *)wait->event->record;
	const u32 *words = words_of(wait->event);
	bool is_wide = abi_word_size(call->abi) == sizeof(u64);
	u32 kind, users, lock;

	if (!words || !wait->other)
		return words ? words[MUTEX_LOCK] & FUTEX_TID_MASK : 0;
	kind = words[is_wide ? MUTEX_KIND : MUTEX_USERS];
	users = words[is_wide ? MUTEX_USERS : MUTEX_KIND];
	lock = kind & MUTEX_ROBUST ? words[MUTEX_OWNER] | FUTEX_WAITERS : MUTEX_CONTENDED;
	if (kind & ~MUTEX_KIND_BITS || !users || words[MUTEX_LOCK] != lock ||
	    (u32)wait->other->number != lock)
		return 0;
	return !words[MUTEX_COUNT] || kind & (MUTEX_RECURSIVE | MUTEX_ROBUST) ? words[MUTEX_OWNER] :
										0;
}

static bool is_private(const struct event *event)
{
	return event->registers[1] & FUTEX_PRIVATE_FLAG;
}

/* Only if the waiter is in our own pid namespace. */
static void add_other_process(struct wait_finder *finder, const struct event *event, u32 owner,
			      struct holders *holders)
{
	struct counted_process waiter, holder;

	if (census_read_task(finder->census, (pid_t)event->task->tid, &waiter) &&
	    (u32)waiter.id == event->task->tid &&
	    census_read_task(finder->census, (pid_t)owner, &holder))
		holders_add(holders, &holder.task, false);
}

void holders_of_word(struct wait_finder *finder, const struct effect *wait, struct holders *holders)
{
	const struct event *event = wait->event;
	const struct thread_list *threads;
	u32 owner = owner_of(wait);

	/* The kernel wakes a thread that joins another as if the word were shared. */
	if (!owner && is_private(event))
		return;
	threads = threads_of(finder, (pid_t)event->task->pid);
	for (const struct listed_thread *thread = threads->list;
	     thread != threads->list + threads->count; thread++)
		if (owner ? (u32)thread->ids.id == owner :
			    thread->cleared_at_exit == event->registers[0])
			holders_add(holders, &thread->ids.task, false);
	/* In musl all threads have the same such word. */
	if (holders->count > 1)
		holders->count = 0;
	if (owner && !holders->count && !is_private(event))
		add_other_process(finder, event, owner, holders);
	holders->may_end |= event->registers[3] != 0;
}

bool waker_held_word(const struct effect *wait, const struct record_task *waker)
{
	u32 owner = owner_of(wait);

	if (owner)
		return owner == waker->tid;
	return wait->other && !is_private(wait->event) && wait->other->number == waker->tid &&
	       waker->pid == wait->event->task->pid;
}
