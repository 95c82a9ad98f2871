/* The perf events behind the chosen tracepoints: one for each of them, each task and each CPU. */
#ifndef AUGTRACE_TRACEPOINTS_EVENTS_H
#define AUGTRACE_TRACEPOINTS_EVENTS_H

#include "loader/source.h"
#include "tracepoints/samples.h"

struct event_fd {
	int fd;
	u32 cpu;
	/* Otherwise it gives the records of struct tasks. */
	bool takes_samples;
};

struct events {
	struct event_fd *list;
	size_t count, capacity;
	/* Each event knows how many samples it lost, as it does since Linux 6.0. */
	bool count_losses;
};

/*
 * Opens them on the request's target, on the CPUs whose ring in `task_rings` is open, and tells
 * `sampling` about that target. Their samples go nowhere until events_connect(). Returns 0, or -1
 * after one line; either way their fds are to be closed.
 */
int events_open(struct events *events, const struct source_request *request, struct choice *choice,
		const struct ring *task_rings, struct sampling *sampling);

void events_connect(const struct events *events, const struct ring *sample_rings);
void events_disable(const struct events *events);

/* How many samples have found this CPU's ring full. It needs `count_losses`. */
u64 events_lost(const struct events *events, u32 cpu);

#endif
