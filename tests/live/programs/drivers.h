/* Makes ioctls of devices that are not there, on fds for which seccomp answers. */
#ifndef AUGTRACE_TESTS_DRIVERS_H
#define AUGTRACE_TESTS_DRIVERS_H

#include <pthread.h>
#include <sys/ioctl.h>

#include "seccomp.h"

/* A filter returns 0 for the second, and leaves the argument as it is. */
enum { FAILING = -1, SUCCEEDING = -2, SUPERVISED = -3 };

#define IOCTL(fd, command, argument) CALL(ioctl, fd, command, argument)
#define COUNT(array) (sizeof(array) / sizeof(*(array)))

static inline int filter_ioctls(int fd, unsigned int action, unsigned int flags)
{
	struct sock_filter filter[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, __NR_ioctl, 0, 3),
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, args)),
		BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, fd, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, action),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
	};
	struct sock_fprog program = { COUNT(filter), filter };

	REQUIRE(!prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0));
	REQUIRE(CALL(seccomp, SECCOMP_SET_MODE_FILTER, flags, &program) >= 0);
	return (int)last_result;
}

/* Like the drivers that return how many bytes they filled, it fills all that the number asks for.
 */
static inline void *answer_with_sizes(void *listener)
{
	for (;;) {
		struct seccomp_notif request = { 0 };
		struct seccomp_notif_resp answer = { 0 };

		REQUIRE(!ioctl((long)listener, SECCOMP_IOCTL_NOTIF_RECV, &request));
		answer.id = request.id;
		answer.val = _IOC_SIZE(request.data.args[1]);
		REQUIRE(!ioctl((long)listener, SECCOMP_IOCTL_NOTIF_SEND, &answer));
		if (!request.data.args[1])
			return NULL;
	}
}

static inline pthread_t start_supervisor(void)
{
	long listener =
		filter_ioctls(SUPERVISED, SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
	pthread_t supervisor;

	REQUIRE(!pthread_create(&supervisor, NULL, answer_with_sizes, (void *)listener));
	return supervisor;
}

static inline void stop_supervisor(pthread_t supervisor)
{
	IOCTL(SUPERVISED, 0, 0);
	REQUIRE(!pthread_join(supervisor, NULL));
}

#endif
