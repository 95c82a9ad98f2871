/* seccomp answers before the entry hook runs. With an argument, it ends by being killed. */
#include <fcntl.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <signal.h>
#include <stddef.h>
#include <sys/prctl.h>

#include "expect.h"

static void refuse(int number, unsigned int action)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, action),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};

	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &(struct sock_fprog){ 4, filter }));
}

static void trapped(int number)
{
	REQUIRE(number == SIGSYS);
	expect("chdir(filename: \"trapped\") = ? (refused by seccomp)");
}

int main(int argc, char **argv)
{
	refuse(__NR_mkdirat, SECCOMP_RET_ERRNO | EPERM);
	CALL(openat, -1, "the call before", O_RDONLY);
	CALL(mkdirat, AT_FDCWD, "refused", 0750);
	expect("mkdirat(dfd: CWD, pathname: \"refused\", mode: 0750) = -1 EPERM (Operation not permitted)");
	CALL(mkdirat, AT_FDCWD, "again", 0700);
	expect("mkdirat(dfd: CWD, pathname: \"again\", mode: 0700) = -1 EPERM (Operation not permitted)");

	refuse(__NR_lseek, SECCOMP_RET_ERRNO | EIO);
	CALL(lseek, open("/dev/null", O_RDONLY), 5, SEEK_END);
	expect("lseek(fd: <*></dev/null>, offset: 5, whence: END) = -1 EIO (Input/output error)");

	sigaction(SIGSYS, &(struct sigaction){ .sa_handler = trapped }, NULL);
	refuse(__NR_chdir, SECCOMP_RET_TRAP);
	CALL(chdir, "trapped");
	if (argc > 1) {
		refuse(__NR_chroot, SECCOMP_RET_KILL_PROCESS);
		CALL(chroot, argv[1]);
	}
	return 0;
}
