#include "base/thread.h"

#include <pthread.h>

/* The usual 8 MiB would count against ulimit -v. */
#define STACK_SIZE (256 * 1024)

bool thread_start_detached(void *(*run)(void *argument), void *argument)
{
	pthread_attr_t attributes;
	pthread_t thread;
	int error;

	pthread_attr_init(&attributes);
	pthread_attr_setstacksize(&attributes, STACK_SIZE);
	pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
	error = pthread_create(&thread, &attributes, run, argument);
	pthread_attr_destroy(&attributes);
	return !error;
}
