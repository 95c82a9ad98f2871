/* augtrace's own threads. */
#ifndef AUGTRACE_BASE_THREAD_H
#define AUGTRACE_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <sys/resource.h>

/* For a helper that needs little stack. Each returns whether it was started. */
bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument);
bool thread_start_detached(void *(*run)(void *argument), void *argument);

/* Gives a thread, or this one for 0, the most weight among ordinary ones, if that is allowed. */
static inline void thread_favour(id_t tid)
{
	setpriority(PRIO_PROCESS, tid, PRIO_MIN);
}

#endif
