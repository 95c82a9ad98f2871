/* Whom a thread's call waits for. */
#ifndef AUGTRACE_CAUSES_WAITS_H
#define AUGTRACE_CAUSES_WAITS_H

#include "capture/sampler.h"
#include "cause_chunks.h"
#include "causes/census.h"
#include "decode/effects.h"

#define HOLDERS_MAX 1024

struct holder {
	struct record_task task;
	/* Any thread of that process can end the wait. */
	bool is_process;
};

struct holders {
	struct holder *list;
	size_t count, capacity;
	/* It may end without any of them: it has a timeout, or some holder may be missing. */
	bool may_end;
	bool is_cut;
};

struct wait_finder {
	struct census *census;
	struct sampler sampler;
	/* By their pid, the threads of processes; and by a device and an inode, the locks of files.
	 */
	struct table threads, locks;
};

struct listed_thread {
	struct counted_process ids;
	/* The word that the kernel clears when it ends. */
	u64 cleared_at_exit;
};

struct thread_list {
	struct listed_thread *list;
	size_t count, capacity;
};

void wait_finder_open(struct wait_finder *finder, struct census *census,
		      const struct object *object);
void wait_finder_forget(struct wait_finder *finder);

const struct thread_list *threads_of(struct wait_finder *finder, pid_t pid);

/* Has the hooks look at a thread, and one of its fds or -1. NULL if it is gone. */
const struct inspected *inspect_thread(struct wait_finder *finder, pid_t tid, int fd);

void holders_add(struct holders *holders, const struct record_task *task, bool is_process);

/* Those for whom the call waits now, or who still hold what it was refused or waited for. */
void holders_find(struct wait_finder *finder, const struct event *event, struct holders *holders);

/* Whether the thread that woke the call must have held what it waited for. */
bool waker_was_holder(const struct event *event, const struct record_task *waker);

/* The parts of those two. */
void holders_of_lock(struct wait_finder *finder, const struct effect *lock,
		     struct holders *holders);
void holders_of_word(struct wait_finder *finder, const struct effect *wait,
		     struct holders *holders);
bool waker_held_word(const struct effect *wait, const struct record_task *waker);

#endif
