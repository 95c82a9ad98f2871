#include "loader/closer.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <unistd.h>

#include "base/close_all.h"

#define CLOSING_THREADS 32
/*
 * Taking a tracepoint down holds a lock that attaching needs. A tracer that starts right after this
 * one attaches within this time, and then neither has to wait.
 */
#define LINGER_US 400000

struct work {
	const int *fds;
	size_t count;
	atomic_size_t next;
};

static void *close_some(void *argument)
{
	struct work *work = argument;

	for (size_t i; (i = work->next++) < work->count;)
		close(work->fds[i]);
	return NULL;
}

void close_in_parallel(const int *fds, size_t count)
{
	struct work work = { .fds = fds, .count = count };
	pthread_t threads[CLOSING_THREADS];
	size_t started = 0;

	while (started < CLOSING_THREADS && started + 1 < count &&
	       !pthread_create(&threads[started], NULL, close_some, &work))
		started++;
	close_some(&work);
	while (started)
		pthread_join(threads[--started], NULL);
}

static _Noreturn void be_the_closer(const int *fds, size_t count, int parent_done)
{
	int *kept = calloc(count + 1, sizeof(*fds));
	char byte;

	/* Ending closes them too, and the trace is none the worse. */
	if (!kept)
		_exit(EXIT_FAILURE);
	memcpy(kept, fds, count * sizeof(*fds));
	prctl(PR_SET_NAME, "augtrace-closer");
	setsid();
	kept[count] = parent_done;
	close_all_but(kept, count + 1);
	/* Only the last close of an fd does the waiting, so let the parent go first. */
	if (chdir("/") || read(parent_done, &byte, 1) < 0)
		_exit(EXIT_FAILURE);
	usleep(LINGER_US);
	close_in_parallel(fds, count);
	_exit(EXIT_SUCCESS);
}

int close_in_background(const int *fds, size_t count)
{
	int done[2];
	pid_t child;

	if (!count || pipe2(done, O_CLOEXEC))
		return -1;
	child = fork();
	if (!child)
		be_the_closer(fds, count, done[0]);
	for (size_t i = 0; child > 0 && i < count; i++)
		close(fds[i]);
	close(done[0]);
	close(done[1]);
	return child > 0 ? 0 : -1;
}
