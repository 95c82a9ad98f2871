/* Slots that skipped hooks have left behind must not keep a trace going, and live ones must. */
#include "capture/running.h"
#include "said.h"

#include <pthread.h>
#include <sys/wait.h>

static struct control control;
static struct thread slots[2];
static const struct object object = { .control = &control, .threads = slots };

static pid_t ended_process(void)
{
	pid_t pid = fork();

	if (pid == 0)
		_exit(0);
	assert_int_equal(waitpid(pid, NULL, 0), pid);
	return pid;
}

static bool is_found_after_a_hook(pid_t pid)
{
	slots[0] = (struct thread){
		.task = 1, .state = THREAD_IDLE, .uses = 1, .call.task = { .pid = pid, .tid = pid }
	};
	return running_any_exists(&object);
}

static bool is_found_before_any_hook(pid_t tid)
{
	slots[0] = (struct thread){ .state = THREAD_NEW, .uses = 1, .kernel_tid = tid };
	return running_any_exists(&object);
}

static void *look_for_self(void *is_found)
{
	*(bool *)is_found = is_found_before_any_hook(gettid());
	return NULL;
}

static void a_thread_whose_exit_was_skipped_is_gone(UNUSED void **state)
{
	assert_true(is_found_after_a_hook(getpid()));
	assert_false(is_found_after_a_hook(ended_process()));
}

static void a_thread_whose_hooks_were_all_skipped_is_gone(UNUSED void **state)
{
	bool is_found = false;
	pthread_t thread;

	assert_int_equal(pthread_create(&thread, NULL, look_for_self, &is_found), 0);
	pthread_join(thread, NULL);
	assert_true(is_found);
	assert_false(is_found_before_any_hook(ended_process()));
}

static void the_kernels_id_is_not_believed_in_a_pid_namespace(UNUSED void **state)
{
	control.pid_level = 1;
	assert_true(is_found_before_any_hook(ended_process()));
	control.pid_level = 0;
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_thread_whose_exit_was_skipped_is_gone),
		cmocka_unit_test(a_thread_whose_hooks_were_all_skipped_is_gone),
		cmocka_unit_test(the_kernels_id_is_not_believed_in_a_pid_namespace),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
