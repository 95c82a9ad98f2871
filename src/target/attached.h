/* The running processes and threads that -p and -t name. */
#ifndef AUGTRACE_TARGET_ATTACHED_H
#define AUGTRACE_TARGET_ATTACHED_H

#include "config/options.h"
#include "target/proc.h"

struct attached;

/* Returns NULL after one line if an id names nothing that can be traced. */
struct attached *attached_open(const struct target_options *options, int proc);
void attached_close(struct attached *attached);

bool attached_any_alive(struct attached *attached);

void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context);

#endif
