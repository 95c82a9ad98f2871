/* The kernel side of a trace as a whole: it fills a queue with records. */
#ifndef AUGTRACE_CAPTURE_CAPTURE_H
#define AUGTRACE_CAPTURE_CAPTURE_H

#include "cli/options.h"
#include "stream/queue.h"
#include "target/attached.h"

struct capture;

/*
 * Loads and attaches everything, but traces nothing yet. `launched` is the waiting command, or 0
 * for the targets in the options. Returns NULL after one line.
 */
struct capture *capture_open(const struct options *options, pid_t launched);
void capture_close(struct capture *capture);

struct queue *capture_queue(const struct capture *capture);

/* `attached` is NULL for a launched command, which is to be released after this. */
void capture_start(struct capture *capture, const struct attached *attached);

/* Call capture_poll() when this fd is readable, and at least every CAPTURE_POLL_MS. */
#define CAPTURE_POLL_MS 20
int capture_fd(const struct capture *capture);
void capture_poll(struct capture *capture);

/* Whether a thread that the hooks have seen is still alive. */
bool capture_has_threads(const struct capture *capture);

/* Queues the last records and ends the queue. The targets run on as if they had never been traced.
 */
void capture_stop(struct capture *capture);

#endif
