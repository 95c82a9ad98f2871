/* Takes all fds from a process, so that ppoll fails, and prints the per cent of a CPU that it uses.
 */
#include <sys/resource.h>
#include <time.h>

#include "expect.h"

#define SECONDS 3

static double read_clock(clockid_t clock)
{
	struct timespec now;

	REQUIRE(!clock_gettime(clock, &now));
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double starve(pid_t pid)
{
	clockid_t clock;
	double before;

	REQUIRE(!clock_getcpuclockid(pid, &clock));
	REQUIRE(!prlimit(pid, RLIMIT_NOFILE, &(struct rlimit){ 0, 0 }, NULL));
	before = read_clock(clock);
	sleep(SECONDS);
	return (read_clock(clock) - before) / SECONDS;
}

int main(int argc, char **argv)
{
	REQUIRE(argc == 2);
	printf("%.0f\n", 100 * starve((pid_t)strtol(argv[1], NULL, 10)));
	return 0;
}
