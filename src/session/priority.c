/*
 * Many kernels let a real-time thread hold a CPU for ever. A timer on the thread's own CPU time
 * bounds it here, wherever it may be looping: each moment of running first must be paid off by a
 * moment without, and a thread that owes too much is an ordinary one until it owes nothing.
 */
#include "session/priority.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "target/proc.h"

#define CHECK_INTERVAL (10 * MILLISECOND)
/* The lowest is for the threads of capture/rescuer.h. */
#define REAL_TIME_PRIORITY 2
/* It runs first for one in so many parts of the time. */
#define SHARE_DIVISOR 2
/* Enough to empty full rings in one go. */
#define DEBT_MAX (200 * MILLISECOND)

/* glibc has this name only from 2.41. */
#ifndef sigev_notify_thread_id
#define sigev_notify_thread_id _sigev_un._tid
#endif

enum standing { NOT_REAL_TIME, RUNS_FIRST, PAYS_OFF };

static volatile sig_atomic_t standing;
/* The handler writes these only while the thread runs first, and others only while it does not. */
static volatile u64 charged_cpu_time, paid_off_at;
static int usual_nice;

static void leave_real_time(enum standing next)
{
	standing = next;
	sched_setscheduler(0, SCHED_OTHER | SCHED_RESET_ON_FORK, &(struct sched_param){ 0 });
}

static void enter_real_time(void)
{
	charged_cpu_time = clock_ns(CLOCK_THREAD_CPUTIME_ID);
	standing = RUNS_FIRST;
	sched_setscheduler(0, SCHED_FIFO | SCHED_RESET_ON_FORK,
			   &(struct sched_param){ REAL_TIME_PRIORITY });
}

static void charge(UNUSED int signal)
{
	u64 now = clock_ns(CLOCK_MONOTONIC);
	u64 used = clock_ns(CLOCK_THREAD_CPUTIME_ID) - charged_cpu_time;
	int error = errno;

	if (standing != RUNS_FIRST)
		return;
	charged_cpu_time += used;
	paid_off_at = MAX(paid_off_at, now - used) + used * SHARE_DIVISOR;
	if (paid_off_at > now + DEBT_MAX) {
		setpriority(PRIO_PROCESS, 0, usual_nice);
		leave_real_time(PAYS_OFF);
	}
	errno = error;
}

static bool start_charging(void)
{
	const struct itimerspec often = { timespec_of(CHECK_INTERVAL),
					  timespec_of(CHECK_INTERVAL) };
	const struct sigaction action = { .sa_handler = charge, .sa_flags = SA_RESTART };
	struct sigevent event = { .sigev_notify = SIGEV_THREAD_ID, .sigev_signo = SIGVTALRM };
	sigset_t signals;
	timer_t timer;

	event.sigev_notify_thread_id = gettid();
	sigemptyset(&signals);
	sigaddset(&signals, SIGVTALRM);
	return !sigaction(SIGVTALRM, &action, NULL) &&
	       !pthread_sigmask(SIG_UNBLOCK, &signals, NULL) &&
	       !timer_create(CLOCK_THREAD_CPUTIME_ID, &event, &timer) &&
	       !timer_settime(timer, 0, &often, NULL);
}

void priority_raise(void)
{
	usual_nice = getpriority(PRIO_PROCESS, 0);
	thread_favour(0);
}

void priority_run_first(void)
{
	struct rlimit running;

	/* Under that limit, the kernel kills a real-time thread that has a lot to drain at once. */
	if (!getrlimit(RLIMIT_RTTIME, &running) && running.rlim_cur == RLIM_INFINITY &&
	    start_charging())
		enter_real_time();
}

void priority_renew(void)
{
	if (standing != PAYS_OFF || clock_ns(CLOCK_MONOTONIC) < paid_off_at)
		return;
	thread_favour(0);
	enter_real_time();
}

void priority_stop_running_first(void)
{
	leave_real_time(NOT_REAL_TIME);
}

static void make_usual(UNUSED void *context, UNUSED int directory, UNUSED pid_t pid, pid_t tid)
{
	setpriority(PRIO_PROCESS, tid, usual_nice);
}

void priority_give_up(void)
{
	int self = open("/proc/self", O_PATH | O_CLOEXEC);

	leave_real_time(NOT_REAL_TIME);
	proc_visit_threads(self, getpid(), make_usual, NULL);
	close(self);
}
