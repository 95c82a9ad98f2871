#include "session/witness.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/thread.h"
#include "integers.h"

/* It answers at once, unless it was stopped. */
#define ANSWER_SECONDS 1
#define MERGED_WITHIN (100 * MILLISECOND)

enum { OUR_END, ITS_END };

struct sighting {
	int signal;
	/* -1 if there was none. */
	pid_t sender;
};

static _Atomic pid_t witness;
static int line;

static void *answer(UNUSED void *unused)
{
	struct sighting sighting;

	while (recv(STDIN_FILENO, &sighting, sizeof(sighting), 0) > 0) {
		siginfo_t info = { .si_pid = -1 };
		sigset_t asked;

		sigemptyset(&asked);
		sigaddset(&asked, sighting.signal);
		sigtimedwait(&asked, &info, &(struct timespec){ 0 });
		sighting.sender = info.si_pid;
		send(STDIN_FILENO, &sighting, sizeof(sighting), MSG_NOSIGNAL);
	}
	_exit(EXIT_SUCCESS);
}

/*
 * Whoever signals augtrace by its name, command line or file must not hit the witness too. With its
 * first thread ended, it has neither of the last two.
 */
static _Noreturn void be_the_witness(int fd)
{
	sigset_t all;

	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, NULL);
	prctl(PR_SET_NAME, "signal-witness");
	dup2(fd, STDIN_FILENO);
	closefrom(STDIN_FILENO + 1);
	if (thread_start_detached(answer, NULL))
		syscall(SYS_exit, EXIT_SUCCESS);
	_exit(EXIT_FAILURE);
}

void witness_start(void)
{
	const struct timeval patience = { ANSWER_SECONDS, 0 };
	int ends[2];
	pid_t pid;

	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
		return;
	line = ends[OUR_END];
	setsockopt(line, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof(patience));
	pid = fork();
	if (!pid)
		be_the_witness(ends[ITS_END]);
	close(ends[ITS_END]);
	witness = pid > 0 ? pid : 0;
}

pid_t witness_pid(void)
{
	return witness;
}

void witness_stop(void)
{
	if (witness && !kill(witness, SIGKILL))
		waitpid(witness, NULL, 0);
	witness = 0;
}

/* The kernel signals the younger members of a group first, so the witness has it by now. */
static bool ask(int signal, pid_t sender)
{
	struct sighting sighting = { signal, -1 };

	if (!witness || send(line, &sighting, sizeof(sighting), MSG_NOSIGNAL | MSG_DONTWAIT) < 0)
		return false;
	if (TEMP_FAILURE_RETRY(recv(line, &sighting, sizeof(sighting), 0)) > 0)
		return sighting.sender == sender;
	/* A late answer would be taken for that to the next question. */
	shutdown(line, SHUT_RDWR);
	return false;
}

/* Two in quick succession may have reached us as two, and the witness as one. */
bool witness_saw(int signal, pid_t sender)
{
	static struct sighting last;
	static u64 last_time;

	if (ask(signal, sender)) {
		last = (struct sighting){ signal, sender };
		last_time = clock_ns(CLOCK_MONOTONIC);
		return true;
	}
	return last.signal == signal && last.sender == sender &&
	       clock_ns(CLOCK_MONOTONIC) - last_time < MERGED_WITHIN;
}
