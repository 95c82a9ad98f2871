/* Finds the processes through which the trace's output travels. Tracing one would never end. */
#ifndef AUGTRACE_TARGET_OUTPUT_READERS_H
#define AUGTRACE_TARGET_OUTPUT_READERS_H

#include "base/id_list.h"

/*
 * Adds those that read `fd`'s pipe, terminal or UNIX socket, and those that they pass it on to. It
 * looks only at the processes in `among`, unless that is NULL.
 */
void output_readers_find(int proc, int fd, const struct id_list *among, struct id_list *readers);

/* The same for the output of other augtraces, among all processes. */
void output_readers_find_of_tracers(int proc, const struct id_list *tracers,
				    struct id_list *readers);

#endif
