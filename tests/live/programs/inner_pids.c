/* Gives and gets pids inside a new pid namespace. /proc still shows those of the tracer's. */
#include <sched.h>
#include <signal.h>
#include <stdint.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include "expect.h"

static int outer_pid(void)
{
	char text[16] = { 0 };

	REQUIRE(readlink("/proc/self", text, sizeof(text) - 1) > 0);
	return (int)strtol(text, NULL, 10);
}

/* Leaves the mark of an expectation before the child's id is known, and returns that id. */
static int start_child(int inner)
{
	int ends[2], outer;

	REQUIRE(!pipe(ends));
	if (!CALL(clone, SIGCHLD)) {
		outer = outer_pid();
		REQUIRE(write(ends[1], &outer, sizeof(outer)) == sizeof(outer));
		pause();
	}
	CALL(close, EXPECT_MARK);
	REQUIRE(read(ends[0], &outer, sizeof(outer)) == sizeof(outer));
	printf("clone(<*>) = %d<%d>\n", inner, outer);
	fflush(stdout);
	return outer;
}

static void receive_credentials(int own)
{
	char byte, control[CMSG_SPACE(sizeof(struct ucred))];
	struct msghdr message = { .msg_iov = &(struct iovec){ &byte, 1 },
				  .msg_iovlen = 1,
				  .msg_control = control,
				  .msg_controllen = sizeof(control) };
	int ends[2];

	REQUIRE(!socketpair(AF_UNIX, SOCK_STREAM, 0, ends) &&
		!setsockopt(ends[0], SOL_SOCKET, SO_PASSCRED, &(int){ 1 }, sizeof(int)) &&
		write(ends[1], "x", 1) == 1);
	CALL(recvmsg, ends[0], &message, 0);
	expect("recvmsg(<*>{ pid: 1<%d>, uid: <*>) = 1", own);
}

static void inside(void)
{
	int own = outer_pid(), child = start_child(2), other;
	uint64_t child_signal = 1ULL << (SIGCHLD - 1);
	siginfo_t info;

	receive_credentials(own);
	CALL(getpid);
	expect("getpid() = 1<%d>", own);
	CALL(getppid);
	expect("getppid() = 0");
	CALL(setpgid, 2, 0);
	expect("setpgid(pid: 2<%d>, pgid: 0) = 0", child);
	CALL(sched_getscheduler, 2);
	expect("sched_getscheduler(pid: 2<%d>) = <*>", child);
	CALL(kill, 130, 0);
	expect("kill(pid: 130<?>, sig: 0) = %s", result());
	CALL(kill, -2, SIGKILL);
	expect("kill(pid: -2<-%d>, sig: KILL) = 0", child);
	CALL(wait4, -1, NULL, 0, NULL);
	expect("wait4(upid: -1, <*>) = 2<%d>", child);

	/* Past 63 the namespace's tree has a second level. */
	for (int pid = 3; pid < 66; pid++) {
		if (!fork())
			_exit(0);
		REQUIRE(wait(NULL) == pid);
	}
	other = start_child(66);
	REQUIRE(!CALL(rt_sigprocmask, SIG_BLOCK, &child_signal, NULL, sizeof(child_signal)));
	CALL(tgkill, 66, 66, SIGKILL);
	expect("tgkill(tgid: 66<%d>, pid: 66<%d>, sig: KILL) = 0", other, other);
	CALL(rt_sigtimedwait, &child_signal, &info, NULL, sizeof(child_signal));
	expect("rt_sigtimedwait(<*> pid: 66<%d>, uid: <*>", other);
	CALL(waitid, P_ALL, 0, &info, WEXITED, NULL);
	expect("waitid(<*> pid: 66<%d>, uid: <*>) = 0", other);
}

int main(void)
{
	pid_t first;
	int status;

	REQUIRE(!unshare(CLONE_NEWPID));
	first = fork();
	if (!first) {
		inside();
		return 0;
	}
	CALL(wait4, first, &status, 0, NULL);
	expect("wait4(upid: %d, <*>) = %d", first, first);
	return status != 0;
}
