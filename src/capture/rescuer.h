/*
 * A kernel that does not preempt may wake the draining thread on a CPU that then stays in the
 * kernel for longer than a ring lasts. While a ring fills quickly, a thread on each of two CPUs
 * watches for that, and moves the draining thread to its own. One alone could be on the very CPU
 * that is stuck.
 */
#ifndef AUGTRACE_CAPTURE_RESCUER_H
#define AUGTRACE_CAPTURE_RESCUER_H

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

#define WATCHERS 2

struct watcher {
	struct rescuer *rescuer;
	pthread_t thread;
	sem_t wanted;
	int cpu;
};

/* It begins zeroed. */
struct rescuer {
	struct watcher watchers[WATCHERS];
	size_t count;
	pid_t drainer;
	cpu_set_t allowed;
	atomic_uint rounds;
	atomic_bool is_busy, is_ending;
	unsigned int quiet_rounds;
	bool was_tried;
};

/* For the draining thread, after each round. `is_busy` says that a ring has filled quickly. */
void rescuer_note_round(struct rescuer *rescuer, bool is_busy);
void rescuer_stop(struct rescuer *rescuer);

#endif
