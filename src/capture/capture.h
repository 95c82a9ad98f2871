/* The kernel side of a trace as a whole: it fills a queue with records. */
#ifndef AUGTRACE_CAPTURE_CAPTURE_H
#define AUGTRACE_CAPTURE_CAPTURE_H

#include "cli/options.h"
#include "stream/queue.h"
#include "target/attached.h"

struct capture;

/*
 * Loads and attaches everything, but traces nothing yet. The target is the waiting command
 * `launched`, or else `attached`. Augmenters add to the selection. Returns NULL after one line.
 */
struct capture *capture_open(struct options *options, pid_t launched,
			     const struct attached *attached);
void capture_close(struct capture *capture);

struct queue *capture_queue(const struct capture *capture);

/* `attached` is NULL for a launched command, which is to be released after this. */
void capture_start(struct capture *capture, const struct attached *attached);

/* Call capture_poll() when one of the fds is readable, and at least every CAPTURE_POLL_MS. */
#define CAPTURE_POLL_MS 20
/* There are two; one that is not in use is -1. */
int capture_fd(const struct capture *capture, int index);
void capture_poll(struct capture *capture);

/* Whether a thread that the hooks have seen is still alive. */
bool capture_has_threads(const struct capture *capture);

/* Queues the last records and ends the queue. The targets run on as if they had never been traced.
 */
void capture_stop(struct capture *capture);

#endif
