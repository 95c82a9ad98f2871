#include "session/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/message.h"
#include "base/thread.h"
#include "session/witness.h"
#include "target/proc.h"

#define CHECK_INTERVAL (100 * MILLISECOND)
#define STUCK_AFTER_CHECKS 15

/* What a second thread needs in order to stand in for the first. */
static struct {
	int fd;
	sigset_t ending;
	pid_t command;
	bool ignores_requests;
	int last_request;
	clockid_t cpu_clock;
	sem_t is_ready;
} watch;

static sigset_t ending_signals(void)
{
	struct sigaction hangup;
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGQUIT);
	sigaddset(&signals, SIGTERM);
	/* A blocked signal arrives even if it is ignored, which would defeat nohup. */
	sigaction(SIGHUP, NULL, &hangup);
	if (hangup.sa_handler != SIG_IGN)
		sigaddset(&signals, SIGHUP);
	return signals;
}

static bool is_asked_to_end(void)
{
	sigset_t pending;

	sigpending(&pending);
	sigandset(&pending, &pending, &watch.ending);
	return !sigisemptyset(&pending);
}

/* Even a read of /proc can sleep for good, and the signals that would end it are blocked. */
static void *watch_first_thread(UNUSED void *unused)
{
	u64 ran = 0;

	if (watch.command)
		witness_start();
	sem_post(&watch.is_ready);
	for (int checks = 0; checks < STUCK_AFTER_CHECKS;) {
		u64 ran_before = ran;

		poll(&(struct pollfd){ watch.fd, POLLIN, 0 }, 1, -1);
		usleep(CHECK_INTERVAL / MICROSECOND);
		ran = clock_ns(watch.cpu_clock);
		if (is_asked_to_end() && ran == ran_before &&
		    proc_state(AT_FDCWD, "/proc/self") != 'R')
			checks++;
		else
			checks = 0;
	}
	signals_take(watch.fd);
	signals_abandon_trace(
		"stuck on a file or process that does not answer, so the end of the trace is missing; check for a dead file server");
}

int signals_open(const struct options *options, pid_t command)
{
	sigset_t signals = watch.ending = ending_signals();

	/* These show as write errors instead. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	sigaddset(&signals, SIGCHLD);
	if (options->interruption == INTERRUPTION_IGNORED_WITH_STOP)
		signal(SIGTSTP, SIG_IGN);
	if (options->recording.flight.enabled)
		sigaddset(&signals, SIGUSR2);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	watch.fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
	if (watch.fd < 0)
		return fail("cannot watch for signals: %m; raise ulimit -n");
	watch.ignores_requests = options->interruption >= INTERRUPTION_IGNORED;
	if (watch.ignores_requests || options->interruption == INTERRUPTION_KILLS)
		command = 0;
	watch.command = command;
	pthread_getcpuclockid(pthread_self(), &watch.cpu_clock);
	sem_init(&watch.is_ready, 0, 0);
	if (thread_start_detached(watch_first_thread, NULL) && command)
		TEMP_FAILURE_RETRY(sem_wait(&watch.is_ready));
	return watch.fd;
}

void signals_make_fatal(bool are_fatal)
{
	sigprocmask(are_fatal ? SIG_UNBLOCK : SIG_BLOCK, &watch.ending, NULL);
}

static void pass_on(const struct signalfd_siginfo *info)
{
	/* The terminal sends its keys to the whole group. */
	bool went_to_group = witness_saw((int)info->ssi_signo, (pid_t)info->ssi_pid) ||
			     (info->ssi_code == SI_KERNEL && info->ssi_signo != SIGHUP);
	siginfo_t status;

	/* Once the command is reaped, its id may be another process's. */
	if (!waitid(P_PID, watch.command, &status, WEXITED | WNOHANG | WNOWAIT) &&
	    !(went_to_group && getpgid(watch.command) == getpgrp()))
		kill(watch.command, (int)info->ssi_signo);
}

unsigned int signals_take(int fd)
{
	struct signalfd_siginfo info;
	unsigned int requests = 0;

	while (read(fd, &info, sizeof(info)) == sizeof(info)) {
		if (info.ssi_signo == SIGUSR2)
			requests |= REQUEST_TRIGGER;
		if (info.ssi_signo == SIGCHLD || info.ssi_signo == SIGUSR2 ||
		    watch.ignores_requests)
			continue;
		requests |= REQUEST_END;
		watch.last_request = (int)info.ssi_signo;
		if (watch.command)
			pass_on(&info);
	}
	return requests;
}

int signals_last_request(void)
{
	return watch.last_request;
}

void signals_abandon_trace(const char *line)
{
	/* Standard error may be the very thing that is stuck. */
	if (poll(&(struct pollfd){ STDERR_FILENO, POLLOUT, 0 }, 1, 0) > 0)
		fail("%s", line);
	_exit(EXIT_TRACER_FAILED);
}
