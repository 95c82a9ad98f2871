/* threads THREADS CALLS: each thread makes CALLS of the cheapest syscall, all at the same time. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_THREADS 1024

static pthread_barrier_t start;

static void *make_calls(void *count)
{
	pthread_barrier_wait(&start);
	for (long left = *(const long *)count; left > 0; left--)
		syscall(SYS_getppid);
	return NULL;
}

static long parse_count(const char *text)
{
	char *end;
	long count = strtol(text, &end, 10);

	return *end ? 0 : count;
}

int main(int argc, char **argv)
{
	long count = argc == 3 ? parse_count(argv[1]) : 0;
	long calls = argc == 3 ? parse_count(argv[2]) : 0;
	pthread_t threads[MAX_THREADS];

	if (count < 1 || count > MAX_THREADS || calls < 1) {
		fprintf(stderr, "usage: threads THREADS CALLS, with 1 to %d threads\n",
			MAX_THREADS);
		return 2;
	}

	pthread_barrier_init(&start, NULL, count);
	for (long i = 0; i < count; i++) {
		int error = pthread_create(&threads[i], NULL, make_calls, &calls);

		if (error) {
			fprintf(stderr, "threads: cannot start a thread: %s; ask for fewer\n",
				strerror(error));
			return 1;
		}
	}
	for (long i = 0; i < count; i++)
		pthread_join(threads[i], NULL);
	return 0;
}
