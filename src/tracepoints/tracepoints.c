#include "tracepoints/tracepoints.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "loader/closer.h"
#include "tracepoints/events.h"

/* The records of tasks have rings of their own, so that a flood of samples cannot displace them. */
#define TASK_RING_LEAST (256 * 1024)
#define TASK_RING_SHARE 8

struct tracepoints {
	u32 cpus;
	int epoll;
	struct events events;
	/* For each CPU. */
	struct ring *sample_rings, *task_rings;
	struct sample_lane *lanes;
	/* The ring was full, and has not been written to since, so it has not said what it lost. */
	bool *owes_count;
	struct sampling sampling;
};

static int open_ring(const struct tracepoints *tracepoints, struct ring *ring, u32 cpu, size_t size)
{
	if (ring_open(ring, cpu, size, size / 4) ||
	    epoll_ctl(tracepoints->epoll, EPOLL_CTL_ADD, ring->fd,
		      &(struct epoll_event){ .events = EPOLLIN }))
		return fail(
			"cannot map a ring of %zu KiB on each CPU for tracepoints: %m; ask for less with -m, or raise ulimit -l and -n",
			size / 1024);
	return 0;
}

static int open_rings(struct tracepoints *tracepoints, const struct tracepoints_request *request)
{
	size_t size = request->ring_bytes, task_size = MAX(size / TASK_RING_SHARE, TASK_RING_LEAST);

	tracepoints->epoll = epoll_create1(EPOLL_CLOEXEC);
	if (tracepoints->epoll < 0)
		return fail("cannot watch the rings for tracepoints: %m; raise ulimit -n");
	for (u32 cpu = 0; cpu < request->cpus; cpu++) {
		tracepoints->lanes[cpu].cpu = cpu;
		tracepoints->lanes[cpu].index = request->first_lane + cpu;
		if (!cpu_is_offline(cpu) &&
		    (open_ring(tracepoints, &tracepoints->sample_rings[cpu], cpu, size) ||
		     open_ring(tracepoints, &tracepoints->task_rings[cpu], cpu, task_size)))
			return -1;
	}
	return 0;
}

struct tracepoints *tracepoints_open(const struct tracepoints_request *request)
{
	struct tracepoints *tracepoints = must_calloc(1, sizeof(*tracepoints));
	struct sampling *sampling = &tracepoints->sampling;
	struct choice choice;
	bool failed;

	tracepoints->cpus = request->cpus;
	tracepoints->epoll = -1;
	tracepoints->sample_rings = must_calloc(request->cpus, sizeof(struct ring));
	tracepoints->task_rings = must_calloc(request->cpus, sizeof(struct ring));
	tracepoints->lanes = must_calloc(request->cpus, sizeof(struct sample_lane));
	tracepoints->owes_count = must_calloc(request->cpus, sizeof(bool));
	sampling->queue = request->queue;
	sampling->tasks = tasks_new();
	sampling->end = END_OF_TIME;
	failed = choice_make(&choice, request->events, &request->options->selection) ||
		 choice_describe(&choice, request->events, request->queue) ||
		 open_rings(tracepoints, request) ||
		 events_open(&tracepoints->events, request, &choice, tracepoints->task_rings,
			     sampling);
	for (size_t i = 0; i < choice.count; i++)
		sampling->subject_offsets[choice.list[i].id] = choice.list[i].subject_offset;
	choice_free(&choice);
	if (!failed)
		return tracepoints;
	tracepoints_close(tracepoints);
	return NULL;
}

void tracepoints_start(struct tracepoints *tracepoints)
{
	events_connect(&tracepoints->events, tracepoints->sample_rings);
}

int tracepoints_fd(const struct tracepoints *tracepoints)
{
	return tracepoints->epoll;
}

static void count_losses(struct tracepoints *tracepoints, u32 cpu, u64 time)
{
	samples_note_lost(&tracepoints->sampling, &tracepoints->lanes[cpu], time,
			  events_lost(&tracepoints->events, cpu));
}

void tracepoints_drain(struct tracepoints *tracepoints)
{
	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++)
		ring_mark(&tracepoints->sample_rings[cpu]);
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

void tracepoints_stop(struct tracepoints *tracepoints, u64 now, void (*keep)(void *context, int fd),
		      void *context)
{
	struct events *events = &tracepoints->events;

	tracepoints->sampling.end = now;
	events_disable(events);
	tracepoints_drain(tracepoints);
	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++) {
		if (events->count_losses)
			count_losses(tracepoints, cpu, now);
		else if (tracepoints->owes_count[cpu])
			warn_user(
				"the last tracepoints on CPU %u may be missing, which only Linux 6.0 and later count; use larger rings with -m",
				cpu);
	}
	while (events->count)
		keep(context, events->list[--events->count].fd);
}

static void close_events(struct events *events)
{
	int *fds = must_calloc(events->count + 1, sizeof(*fds));

	events_disable(events);
	for (size_t i = 0; i < events->count; i++)
		fds[i] = events->list[i].fd;
	if (events->count && close_in_background(fds, events->count))
		close_in_parallel(fds, events->count);
	free(fds);
	free(events->list);
}

void tracepoints_close(struct tracepoints *tracepoints)
{
	for (u32 cpu = 0; cpu < tracepoints->cpus; cpu++) {
		ring_close(&tracepoints->sample_rings[cpu]);
		ring_close(&tracepoints->task_rings[cpu]);
	}
	if (tracepoints->epoll >= 0)
		close(tracepoints->epoll);
	close_events(&tracepoints->events);
	tasks_free(tracepoints->sampling.tasks);
	free(tracepoints->sampling.only_pids.ids);
	free(tracepoints->owes_count);
	free(tracepoints->lanes);
	free(tracepoints->task_rings);
	free(tracepoints->sample_rings);
	free(tracepoints);
}
