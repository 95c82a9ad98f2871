/* seccomp answers before the entry hook runs. With an argument, it ends by being killed. */
#include <fcntl.h>
#include <signal.h>

#include "seccomp.h"

#define REFUSED " (refused by seccomp)"

static void trapped(int number)
{
	REQUIRE(number == SIGSYS);
	expect("chdir(filename: \"trapped\") = ?" REFUSED);
}

int main(int argc, char **argv)
{
	filter_call(__NR_mkdirat, SECCOMP_RET_ERRNO | EPERM, 0);
	CALL(openat, -1, "the call before", O_RDONLY);
	CALL(mkdirat, AT_FDCWD, "refused", 0750);
	expect("mkdirat(dfd: CWD<<*>>, pathname: \"refused\", mode: 0750) = -1 EPERM (Operation not permitted)" REFUSED);
	CALL(mkdirat, AT_FDCWD, "again", 0700);
	expect("mkdirat(dfd: CWD<<*>>, pathname: \"again\", mode: 0700) = -1 EPERM (Operation not permitted)" REFUSED);

	filter_call(__NR_lseek, SECCOMP_RET_ERRNO | EIO, 0);
	CALL(lseek, open("/dev/null", O_RDONLY), 5, SEEK_END);
	expect("lseek(fd: <*></dev/null>, offset: 5, whence: END) = -1 EIO (Input/output error)" REFUSED);

	filter_call(__NR_fchdir, SECCOMP_RET_ERRNO, 0);
	CALL(fchdir, -1);
	expect("fchdir(fd: -1) = 0 (answered by seccomp)");

	sigaction(SIGSYS, &(struct sigaction){ .sa_handler = trapped }, NULL);
	filter_call(__NR_chdir, SECCOMP_RET_TRAP, 0);
	CALL(chdir, "trapped");
	if (argc > 1) {
		filter_call(__NR_chroot, SECCOMP_RET_KILL_PROCESS, 0);
		CALL(chroot, argv[1]);
	}
	return 0;
}
