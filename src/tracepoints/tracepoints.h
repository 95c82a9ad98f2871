/* The tracepoints that -e names. They are plain perf events on the traced tasks. */
#ifndef AUGTRACE_TRACEPOINTS_TRACEPOINTS_H
#define AUGTRACE_TRACEPOINTS_TRACEPOINTS_H

#include "config/options.h"
#include "stream/queue.h"
#include "target/attached.h"

struct tracepoints_request {
	const struct options *options;
	/* From tracefs_open_events(). */
	int events;
	/* The target is one of these. */
	pid_t launched;
	struct attached *attached;
	size_t ring_bytes;
	struct queue *queue;
	/* Each possible CPU has a lane of the queue for them, from this one on. */
	u32 first_lane, cpus;
};

struct tracepoints;

/* Queues a RECORD_FORMAT for each. Returns NULL after one line. */
struct tracepoints *tracepoints_open(const struct tracepoints_request *request);

/* A launched command's events begin with its execve. */
void tracepoints_start(struct tracepoints *tracepoints);

/* Becomes readable when a ring is filling. */
int tracepoints_fd(const struct tracepoints *tracepoints);

/* Queues every event up to the present. */
void tracepoints_drain(struct tracepoints *tracepoints);

/* Stops and drains them, and gives their fds to `keep`, since closing those takes long. */
void tracepoints_stop(struct tracepoints *tracepoints, u64 now, void (*keep)(void *context, int fd),
		      void *context);

void tracepoints_close(struct tracepoints *tracepoints);

#endif
