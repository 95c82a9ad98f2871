/* Recognises other augtraces, whatever their file is called. Tracers that trace each other never
 * rest. */
#ifndef AUGTRACE_TARGET_TRACERS_H
#define AUGTRACE_TARGET_TRACERS_H

#include "base/id_list.h"

/* One thread of each augtrace has this name, from the opening of its output on. */
#define TRACER_THREAD_NAME "augtrace-print"

/* Adds those in `among`, or in the whole system if that is NULL. */
void tracers_find(int proc, const struct id_list *among, struct id_list *tracers);

/* Says that it is left out. */
void tracers_warn_of(pid_t pid);

#endif
