#include "session/signals.h"

#include <signal.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include "base/message.h"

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

int signals_open(bool takes_triggers)
{
	sigset_t signals = ending_signals();
	int fd;

	/* These show as write errors instead. */
	signal(SIGPIPE, SIG_IGN);
	signal(SIGXFSZ, SIG_IGN);

	sigaddset(&signals, SIGCHLD);
	if (takes_triggers)
		sigaddset(&signals, SIGUSR2);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	fd = signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK);
	return fd < 0 ? fail("cannot watch for signals: %m; raise ulimit -n") : fd;
}

void signals_make_fatal(bool are_fatal)
{
	sigset_t signals = ending_signals();

	sigprocmask(are_fatal ? SIG_UNBLOCK : SIG_BLOCK, &signals, NULL);
}

unsigned int signals_take(int fd, pid_t command)
{
	struct signalfd_siginfo info;
	unsigned int requests = 0;

	while (read(fd, &info, sizeof(info)) == sizeof(info)) {
		/* The terminal sends its keys to the whole group, and once is enough. */
		bool is_key = info.ssi_code == SI_KERNEL && info.ssi_signo != SIGHUP;

		if (info.ssi_signo == SIGUSR2)
			requests |= REQUEST_TRIGGER;
		if (info.ssi_signo == SIGCHLD || info.ssi_signo == SIGUSR2)
			continue;
		requests |= REQUEST_END;
		if (command && !(is_key && getpgid(command) == getpgrp()))
			kill(command, (int)info.ssi_signo);
	}
	return requests;
}
