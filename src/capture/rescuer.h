/*
 * The kernel may wake the draining thread on a CPU that stays inside the kernel for longer than a
 * ring lasts. A CPU that fills its ring keeps returning to user space, so a thread that waits there
 * can always run, and it fetches the draining thread over.
 */
#ifndef AUGTRACE_CAPTURE_RESCUER_H
#define AUGTRACE_CAPTURE_RESCUER_H

#include <pthread.h>
#include <sched.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdbool.h>

/* It starts as zeroes. Its thread is started only when a ring first fills quickly. */
struct rescuer {
	pthread_t thread;
	bool was_tried, is_started;
	unsigned int quiet_rounds;
	sem_t wanted;
	pid_t drainer;
	cpu_set_t allowed;
	atomic_uint rounds;
	atomic_int busy_cpu;
	atomic_bool is_ending;
};

/* The draining thread calls this in each round. `busy_cpu` is -1 if no ring is filling quickly. */
void rescuer_note_round(struct rescuer *rescuer, int busy_cpu);
void rescuer_stop(struct rescuer *rescuer);

#endif
