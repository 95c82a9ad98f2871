#include "base/message.h"
#include "integers.h"
#include "said.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>

/* Returns the status of a process in which an assertion fails after that error. */
static int fail_assertion(int error, const char **message)
{
	struct listener listener = listen_to(STDERR_FILENO);
	pid_t pid = fork();
	int status = 0;

	if (pid == 0) {
		setrlimit(RLIMIT_CORE, &(struct rlimit){ 0 });
		errno = error;
		assert(pid > 0);
		_exit(0);
	}
	waitpid(pid, &status, 0);
	*message = said(listener);
	return status;
}

static void an_assertion_on_a_failed_allocation_ends_as_any_lack_of_memory(UNUSED void **state)
{
	const char *message;
	int status = fail_assertion(ENOMEM, &message);

	assert_true(WIFEXITED(status));
	assert_int_equal(WEXITSTATUS(status), EXIT_TRACER_FAILED);
	assert_complaint(message, "out of memory");
}

static void any_other_assertion_is_named_and_aborts(UNUSED void **state)
{
	const char *message;
	int status = fail_assertion(ENOENT, &message);

	assert_true(WIFSIGNALED(status));
	assert_int_equal(WTERMSIG(status), SIGABRT);
	assert_complaint(message, "fail_assertion() expected 'pid > 0'");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_assertion_on_a_failed_allocation_ends_as_any_lack_of_memory),
		cmocka_unit_test(any_other_assertion_is_named_and_aborts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
