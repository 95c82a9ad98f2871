/* A supervisor keeps three calls waiting: it answers one, refuses one, and lets one run. */
#include <pthread.h>
#include <sys/ioctl.h>

#include "seccomp.h"

#define WAIT_MICROSECONDS 30000
#define WAITED "after an unknown wait for"

static void *supervise(void *listener)
{
	static const struct seccomp_notif_resp answers[] = {
		{ .val = 7 }, { .error = -EACCES }, { .flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE }
	};
	int fd = *(int *)listener;

	for (size_t i = 0; i < sizeof(answers) / sizeof(*answers); i++) {
		struct seccomp_notif_resp answer = answers[i];
		struct seccomp_notif request = { 0 };

		REQUIRE(!ioctl(fd, SECCOMP_IOCTL_NOTIF_RECV, &request));
		usleep(WAIT_MICROSECONDS);
		answer.id = request.id;
		REQUIRE(!ioctl(fd, SECCOMP_IOCTL_NOTIF_SEND, &answer));
	}
	return NULL;
}

int main(void)
{
	int listener =
		filter_call(__NR_chdir, SECCOMP_RET_USER_NOTIF, SECCOMP_FILTER_FLAG_NEW_LISTENER);
	pthread_t supervisor;

	/* The supervisor's filter need not be the newest. */
	filter_call(__NR_chroot, SECCOMP_RET_ERRNO | EPERM, 0);
	REQUIRE(!pthread_create(&supervisor, NULL, supervise, &listener));
	CALL(chdir, "answered");
	expect("chdir(filename: \"answered\") = 7 (answered by seccomp, " WAITED
	       " its supervisor)");
	CALL(chdir, "refused");
	expect("chdir(filename: \"refused\") = %s (refused by seccomp, " WAITED " its supervisor)",
	       result());
	CALL(chdir, "run");
	expect("chdir(filename: \"run\") = %s (" WAITED " a seccomp supervisor)", result());
	usleep(1);
	CALL(fchdir, -1);
	expect("fchdir(fd: -1) = -1 EBADF (Bad file descriptor)");
	return pthread_join(supervisor, NULL);
}
