/* seccomp ends a thread, a process in strict mode and a whole process. A signal ends another. */
#include <pthread.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "seccomp.h"

static void *die_alone(void *unused)
{
	filter_call(__NR_fchdir, SECCOMP_RET_KILL_THREAD, 0);
	CALL(fchdir, -71);
	return unused;
}

static void die_in_strict_mode(void)
{
	REQUIRE(!prctl(PR_SET_SECCOMP, SECCOMP_MODE_STRICT));
	CALL(fchdir, -72);
}

static void *sleep_on(void *unused)
{
	pause();
	return unused;
}

static void die_with_a_sibling(void)
{
	pthread_t sibling;

	filter_call(__NR_fchdir, SECCOMP_RET_KILL_PROCESS, 0);
	REQUIRE(!pthread_create(&sibling, NULL, sleep_on, NULL));
	CALL(fchdir, -73);
}

static void die_of_a_signal(void)
{
	filter_call(__NR_fchdir, SECCOMP_RET_KILL_THREAD, 0);
	CALL(kill, getpid(), SIGKILL);
}

static void in_child(void (*die)(void))
{
	int status;

	if (!fork()) {
		die();
		_exit(0);
	}
	REQUIRE(wait(&status) > 0 && WIFSIGNALED(status));
}

int main(void)
{
	pthread_t thread;

	REQUIRE(!setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 }));
	REQUIRE(!pthread_create(&thread, NULL, die_alone, NULL) && !pthread_join(thread, NULL));
	in_child(die_in_strict_mode);
	in_child(die_with_a_sibling);
	in_child(die_of_a_signal);
	return 0;
}
