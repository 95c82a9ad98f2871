/*
 * measure FILE COMMAND [ARG...]
 *
 * Runs the command and writes to FILE its wall time and CPU time in microseconds and its peak
 * resident memory in KiB. The last two cover the descendants that it waited for.
 */
#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>

static long long now_us(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return now.tv_sec * 1000000LL + now.tv_nsec / 1000;
}

static long long timeval_us(struct timeval time)
{
	return time.tv_sec * 1000000LL + time.tv_usec;
}

static int fail(const char *action, const char *object, int error)
{
	fprintf(stderr, "measure: cannot %s %s: %s\n", action, object, strerror(error));
	return 125;
}

int main(int argc, char **argv, char **envp)
{
	struct rusage usage;
	long long start, wall;
	int status, error;
	FILE *file;
	pid_t pid;

	if (argc < 3) {
		fputs("usage: measure FILE COMMAND [ARG...]\n", stderr);
		return 125;
	}

	start = now_us();
	error = posix_spawnp(&pid, argv[2], NULL, NULL, argv + 2, envp);
	if (error)
		return fail("run", argv[2], error);
	if (wait4(pid, &status, 0, &usage) < 0)
		return fail("wait for", argv[2], errno);
	wall = now_us() - start;

	file = fopen(argv[1], "w");
	if (!file)
		return fail("create", argv[1], errno);
	fprintf(file, "%lld %lld %ld\n", wall,
		timeval_us(usage.ru_utime) + timeval_us(usage.ru_stime), usage.ru_maxrss);
	if (fclose(file))
		return fail("write", argv[1], errno);
	return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}
