/* The running processes and threads that -p and -t name. */
#ifndef AUGTRACE_TARGET_ATTACHED_H
#define AUGTRACE_TARGET_ATTACHED_H

#include "cli/options.h"

struct attached;

/* Returns NULL after one line if an id names nothing that can be traced. */
struct attached *attached_open(const struct target_options *options);
void attached_close(struct attached *attached);

bool attached_any_alive(struct attached *attached);

/* `directory` is the thread's own under /proc, open for the length of the call. */
typedef void thread_visitor(void *context, int directory, pid_t pid, pid_t tid);
void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context);

#endif
