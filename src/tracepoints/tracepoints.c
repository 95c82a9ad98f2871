#include "tracepoints/tracepoints.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/param.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/message.h"
#include "loader/closer.h"
#include "span_records.h"
#include "tracepoints/events.h"
#include "tracepoints/users.h"

/* The records of tasks have rings of their own, so that a flood of samples cannot displace them. */
#define TASK_RING_LEAST (256 * 1024)
#define TASK_RING_SHARE 8

struct tracepoints {
	u32 cpus;
	struct events events;
	/* For each CPU. */
	struct ring *sample_rings, *task_rings;
	struct sample_lane *lanes;
	/* The ring was full, and has not been written to since, so it has not said what it lost. */
	bool *owes_count;
	struct user_watch users;
	struct sampling sampling;
};

static int open_ring(int wakeup, struct ring *ring, u32 cpu, size_t size)
{
	if (ring_open(ring, cpu, size, size / 4) ||
	    epoll_ctl(wakeup, EPOLL_CTL_ADD, ring->fd, &(struct epoll_event){ .events = EPOLLIN }))
		return fail(
			"cannot map a ring of %zu KiB on each CPU for tracepoints: %m; ask for less with -m, or raise ulimit -l and -n",
			size / 1024);
	return 0;
}

static int open_rings(struct tracepoints *tracepoints, const struct source_request *request)
{
	size_t size = request->ring_bytes, task_size = MAX(size / TASK_RING_SHARE, TASK_RING_LEAST);

	for (u32 cpu = 0; cpu < request->object->cpus; cpu++) {
		tracepoints->lanes[cpu].cpu = cpu;
		tracepoints->lanes[cpu].index = request->first_lane + cpu;
		if (!cpu_is_offline(cpu) &&
		    (open_ring(request->wakeup, &tracepoints->sample_rings[cpu], cpu, size) ||
		     open_ring(request->wakeup, &tracepoints->task_rings[cpu], cpu, task_size)))
			return -1;
	}
	return 0;
}

static bool is_wanted(const struct options *options)
{
	return options->selection.tracepoints.count;
}

static int load(void **state, const struct source_request *request)
{
	struct tracepoints *tracepoints = *state = must_calloc(1, sizeof(*tracepoints));
	struct sampling *sampling = &tracepoints->sampling;
	const struct target_options *target = &request->options->target;
	struct choice choice;
	bool failed;

	tracepoints->cpus = request->object->cpus;
	tracepoints->sample_rings = must_calloc(request->object->cpus, sizeof(struct ring));
	tracepoints->task_rings = must_calloc(request->object->cpus, sizeof(struct ring));
	tracepoints->lanes = must_calloc(request->object->cpus, sizeof(struct sample_lane));
	tracepoints->owes_count = must_calloc(request->object->cpus, sizeof(bool));
	sampling->queue = request->queue;
	sampling->tasks = tasks_new();
	sampling->end = END_OF_TIME;
	sampling->is_by_cpu = target->whole_system;
	sampling->scope =
		target->whole_system || scope_has_criteria(request->scope) ? request->scope : NULL;
	failed = choice_make(&choice, request->events, &request->options->selection) ||
		 choice_describe(&choice, request->events, request->queue) ||
		 open_rings(tracepoints, request) ||
		 (target->user &&
		  user_watch_open(&tracepoints->users, request->object, sampling->tasks)) ||
		 events_open(&tracepoints->events, request, &choice, tracepoints->task_rings,
			     sampling);
	for (size_t i = 0; i < choice.count; i++) {
		sampling->subject_offsets[choice.list[i].id] =
			target->whole_system ? 0 : choice.list[i].subject_offset;
		sampling->are_of_cpu[choice.list[i].id] = choice.list[i].is_of_cpu;
	}
	choice_free(&choice);
	return -failed;
}

/* A process whose first thread never runs would have no name in a timeline. */
static void queue_process(void *context, UNUSED int directory, pid_t pid, UNUSED pid_t tid)
{
	const struct sampling *sampling = context;
	struct record_process process = { { sizeof(process), RECORD_PROCESS, 0,
					    clock_ns(CLOCK_MONOTONIC) },
					  { .pid = pid, .tid = pid } };

	memcpy(process.task.comm, tasks_comm(sampling->tasks, pid, 0), COMM_SIZE);
	queue_add_record(sampling->queue, &process.head);
}

static void attach(void *state)
{
	struct tracepoints *tracepoints = state;

	events_connect(&tracepoints->events, tracepoints->sample_rings);
	if (tracepoints->sampling.is_by_cpu)
		proc_visit_processes(tracepoints->sampling.scope->proc, queue_process,
				     &tracepoints->sampling);
}

static void count_losses(struct tracepoints *tracepoints, u32 cpu, u64 time)
{
	samples_note_lost(&tracepoints->sampling, &tracepoints->lanes[cpu], time,
			  events_lost(&tracepoints->events, cpu));
}

static void drain(void *state)
{
	struct tracepoints *tracepoints = state;

	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++)
		ring_mark(&tracepoints->sample_rings[cpu]);
	user_watch_drain(&tracepoints->users);
	tasks_update(tracepoints->sampling.tasks, tracepoints->task_rings, tracepoints->cpus);
	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++) {
		struct ring *ring = &tracepoints->sample_rings[cpu];
		struct sample_lane *lane = &tracepoints->lanes[cpu];

		if (ring->tail == ring->head)
			continue;
		samples_read(&tracepoints->sampling, lane, ring);
		tracepoints->owes_count[cpu] = ring_release(ring);
		/* The ring itself tells only with its next sample, which may never come. */
		if (tracepoints->owes_count[cpu] && tracepoints->events.count_losses)
			count_losses(tracepoints, cpu, lane->time);
	}
}

static void detach(void *state, u64 now)
{
	struct tracepoints *tracepoints = state;
	struct events *events = &tracepoints->events;

	tracepoints->sampling.end = now;
	events_disable(events);
	drain(tracepoints);
	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++) {
		if (events->count_losses)
			count_losses(tracepoints, cpu, now);
		else if (tracepoints->owes_count[cpu])
			warn_user(
				"the last tracepoints on CPU %u may be missing, which only Linux 6.0 and later count; use larger rings with -m",
				cpu);
	}
}

static void close_events(struct events *events)
{
	int *fds = must_calloc(events->count + 1, sizeof(*fds));

	events_disable(events);
	for (size_t i = 0; i < events->count; i++)
		fds[i] = events->list[i].fd;
	if (close_in_background(fds, events->count))
		close_in_parallel(fds, events->count);
	free(fds);
	free(events->list);
}

static void close_tracepoints(void *state)
{
	struct tracepoints *tracepoints = state;

	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++) {
		ring_close(&tracepoints->sample_rings[cpu]);
		ring_close(&tracepoints->task_rings[cpu]);
	}
	close_events(&tracepoints->events);
	user_watch_close(&tracepoints->users);
	tasks_free(tracepoints->sampling.tasks);
	free(tracepoints->sampling.only_pids.ids);
	free(tracepoints->owes_count);
	free(tracepoints->lanes);
	free(tracepoints->task_rings);
	free(tracepoints->sample_rings);
	free(tracepoints);
}

const struct event_source tracepoints_source = {
	.name = "tracepoints",
	.purpose = "-e SYSTEM:EVENT",
	.is_wanted = is_wanted,
	.load = load,
	.attach = attach,
	.drain = drain,
	.detach = detach,
	.close = close_tracepoints,
};
