/* same_id ID PROGRAM...: runs each in turn as the process ID, with its name as a puppet's word. */
#include <linux/sched.h>
#include <signal.h>
#include <sys/wait.h>

#include "expect.h"

int main(int argc, char **argv)
{
	pid_t id = argc > 1 ? (pid_t)strtol(argv[1], NULL, 10) : 0;
	struct clone_args arguments = { .exit_signal = SIGCHLD,
					.set_tid = (unsigned long)&id,
					.set_tid_size = 1 };

	for (int i = 2; i < argc; i++) {
		long child = CALL(clone3, &arguments, sizeof(arguments));

		if (!child)
			REQUIRE(!execl(argv[i], argv[i], "say", argv[i], NULL));
		REQUIRE(child == id && wait(NULL) == id);
	}
	return 0;
}
