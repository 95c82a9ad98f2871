/*
 * outrun TRACER pause|stop|kill: makes large calls on the fd -1, -2 or -3 while the tracer
 * reads none, and prints the mode, their number and the milliseconds that they took.
 */
#include <pthread.h>
#include <signal.h>
#include <stdbool.h>
#include <sys/epoll.h>
#include <time.h>

#include "expect.h"

#define CALLS_MAX 1000
#define CALL_BYTES 4096
/* Well within the time for which --lossless holds a program back. */
#define PAUSE_MS 400

static long now_ms(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* A stop of the process, however short, would end this call with EINTR. */
static void *expect_no_interruption(void *unused)
{
	struct epoll_event event;

	(void)unused;
	epoll_wait(epoll_create1(0), &event, 1, -1);
	abort();
}

static bool is_stopped(pid_t pid)
{
	char path[32], state = 0;
	FILE *status;

	snprintf(path, sizeof(path), "/proc/%d/stat", pid);
	REQUIRE((status = fopen(path, "r")) != NULL);
	REQUIRE(fscanf(status, "%*s %*s %c", &state) == 1);
	fclose(status);
	return state == 'T';
}

int main(int argc, char **argv)
{
	static char data[CALL_BYTES];
	bool pauses, kills, is_killed = false;
	pthread_t sibling;
	long calls = 0, began, took;
	pid_t tracer;

	REQUIRE(argc == 3);
	tracer = (pid_t)strtol(argv[1], NULL, 10);
	pauses = !strcmp(argv[2], "pause");
	kills = !strcmp(argv[2], "kill");
	memset(data, '.', sizeof(data));
	REQUIRE(tracer > 1 && !pthread_create(&sibling, NULL, expect_no_interruption, NULL));
	REQUIRE(!kill(tracer, SIGSTOP));
	while (!is_stopped(tracer))
		usleep(1000);
	began = now_ms();
	while (calls < CALLS_MAX && (!pauses || now_ms() - began < PAUSE_MS)) {
		CALL(pwrite64, -1 - !pauses - kills, data, sizeof(data), 0, 0, 0);
		calls++;
		if (kills && now_ms() - began > PAUSE_MS && !is_killed)
			is_killed = !kill(tracer, SIGKILL);
	}
	took = now_ms() - began;
	REQUIRE(is_killed || !kill(tracer, kills ? SIGKILL : SIGCONT));
	printf("%s %ld %ld\n", argv[2], calls, took);
	return 0;
}
