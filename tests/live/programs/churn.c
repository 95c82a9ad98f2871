/*
 * Chains of threads, each of which makes one numbered lseek, starts the next and ends. They run
 * until a line comes, and then for STEPS_AFTER more steps, whose offsets count from 1.
 */
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>

#include "expect.h"

#define CHAINS 4
#define STEPS_AFTER 2000

static atomic_int is_counting, count;
static pthread_attr_t detached;
static sem_t ended;

static void *step(void *unused)
{
	int number = is_counting ? ++count : 0;
	pthread_t next;

	if (number > STEPS_AFTER) {
		sem_post(&ended);
		return unused;
	}
	if (number)
		CALL(lseek, -1, number, SEEK_SET);
	else
		usleep(500);
	REQUIRE(!pthread_create(&next, &detached, step, NULL));
	return unused;
}

int main(void)
{
	sem_init(&ended, 0, 0);
	pthread_attr_init(&detached);
	pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
	for (int i = 0; i < CHAINS; i++)
		step(NULL);
	REQUIRE(puts("churning") >= 0 && !fflush(stdout) && getchar() == '\n');
	is_counting = 1;
	for (int i = 0; i < CHAINS; i++)
		sem_wait(&ended);
	return 0;
}
