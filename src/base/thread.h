/* augtrace's own threads. */
#ifndef AUGTRACE_BASE_THREAD_H
#define AUGTRACE_BASE_THREAD_H

#include <stdbool.h>
#include <sys/resource.h>

/* For a small helper that lasts until augtrace exits. Returns whether it was started. */
bool thread_start_detached(void *(*run)(void *argument), void *argument);

/* Gives a thread, or this one for 0, the most weight among ordinary ones, if that is allowed. */
static inline void thread_favour(id_t tid)
{
	setpriority(PRIO_PROCESS, tid, PRIO_MIN);
}

#endif
