/*
 * never_sleep COMMAND...: runs it on one CPU, where ppoll returns at once and so an augtrace spins.
 * Once that is real-time, prints the per cent of the CPU that an ordinary thread still gets.
 */
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <stddef.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <time.h>

#include "expect.h"

#define SECONDS 3

static double read_clock(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static void run_without_ppoll(char **command)
{
	struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_ppoll, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog filter = { sizeof(steps) / sizeof(*steps), steps };

	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter));
	REQUIRE(!execv(*command, command));
}

int main(int argc, char **argv)
{
	double began, used;
	cpu_set_t one;
	pid_t pid;

	REQUIRE(argc > 1);
	CPU_ZERO(&one);
	CPU_SET(0, &one);
	REQUIRE(!sched_setaffinity(0, sizeof(one), &one));
	pid = fork();
	if (!pid)
		run_without_ppoll(argv + 1);
	/* While it is real-time this does not run, but the flag that comes with that stays. */
	while (sched_getscheduler(pid) == SCHED_OTHER)
		REQUIRE(!usleep(10000) && !waitpid(pid, NULL, WNOHANG));
	began = read_clock(CLOCK_MONOTONIC);
	used = read_clock(CLOCK_THREAD_CPUTIME_ID);
	while (read_clock(CLOCK_MONOTONIC) < began + SECONDS)
		continue;
	used = read_clock(CLOCK_THREAD_CPUTIME_ID) - used;
	printf("%.0f\n", 100 * used / (read_clock(CLOCK_MONOTONIC) - began));
	return kill(pid, SIGKILL);
}
