#include "base/crash.h"
#include "base/memory.h"
#include "base/message.h"
#include "integers.h"
#include "said.h"

#include <assert.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#define FAILED W_EXITCODE(EXIT_TRACER_FAILED, 0)

/* Returns what a process says that has a mishap after that error, even with its messages muted. */
static const char *last_words(void (*mishap)(void), int error, int expected_status)
{
	struct listener listener = listen_to(STDERR_FILENO);
	pid_t pid = fork();
	const char *message;
	int status = 0;

	if (pid == 0) {
		prctl(PR_SET_DUMPABLE, 0);
		/* cmocka has a handler of its own. */
		signal(SIGSEGV, SIG_DFL);
		crashes_announce();
		messages_mute();
		errno = error;
		mishap();
		_exit(0);
	}
	waitpid(pid, &status, 0);
	message = said(listener);
	assert_int_equal(status, expected_status);
	return message;
}

static void fail_assertion(void)
{
	assert(getpid() < 0);
}

static void touch_forbidden_page(void)
{
	*(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

static void get_signal_from_elsewhere(void)
{
	if (!fork())
		_exit(kill(getppid(), SIGABRT));
	pause();
}

static void an_assertion_on_a_failed_allocation_blames_memory(UNUSED void **state)
{
	const char *message = last_words(fail_assertion, ENOMEM, FAILED);

	assert_complaint(message, "fail_assertion() expected 'getpid() < 0'");
	assert_contains(message, "memory has run out");
}

static void any_other_assertion_is_a_fault_to_report(UNUSED void **state)
{
	assert_complaint(last_words(fail_assertion, ENOENT, FAILED), "please report this");
}

static void a_crash_on_a_failed_allocation_blames_memory(UNUSED void **state)
{
	assert_complaint(last_words(touch_forbidden_page, ENOMEM, FAILED), "out of memory");
	assert_complaint(last_words(abort, ENOMEM, FAILED), "out of memory");
}

static void any_other_crash_is_named_and_kills(UNUSED void **state)
{
	assert_complaint(last_words(touch_forbidden_page, ENOENT, SIGSEGV), "crashed with SIGSEGV");
	assert_complaint(last_words(abort, ENOENT, SIGABRT), "crashed with SIGABRT");
}

static void a_signal_from_another_process_is_no_crash(UNUSED void **state)
{
	assert_string_equal(last_words(get_signal_from_elsewhere, ENOMEM, SIGABRT), "");
}

static void want_of_memory_is_never_muted(UNUSED void **state)
{
	assert_complaint(last_words(out_of_memory, 0, FAILED), "out of memory");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(an_assertion_on_a_failed_allocation_blames_memory),
		cmocka_unit_test(any_other_assertion_is_a_fault_to_report),
		cmocka_unit_test(a_crash_on_a_failed_allocation_blames_memory),
		cmocka_unit_test(any_other_crash_is_named_and_kills),
		cmocka_unit_test(a_signal_from_another_process_is_no_crash),
		cmocka_unit_test(want_of_memory_is_never_muted),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
