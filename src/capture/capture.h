/* The kernel side of a trace as a whole: it fills a queue with records. */
#ifndef AUGTRACE_CAPTURE_CAPTURE_H
#define AUGTRACE_CAPTURE_CAPTURE_H

#include "config/options.h"
#include "stream/queue.h"
#include "target/scope.h"

struct capture;

/*
 * Loads and attaches everything, but traces nothing yet. Augmenters add to the selection. Returns
 * NULL after one line.
 */
struct capture *capture_open(struct options *options, const struct trace_scope *scope);
void capture_close(struct capture *capture);

struct queue *capture_queue(const struct capture *capture);
const struct object *capture_object(const struct capture *capture);

/* Whether the operations of an io_uring are selected, and the kernel does not show them. */
bool capture_misses_operations(const struct capture *capture);

/* A launched command is to be released after this. Returns 0, or -1 after one line. */
int capture_start(struct capture *capture);

/* Call capture_poll() when the fd is readable, or after this many nanoseconds. */
u64 capture_patience(const struct capture *capture);
int capture_fd(const struct capture *capture);
void capture_poll(struct capture *capture);

/* Whether another augtrace has turned out to be a target, since the last question. */
bool capture_meets_tracer(struct capture *capture);

/* Whether a thread that the hooks have seen is still alive. */
bool capture_has_threads(const struct capture *capture);
/* Adds those of them that have run since they were born. */
void capture_list_threads(const struct capture *capture, struct id_list *tids);

/* Queues the last records and ends the queue. The targets run on as if they had never been traced.
 */
void capture_stop(struct capture *capture);

/* For --top: whether calls on fds leave records, or are only counted. */
void capture_want_files(struct capture *capture, bool wants_files);

/* Has the next poll tell the flight recorder to fire. */
void capture_request_trigger(struct capture *capture);

#endif
