/* Installs seccomp filters. */
#ifndef AUGTRACE_TESTS_SECCOMP_H
#define AUGTRACE_TESTS_SECCOMP_H

#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <sys/prctl.h>

#include "expect.h"

/* Gives one call an action. Returns the supervisor's fd, if the flags ask for one. */
static inline int filter_call(int number, unsigned int action, unsigned int flags)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, number, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, action),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { sizeof(filter) / sizeof(*filter), filter };

	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(CALL(seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) >= 0);
	return (int)last_result;
}

#endif
