#include "causes/waits.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "causes/socket_list.h"
#include "target/proc.h"
#include "value_list.h"

#define TRANSFERS (EFFECT_READS | EFFECT_WRITES)
#define WAITS (EFFECT_LOCKS | EFFECT_AWAITS_WORD | EFFECT_AWAITS_CHILD | TRANSFERS)

/* The lists of threads and of locks both begin with their array. */
static void release_list(void *list)
{
	free(*(void **)list);
}

void wait_finder_open(struct wait_finder *finder, struct census *census,
		      const struct object *object)
{
	finder->census = census;
	finder->sampler.object = object;
	finder->sampler.lane = SPARE_OF_PRINTER;
	finder->threads = finder->locks =
		(struct table){ sizeof(struct thread_list), .release = release_list };
}

void wait_finder_forget(struct wait_finder *finder)
{
	table_clear(&finder->threads);
	table_clear(&finder->locks);
}

const struct inspected *inspect_thread(struct wait_finder *finder, pid_t tid, int fd)
{
	struct sampler *sampler = &finder->sampler;
	const struct inspected *found;

	sampler->tid = tid;
	sampler->directory = proc_open_task(finder->census->proc, tid);
	if (sampler->directory < 0)
		return NULL;
	found = sampler_inspect_fd(sampler, fd);
	close(sampler->directory);
	return found;
}

static void list_thread(void *context, UNUSED int directory, pid_t pid, pid_t tid)
{
	struct wait_finder *finder = context;
	struct thread_list *threads = table_get(&finder->threads, NUMBER_KEY(pid));
	const struct inspected *found = inspect_thread(finder, tid, -1);
	struct listed_thread thread = { .cleared_at_exit = found ? found->cleared_at_exit : 0 };

	if (!census_read_task(finder->census, tid, &thread.ids))
		return;
	threads->list =
		must_grow(threads->list, threads->count, &threads->capacity, sizeof(thread));
	threads->list[threads->count++] = thread;
}

const struct thread_list *threads_of(struct wait_finder *finder, pid_t pid)
{
	struct thread_list *threads = table_get(&finder->threads, NUMBER_KEY(pid));
	struct census *census = finder->census;
	u64 since = 0;
	int directory;

	if (!threads->count && allowance_spend(&census->allowance, &since) &&
	    (directory = proc_open_task(census->proc, pid)) >= 0) {
		proc_visit_threads(directory, pid, list_thread, finder);
		close(directory);
		allowance_spend(&census->allowance, &since);
	}
	return threads;
}

void holders_add(struct holders *holders, const struct record_task *task, bool is_process)
{
	size_t at = 0;

	while (at < holders->count && holders->list[at].task.tid < task->tid)
		at++;
	if (at < holders->count && holders->list[at].task.tid == task->tid)
		return;
	if (holders->count == HOLDERS_MAX) {
		holders->is_cut = holders->may_end = true;
		return;
	}
	holders->list = must_grow(holders->list, holders->count, &holders->capacity,
				  sizeof(*holders->list));
	memmove(holders->list + at + 1, holders->list + at,
		(holders->count++ - at) * sizeof(*holders->list));
	holders->list[at] = (struct holder){ *task, is_process };
}

static void add_those_with(struct census *census, const struct held_file *held, unsigned int access,
			   struct holders *holders)
{
	for (; held; held = held->next) {
		const struct counted_process *process =
			held->access & access ? census_process(census, held->pid) : NULL;

		if (process)
			holders_add(holders, &process->task, true);
	}
	holders->may_end |= census->has_gaps;
}

static u64 inode_of_loopback_peer(struct census *census, pid_t tid, const struct open_file *file)
{
	const struct socket_list *list;
	struct host_and_port local, peer;

	if (file->protocol.size < 3 || memcmp(file->protocol.data, "TCP", 3) != 0 ||
	    !host_and_port_parse(file->local, &local) || !host_and_port_parse(file->peer, &peer) ||
	    !(host_is_loopback(&peer.host) || IN6_ARE_ADDR_EQUAL(&peer.host, &local.host)))
		return 0;
	list = socket_list_of(census, tid, SOCKETS_TCP);
	for (size_t i = 0; list && i < list->count; i++)
		if (host_and_port_equal(&list->sockets[i].local, &peer) &&
		    host_and_port_equal(&list->sockets[i].peer, &local))
			return list->sockets[i].inode;
	return 0;
}

/* Which of two fds a call waits for cannot be told. */
static void count_effect(void *count, UNUSED const struct effect *effect)
{
	++*(int *)count;
}

static const struct open_file *only_channel(const struct effect *transfer)
{
	const struct open_file *file = value_file(transfer->fd);
	int reads = 0, writes = 0;

	effects_visit(transfer->event, EFFECT_READS, count_effect, &reads);
	effects_visit(transfer->event, EFFECT_WRITES, count_effect, &writes);
	return file && !(reads && writes) &&
			       (file->kind == FILE_PIPE || file->kind == FILE_SOCKET) ?
		       file :
		       NULL;
}

static void holders_of_channel(struct wait_finder *finder, const struct effect *transfer,
			       struct holders *holders)
{
	const struct open_file *file = only_channel(transfer);
	pid_t tid = (pid_t)transfer->event->task->tid;
	struct census *census = finder->census;
	const struct inspected *found;
	u64 peer;

	if (file && file->kind == FILE_PIPE) {
		add_those_with(census, census_holders(census, file->name),
			       transfer->kind == EFFECT_READS ? W_OK : R_OK, holders);
	} else if (file) {
		peer = file->peer_inode ?: inode_of_loopback_peer(census, tid, file);
		add_those_with(census, census_holders_of_socket(census, peer), R_OK, holders);
		found = inspect_thread(finder, tid, (int)transfer->fd->number);
		holders->may_end |= !found || found->has_timeout;
	}
}

static bool is_awaited(const struct counted_process *child, const struct effect *wait, pid_t group)
{
	const struct value *which = value_member(wait->event->values, "which");
	pid_t id = wait->other ? (pid_t)wait->other->number : 0;

	if (!which)
		return id > 0 ? child->id == id : id == -1 || child->group == (-id ?: group);
	if (which->number == P_ALL || which->number == P_PID)
		return which->number == P_ALL || child->id == id;
	return which->number == P_PGID && child->group == (id ?: group);
}

static void holders_of_child(struct wait_finder *finder, const struct effect *wait,
			     struct holders *holders)
{
	pid_t pid = (pid_t)wait->event->task->pid;
	const struct counted_process **all = census_processes(finder->census);
	const struct counted_process *parent = census_process(finder->census, pid);

	for (const struct counted_process **child = all; parent && *child; child++)
		if ((*child)->parent == pid && is_awaited(*child, wait, parent->group))
			holders_add(holders, &(*child)->task, true);
	holders->may_end |= finder->census->has_gaps;
	free(all);
}

void holders_find(struct wait_finder *finder, const struct event *event, struct holders *holders)
{
	struct effect effect = effect_find(event, WAITS);

	if (effect.kind == EFFECT_LOCKS && event->outcome != OUTCOME_SUCCEEDED)
		holders_of_lock(finder, &effect, holders);
	else if (effect.kind == EFFECT_AWAITS_WORD)
		holders_of_word(finder, &effect, holders);
	else if (effect.kind == EFFECT_AWAITS_CHILD && event->outcome != OUTCOME_SUCCEEDED)
		holders_of_child(finder, &effect, holders);
	else if (effect.kind & TRANSFERS)
		holders_of_channel(finder, &effect, holders);
}

bool waker_was_holder(const struct event *event, const struct record_task *waker)
{
	struct effect effect = effect_find(event, WAITS);
	const struct open_file *file;

	if (event->outcome != OUTCOME_SUCCEEDED)
		return false;
	if (effect.kind == EFFECT_AWAITS_WORD)
		return waker_held_word(&effect, waker);
	if (!(effect.kind & TRANSFERS))
		return effect.kind;
	file = only_channel(&effect);
	return file && (file->kind == FILE_PIPE || file->peer_inode);
}
