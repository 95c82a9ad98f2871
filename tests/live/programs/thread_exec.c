/* thread_exec ROUNDS PROGRAM...: runs itself again from a second thread, and at last PROGRAM. */
#include <pthread.h>

#include "expect.h"

static void *exec_next(void *arguments)
{
	char **argv = arguments;
	long left = strtol(argv[1], NULL, 10) - 1;

	REQUIRE(asprintf(&argv[1], "%ld", left) > 0);
	if (!left)
		argv += 2;
	REQUIRE(!execv(argv[0], argv));
	return NULL;
}

int main(int argc, char **argv)
{
	pthread_t thread;

	REQUIRE(argc > 2 && !pthread_create(&thread, NULL, exec_next, argv));
	for (;;)
		pause();
}
