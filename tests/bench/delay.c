/*
 * Makes a call and waits for its line, which the tracer must write to our standard input. Prints
 * the longest wait of several, in microseconds.
 */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define CALLS 20
#define NAP_US 500
#define GIVE_UP_US 2000000

static long long now_us(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static long long wait_for_line(void)
{
	long long start = now_us();
	char text[4096];

	lseek(-1, 0, SEEK_SET);
	while (now_us() - start < GIVE_UP_US) {
		ssize_t size = read(STDIN_FILENO, text, sizeof(text));

		if (size > 0 && memchr(text, '\n', size))
			break;
		usleep(NAP_US);
	}
	return now_us() - start;
}

int main(void)
{
	long long longest = 0;

	fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
	for (int i = 0; i < CALLS; i++) {
		long long wait = wait_for_line();

		longest = wait > longest ? wait : longest;
	}
	printf("%lld\n", longest);
	return 0;
}
