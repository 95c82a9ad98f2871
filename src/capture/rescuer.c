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

	while (rescuer->is_busy) {
		unsigned int rounds = rescuer->rounds;

		nanosleep(&patience, NULL);
		/* A move counts as a round, so that the other watcher does not undo it. */
		if (rescuer->is_busy &&
		    atomic_compare_exchange_strong(&rescuer->rounds, &rounds, rounds + 1) &&
		    pin(rescuer->drainer, sched_getcpu()))
			sched_setaffinity(rescuer->drainer, sizeof(rescuer->allowed),
					  &rescuer->allowed);
	}
}

/* It sleeps between any two steps, so its priority needs no bound. */
static void *run(void *argument)
{
	struct watcher *watcher = argument;
	struct rescuer *rescuer = watcher->rescuer;
	struct sched_param priority;

	/* At an equal priority, each wake-up would push the draining thread to another CPU. */
	if (!sched_getparam(rescuer->drainer, &priority) && --priority.sched_priority > 0)
		sched_setscheduler(0, SCHED_FIFO, &priority);
	pin(0, watcher->cpu);
	while (!sem_wait(&watcher->wanted) && !rescuer->is_ending)
		watch(rescuer);
	return NULL;
}

static void start(struct rescuer *rescuer)
{
	rescuer->was_tried = true;
	rescuer->drainer = gettid();
	if (sched_getaffinity(0, sizeof(rescuer->allowed), &rescuer->allowed) ||
	    CPU_COUNT(&rescuer->allowed) < WATCHERS)
		return;
	for (int cpu = 0; rescuer->count < WATCHERS; cpu++) {
		struct watcher *watcher = &rescuer->watchers[rescuer->count];

		if (!CPU_ISSET(cpu, &rescuer->allowed))
			continue;
		*watcher = (struct watcher){ .rescuer = rescuer, .cpu = cpu };
		if (sem_init(&watcher->wanted, 0, 0) ||
		    !thread_start(&watcher->thread, run, watcher))
			return;
		rescuer->count++;
	}
}

void rescuer_note_round(struct rescuer *rescuer, bool is_busy)
{
	if (is_busy && !rescuer->was_tried)
		start(rescuer);
	rescuer->rounds++;
	rescuer->quiet_rounds = is_busy ? 0 : rescuer->quiet_rounds + 1;
	if (rescuer->quiet_rounds == QUIET_ROUNDS_MAX)
		rescuer->is_busy = false;
	if (is_busy && !atomic_exchange(&rescuer->is_busy, true))
		for (size_t i = 0; i < rescuer->count; i++)
			sem_post(&rescuer->watchers[i].wanted);
}

void rescuer_stop(struct rescuer *rescuer)
{
	rescuer->is_ending = true;
	rescuer->is_busy = false;
	while (rescuer->count) {
		struct watcher *watcher = &rescuer->watchers[--rescuer->count];

		sem_post(&watcher->wanted);
		pthread_join(watcher->thread, NULL);
		sem_destroy(&watcher->wanted);
	}
}
