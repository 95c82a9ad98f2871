/* Calls on files with every flag, unknown flags and odd fds, for the comparison of strace's text.
 */
#include <fcntl.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/stat.h>

#include "expect.h"

#define ABSENT "/absent/file"
#define ALL 0xffffffffUL
#define NR_PIDFD_OPEN 434
#define NR_CLOSE_RANGE 436
#define NR_OPENAT2 437
#define NR_FACCESSAT2 439
#define NR_FCHMODAT2 452

static void pass_flags(unsigned long flags)
{
	unsigned long long how[] = { flags, 0, flags, flags };

	CALL(openat, -1, "a", flags, 0644);
	CALL(dup3, -1, -1, flags);
	CALL_NUMBER(NR_CLOSE_RANGE, -1, -2, flags);
	CALL_NUMBER(NR_OPENAT2, -1, "a", how, sizeof(how));
	CALL(statx, -1, "a", flags, flags, NULL);
	CALL_NUMBER(NR_FACCESSAT2, -1, "a", flags, flags);
	CALL_NUMBER(NR_FCHMODAT2, -1, "a", flags, flags);
	CALL(fchownat, -1, "a", -1, -2, flags);
	CALL(linkat, -1, "a", -1, "b", flags);
	CALL(renameat2, -1, "a", -1, "b", flags);
	CALL(unlinkat, -1, "a", flags);
	CALL(mknodat, -1, "a", flags, 0x12345);
	CALL(inotify_add_watch, -1, "a", flags);
	CALL(setxattr, ABSENT, "a", "b", 2, flags);
	CALL(name_to_handle_at, -1, "a", NULL, NULL, flags);
	CALL(fcntl, -1, F_SETFD, flags);
	CALL(fcntl, -1, F_SETFL, flags);
	CALL(fcntl, -1, F_NOTIFY, flags);
	CALL(fcntl, -1, F_ADD_SEALS, flags);
}

static void name_fds(void)
{
	struct stat status;
	sigset_t signals;

	close(open("/dev/null", O_RDONLY));
	stat("/dev/null", &status);
	close(open("a<b>\"\351 [,]\0011\\", O_CREAT | O_RDWR, 0600));
	close(eventfd(3, EFD_SEMAPHORE));
	close((int)CALL_NUMBER(NR_PIDFD_OPEN, getpid(), 0));
	sigemptyset(&signals);
	for (int signal = 1; signal < NSIG; signal++) {
		sigaddset(&signals, signal);
		if (signal < 3 || signal > NSIG - 3)
			close(signalfd(-1, &signals, 0));
	}
}

int main(void)
{
	pass_flags(0);
	pass_flags(ALL);
	pass_flags(0x10000000);
	for (int command = 0; command < 18; command++) {
		CALL(fcntl, -1, command, 1);
		CALL(fcntl, -1, 1024 + command, 1);
	}
	name_fds();
	return 0;
}
