/* The running processes and threads that -p and -t name, and those of --children. */
#ifndef AUGTRACE_TARGET_ATTACHED_H
#define AUGTRACE_TARGET_ATTACHED_H

#include "config/options.h"
#include "target/proc.h"

struct attached;

/*
 * Returns NULL after one line if an id names nothing that can be traced. Descendants are not sought
 * through a process in `excluded`.
 */
struct attached *attached_open(const struct target_options *options, int proc,
			       const struct id_list *excluded);
void attached_close(struct attached *attached);

/* With --children, adds those that were born since it last looked. */
void attached_add_descendants(struct attached *attached);
/* Adds those that are traced whole. */
void attached_list_processes(const struct attached *attached, struct id_list *processes);

/* Two reasons why a trace may stay silent. */
void attached_warn_of_children(const struct attached *attached);
void attached_warn_of_stops(const struct attached *attached);

bool attached_any_alive(struct attached *attached);

void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context);

#endif
