#include "capture/rescuer.h"

#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"

/* A busy trace has a round every 5 to 8 ms, and its ring lasts about 40 ms. */
#define PATIENCE (9 * MILLISECOND)
/* A program that pauses is likely to go on. */
#define QUIET_ROUNDS_MAX 20

static bool pin(pid_t thread, int cpu)
{
	cpu_set_t only;

	CPU_ZERO(&only);
	CPU_SET(cpu, &only);
	return !sched_setaffinity(thread, sizeof(only), &only);
}

static void watch(struct rescuer *rescuer)
{
	const struct timespec patience = timespec_of(PATIENCE);

	for (int cpu, pinned = -1;
	     (cpu = rescuer->busy_cpu) >= 0 && CPU_ISSET(cpu, &rescuer->allowed);) {
		unsigned int rounds = rescuer->rounds;

		if (cpu != pinned && pin(0, cpu))
			pinned = cpu;
		nanosleep(&patience, NULL);
		if (rounds == rescuer->rounds && rescuer->busy_cpu >= 0 &&
		    pin(rescuer->drainer, cpu))
			sched_setaffinity(rescuer->drainer, sizeof(rescuer->allowed),
					  &rescuer->allowed);
	}
}

/* It sleeps between any two steps, so its priority needs no bound. */
static void *run(void *argument)
{
	struct rescuer *rescuer = argument;
	struct sched_param priority;

	if (!sched_getparam(rescuer->drainer, &priority) && priority.sched_priority)
		sched_setscheduler(0, SCHED_FIFO, &priority);
	while (!sem_wait(&rescuer->wanted) && !rescuer->is_ending)
		watch(rescuer);
	return NULL;
}

static void start(struct rescuer *rescuer)
{
	rescuer->was_tried = true;
	rescuer->drainer = gettid();
	rescuer->busy_cpu = -1;
	rescuer->is_started = !sched_getaffinity(0, sizeof(rescuer->allowed), &rescuer->allowed) &&
			      CPU_COUNT(&rescuer->allowed) > 1 &&
			      !sem_init(&rescuer->wanted, 0, 0) &&
			      thread_start(&rescuer->thread, run, rescuer);
}

void rescuer_note_round(struct rescuer *rescuer, int busy_cpu)
{
	if (busy_cpu >= 0 && !rescuer->was_tried)
		start(rescuer);
	if (!rescuer->is_started)
		return;
	rescuer->rounds++;
	rescuer->quiet_rounds = busy_cpu < 0 ? rescuer->quiet_rounds + 1 : 0;
	if (busy_cpu < 0 && rescuer->quiet_rounds < QUIET_ROUNDS_MAX)
		return;
	if (atomic_exchange(&rescuer->busy_cpu, busy_cpu) < 0 && busy_cpu >= 0)
		sem_post(&rescuer->wanted);
}

void rescuer_stop(struct rescuer *rescuer)
{
	if (!rescuer->is_started)
		return;
	rescuer->is_started = false;
	rescuer->is_ending = true;
	rescuer->busy_cpu = -1;
	sem_post(&rescuer->wanted);
	pthread_join(rescuer->thread, NULL);
	sem_destroy(&rescuer->wanted);
}
