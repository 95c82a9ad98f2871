#include "base/thread.h"

/* The usual 8 MiB would count against ulimit -v. */
#define STACK_SIZE (256 * 1024)

bool thread_start(pthread_t *thread, void *(*run)(void *argument), void *argument)
{
	pthread_attr_t attributes;
	int error;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	error = pthread_create(thread, &attributes, run, argument);
	pthread_attr_destroy(&attributes);
	return !error;
}

bool thread_start_detached(void *(*run)(void *argument), void *argument)
{
	pthread_t thread;

	return thread_start(&thread, run, argument) && !pthread_detach(thread);
}
