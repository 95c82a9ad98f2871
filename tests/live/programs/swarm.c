/*
 * swarm ROUNDS PROCESSES THREADS: each round runs that many short processes, a few at a time, and
 * then that many threads, all at once. Each makes one lseek, and their offsets count from 1. After
 * a round it prints the round's number, and waits for a byte of input.
 */
#include <fcntl.h>
#include <pthread.h>
#include <sys/wait.h>

#include "expect.h"

#define PROCESSES_AT_ONCE 8
#define ONE_EXEC_IN 50
#define STACK_SIZE (128UL * 1024)

static pthread_barrier_t all_started;
static long offsets_used;

static void reap(void)
{
	int status;

	REQUIRE(wait(&status) > 0 && !status);
}

/* The fd stays open, for the reports to find. */
static _Noreturn void be_process(long offset)
{
	CALL(lseek, -1, offset, SEEK_SET);
	REQUIRE(open("/dev/null", O_RDONLY) >= 0);
	if (offset % ONE_EXEC_IN == 0)
		REQUIRE(!execl("/proc/self/exe", "swarm", "0", "0", "0", NULL));
	_exit(EXIT_SUCCESS);
}

static void run_processes(long count)
{
	for (long i = 0; i < count + PROCESSES_AT_ONCE; i++) {
		if (i >= PROCESSES_AT_ONCE)
			reap();
		if (i < count) {
			pid_t child = fork();

			REQUIRE(child >= 0);
			offsets_used++;
			if (!child)
				be_process(offsets_used);
		}
	}
}

static void *be_thread(void *offset)
{
	CALL(lseek, -1, offset, SEEK_SET);
	pthread_barrier_wait(&all_started);
	return NULL;
}

static void run_threads(long count)
{
	pthread_t *threads = calloc(count + 1, sizeof(*threads));
	pthread_attr_t attributes;

	REQUIRE(threads && !pthread_barrier_init(&all_started, NULL, count + 1));
	REQUIRE(!pthread_attr_init(&attributes) &&
		!pthread_attr_setstacksize(&attributes, STACK_SIZE));
	for (long i = 0; i < count; i++)
		REQUIRE(!pthread_create(&threads[i], &attributes, be_thread,
					(void *)++offsets_used));
	pthread_barrier_wait(&all_started);
	for (long i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	pthread_barrier_destroy(&all_started);
	free(threads);
}

int main(int argc, char **argv)
{
	char byte;

	REQUIRE(argc == 4);
	for (long round = 1; round <= strtol(argv[1], NULL, 10); round++) {
		run_processes(strtol(argv[2], NULL, 10));
		run_threads(strtol(argv[3], NULL, 10));
		printf("%ld\n", round);
		REQUIRE(!fflush(stdout) && read(STDIN_FILENO, &byte, 1) == 1);
	}
	return 0;
}
