#include "causes/chain.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "target/peek.h"
#include "target/proc.h"

#define WAITS_MAX 2048
#define THREADS_FOLLOWED_MAX 256

struct wait_link {
	struct record_call call;
	char name[sizeof(((struct wait_for *)0)->call)];
	struct holders holders;
	/* How often it had slept, or 0 if it was not asleep. */
	u64 sleeps;
	bool is_known;
};

static void release_link(void *link)
{
	free(((struct wait_link *)link)->holders.list);
}

void chain_open(struct chain *chain, struct census *census, const struct object *object,
		struct decoder *decoder)
{
	wait_finder_open(&chain->finder, census, object);
	chain->decoder = decoder;
	chain->links = (struct table){ sizeof(struct wait_link), .release = release_link };
	chain->chunk = must_calloc(1, sizeof(struct chunk) + sizeof(u64) +
					      WAITS_MAX * sizeof(struct wait_for));
}

void chain_forget(struct chain *chain)
{
	wait_finder_forget(&chain->finder);
	table_clear(&chain->links);
}

void chain_close(struct chain *chain)
{
	chain_forget(chain);
	plans_free(chain->plans);
	free(chain->chunk);
}

static u64 count_sleeps(const struct chain *chain, pid_t tid)
{
	char *status = read_text_at(chain->finder.census->proc, "%d/status", tid);
	bool is_asleep = status && (strstr(status, "\nState:\tS") || strstr(status, "\nState:\tD"));
	u64 count = is_asleep ? proc_status_number(status, "voluntary_ctxt_switches") : 0;

	free(status);
	return count;
}

static const struct event *sample(struct chain *chain, struct record_call *call)
{
	struct sampler *sampler = &chain->finder.sampler;
	pid_t tid = (pid_t)call->task.tid;
	const struct inspected *found = inspect_thread(&chain->finder, tid, -1);
	char *text = found ? peek_text(tid, "syscall") : NULL;
	bool is_in_call;

	chain->plans = chain->plans ?:
				      plans_compile(&(struct selection){ 0 },
						    (struct copy_limits){ .copies_locks = true });
	sampler->plans = chain->plans;
	sampler->directory = text ? proc_open_task(chain->finder.census->proc, tid) : -1;
	call->abi = found && found->is_compat ? ABI_COMPAT : ABI_NATIVE;
	is_in_call = sampler->directory >= 0 && sampler_parse_call(text, call) &&
		     sampler_capture(sampler, call);
	if (sampler->directory >= 0)
		close(sampler->directory);
	free(text);
	return is_in_call ? decode_record(chain->decoder,
					  &assembly_finish(&sampler->assembly, call)->head) :
			    NULL;
}

static const struct wait_link *link_of(struct chain *chain, const struct record_task *task)
{
	struct wait_link *link = table_get(&chain->links, KEY_OF(task->tid));
	const struct event *event;

	if (link->is_known)
		return link;
	link->is_known = true;
	link->call = (struct record_call){ .head.type = RECORD_UNFINISHED, .task = *task };
	link->sleeps = count_sleeps(chain, (pid_t)task->tid);
	if (link->sleeps && (event = sample(chain, &link->call))) {
		snprintf(link->name, sizeof(link->name), "%s", event->name);
		holders_find(&chain->finder, event, &link->holders);
	}
	assembly_clear(&chain->finder.sampler.assembly);
	return link;
}

static struct chunk *begin_chunk(struct chain *chain, u64 flags)
{
	struct chunk *chunk = (void *)chain->chunk;

	*chunk =
		(struct chunk){ .size = sizeof(flags), .kind = CHUNK_HOLDERS, .phase = PHASE_EXIT };
	*(u64 *)(chunk + 1) = flags;
	return chunk;
}

static void add_waits(struct chunk *chunk, const struct record_task *waiter, const char *call,
		      const struct holders *holders)
{
	size_t count = (chunk->size - sizeof(u64)) / sizeof(struct wait_for);

	for (size_t i = 0; i < holders->count && count + i < WAITS_MAX; i++) {
		struct wait_for *wait = (void *)((u8 *)(chunk + 1) + chunk->size);

		*wait = (struct wait_for){ .waiter = *waiter, .holder = holders->list[i].task };
		memcpy(wait->call, call, strnlen(call, sizeof(wait->call)));
		chunk->size += sizeof(*wait);
	}
	if (holders->is_cut || count + holders->count > WAITS_MAX)
		*(u64 *)(chunk + 1) |= HOLDERS_CUT;
}

const struct chunk *chain_of_holders(struct chain *chain, const struct record_task *waiter,
				     const struct holders *holders, u64 flags)
{
	struct chunk *chunk = begin_chunk(chain, flags);

	add_waits(chunk, waiter, "", holders);
	return holders->count ? chunk : NULL;
}

/* The threads that a wait depends on, directly or not. The first is its own. */
struct reach {
	const struct wait_link *links[THREADS_FOLLOWED_MAX];
	size_t count;
	bool is_cut, has_way_out;
};

static void reach_thread(struct chain *chain, struct reach *reach, const struct record_task *task)
{
	for (size_t i = 0; i < reach->count; i++)
		if (reach->links[i]->call.task.tid == task->tid)
			return;
	if (reach->count < THREADS_FOLLOWED_MAX)
		reach->links[reach->count++] = link_of(chain, task);
	else
		reach->is_cut = reach->has_way_out = true;
}

static void reach_holders(struct chain *chain, struct reach *reach, const struct holders *holders)
{
	reach->has_way_out |= holders->may_end || !holders->count;
	for (size_t i = 0; i < holders->count; i++) {
		const struct holder *holder = &holders->list[i];
		const struct thread_list *threads;

		reach_thread(chain, reach, &holder->task);
		if (!holder->is_process)
			continue;
		threads = threads_of(&chain->finder, (pid_t)holder->task.pid);
		reach->has_way_out |= !threads->count;
		for (size_t n = 0; n < threads->count; n++)
			reach_thread(chain, reach, &threads->list[n].ids.task);
	}
}

/* They were looked at in turn. If none has woken since, they were all waiting at one instant. */
static bool all_still_sleep(const struct chain *chain, const struct reach *reach)
{
	for (size_t i = 0; i < reach->count; i++)
		if (count_sleeps(chain, (pid_t)reach->links[i]->call.task.tid) !=
		    reach->links[i]->sleeps)
			return false;
	return true;
}

const struct chunk *chain_follow(struct chain *chain, const struct record_call *call)
{
	const struct wait_link *own = link_of(chain, &call->task);
	struct reach reach = { .links = { own }, .count = 1 };
	struct chunk *chunk;

	/* It may have gone on to another call since the record was made. */
	if (!own->holders.count || own->call.number != call->number ||
	    memcmp(own->call.args, call->args, 3 * sizeof(*call->args)) != 0)
		return NULL;
	for (size_t i = 0; i < reach.count; i++)
		reach_holders(chain, &reach, &reach.links[i]->holders);
	chunk = begin_chunk(chain, (reach.is_cut ? HOLDERS_CUT : 0) |
					   (!reach.has_way_out && all_still_sleep(chain, &reach) ?
						    HOLDERS_DEADLOCKED :
						    0));
	for (size_t i = 0; i < reach.count; i++)
		add_waits(chunk, &reach.links[i]->call.task, i ? reach.links[i]->name : "",
			  &reach.links[i]->holders);
	return chunk;
}
