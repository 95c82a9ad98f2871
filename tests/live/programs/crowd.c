/* crowd THREADS CALLS: all threads at once make that many calls each, and no two are alike. */
#include <pthread.h>

#include "expect.h"

#define THREADS_MAX 1024
#define STACK_SIZE (256UL * 1024)

static pthread_barrier_t ready;
static long calls;

static void *run(void *first)
{
	pthread_barrier_wait(&ready);
	for (long call = 0; call < calls; call++)
		CALL(lseek, -1, (long)first + call, SEEK_SET);
	return NULL;
}

int main(int argc, char **argv)
{
	static pthread_t threads[THREADS_MAX];
	pthread_attr_t attributes;
	long count;

	REQUIRE(argc == 3);
	count = strtol(argv[1], NULL, 10);
	calls = strtol(argv[2], NULL, 10);
	REQUIRE(count <= THREADS_MAX && !pthread_barrier_init(&ready, NULL, count));
	REQUIRE(!pthread_attr_init(&attributes) &&
		!pthread_attr_setstacksize(&attributes, STACK_SIZE));
	for (long i = 0; i < count; i++)
		REQUIRE(!pthread_create(&threads[i], &attributes, run, (void *)(i * calls)));
	for (long i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	return 0;
}
