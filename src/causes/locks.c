/* The holders of a file's locks, from what /proc says of each fd. */
#include <fcntl.h>
#include <stdlib.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "causes/waits.h"
#include "value_list.h"

#define KERNEL_MINOR_BITS 20
#define LOCK_FIELDS 9

enum lock_kind { LOCK_OF_FLOCK, LOCK_OF_PROCESS, LOCK_OF_DESCRIPTION };

struct file_lock {
	enum lock_kind kind;
	bool is_shared;
	u64 first, last;
	pid_t pid;
	int fd;
};

struct lock_list {
	struct file_lock *list;
	size_t count, capacity;
};

_Static_assert(sizeof(struct lock_list) == sizeof(struct thread_list), "tables of one size");

struct file_id {
	u64 device, inode;
};

static bool is_of_file(char *text, struct file_id file)
{
	u64 major = strtoul(text, &text, 16), minor = strtoul(text + !!*text, &text, 16);

	return (major << KERNEL_MINOR_BITS | minor) == file.device &&
	       strtoull(text + !!*text, NULL, 10) == file.inode;
}

/* lock: 1: POSIX ADVISORY WRITE PID MAJOR:MINOR:INODE FIRST LAST */
static void add_lock(struct lock_list *locks, char *line, const struct held_file *held,
		     struct file_id file)
{
	char *fields[LOCK_FIELDS], *rest;
	struct file_lock lock = { .pid = held->pid, .fd = held->fd };

	for (int i = 0; i < LOCK_FIELDS; i++)
		if (!(fields[i] = strtok_r(i ? NULL : line, " \t", &rest)))
			return;
	if (strcmp(fields[0], "lock:") != 0 || !is_of_file(fields[6], file))
		return;
	if (!strcmp(fields[2], "POSIX"))
		lock.kind = LOCK_OF_PROCESS;
	else if (!strcmp(fields[2], "OFDLCK"))
		lock.kind = LOCK_OF_DESCRIPTION;
	else if (strcmp(fields[2], "FLOCK") != 0)
		return;
	lock.is_shared = !strcmp(fields[4], "READ");
	lock.first = strtoull(fields[7], NULL, 10);
	lock.last = strcmp(fields[8], "EOF") ? strtoull(fields[8], NULL, 10) : ~0ULL;
	locks->list = must_grow(locks->list, locks->count, &locks->capacity, sizeof(lock));
	locks->list[locks->count++] = lock;
}

/* /proc/locks would name whoever took a lock, who may be gone, and no one for an OFD lock. */
static const struct lock_list *locks_of(struct wait_finder *finder, struct view name,
					struct file_id file)
{
	struct lock_list *locks = table_find(&finder->locks, KEY_OF(file));

	if (locks)
		return locks;
	locks = table_get(&finder->locks, KEY_OF(file));
	for (const struct held_file *held = census_holders(finder->census, name); held;
	     held = held->next) {
		char *text =
			read_text_at(finder->census->proc, "%d/fdinfo/%d", held->pid, held->fd);
		char *rest = text;

		for (char *line; (line = strsep(&rest, "\n"));)
			add_lock(locks, line, held, file);
		free(text);
	}
	return locks;
}

/* Returns false if the range counts from a place that is not known. */
static bool read_request(const struct effect *effect, struct file_lock *request)
{
	const struct value *range = effect->other, *whence = value_member(range, "l_whence");
	const struct value *start = value_member(range, "l_start"),
			   *length = value_member(range, "l_len");
	bool is_by_its_fd = (u32)effect->event->registers[1] >= F_OFD_GETLK;
	s64 size = length ? (s64)length->number : 0;

	*request = (struct file_lock){
		.kind = !range	     ? LOCK_OF_FLOCK :
			is_by_its_fd ? LOCK_OF_DESCRIPTION :
				       LOCK_OF_PROCESS,
		.is_shared = effect_find(effect->event, EFFECT_LOCKS_TO_SHARE).kind,
		.first = (start ? start->number : 0) + (size < 0 ? size : 0),
		.pid = (pid_t)effect->event->task->pid,
		.fd = (int)effect->fd->number,
	};
	request->last = size ? request->first + llabs(size) - 1 : ~0ULL;
	return !range || (whence && whence->number == SEEK_SET);
}

static bool conflicts(const struct file_lock *lock, const struct file_lock *request)
{
	bool is_own = lock->kind == request->kind && lock->pid == request->pid &&
		      (lock->kind == LOCK_OF_PROCESS || lock->fd == request->fd);

	return (lock->kind == LOCK_OF_FLOCK) == (request->kind == LOCK_OF_FLOCK) && !is_own &&
	       !(lock->is_shared && request->is_shared) && lock->first <= request->last &&
	       request->first <= lock->last;
}

static bool identify(struct wait_finder *finder, const struct effect *lock, struct file_id *file)
{
	const struct record_call *call = (const void *)lock->event->record;
	const struct chunk *chunk = find_chunk(call, CHUNK_CALLER);
	const struct inspected *found;

	if (chunk) {
		const struct caller *caller = (const void *)(chunk + 1);

		*file = (struct file_id){ caller->device, caller->inode };
		return true;
	}
	found = inspect_thread(finder, (pid_t)call->task.tid, (int)lock->fd->number);
	if (found)
		*file = (struct file_id){ found->device, found->inode };
	return found;
}

void holders_of_lock(struct wait_finder *finder, const struct effect *lock, struct holders *holders)
{
	const struct open_file *file = value_file(lock->fd);
	const struct lock_list *locks;
	struct file_lock request;
	struct file_id id;

	if (!file || !read_request(lock, &request) || !identify(finder, lock, &id))
		return;
	locks = locks_of(finder, file->name, id);
	for (size_t i = 0; i < locks->count; i++) {
		const struct counted_process *process =
			conflicts(&locks->list[i], &request) ?
				census_process(finder->census, locks->list[i].pid) :
				NULL;

		if (process)
			holders_add(holders, &process->task, true);
	}
	holders->may_end |= finder->census->has_gaps;
}
