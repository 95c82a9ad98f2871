#include "base/message.h"
#include "integers.h"
#include "said.h"

#include <assert.h>
#include <errno.h>
#include <sys/wait.h>

/* Returns what a process says in which an assertion fails after that error. */
static const char *fail_assertion(int error)
{
	struct listener listener = listen_to(STDERR_FILENO);
	pid_t pid = fork();
	const char *message;
	int status = 0;

	if (pid == 0) {
		errno = error;
		assert(pid > 0);
		_exit(0);
	}
	waitpid(pid, &status, 0);
	message = said(listener);
	assert_int_equal(status, W_EXITCODE(EXIT_TRACER_FAILED, 0));
	assert_complaint(message, "fail_assertion() expected 'pid > 0'");
	return message;
}

static void an_assertion_on_a_failed_allocation_blames_memory(UNUSED void **state)
{
	assert_contains(fail_assertion(ENOMEM), "memory has run out");
}

static void any_other_assertion_is_a_fault_to_report(UNUSED void **state)
{
	assert_contains(fail_assertion(ENOENT), "please report this");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_assertion_on_a_failed_allocation_blames_memory),
		cmocka_unit_test(any_other_assertion_is_a_fault_to_report),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
