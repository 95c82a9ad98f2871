#include "said.h"

#include <fcntl.h>
#include <link.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "scratch.h"
#include "target/command.h"

#define WORDS(...) ((char *[]){ __VA_ARGS__, NULL })
#define SYSTEM_PATH "/usr/bin:/bin"

static const char *message;

static struct command *prepare(char **argv)
{
	struct command *command;

	assert_int_equal(command_prepare(&command, &(struct options){ .target.command = argv }), 0);
	return command;
}

static int finish(struct command *command)
{
	int status;

	command_release(command);
	assert_true(command_reap(command, true));
	status = command_exit_status(command);
	command_free(command);
	return status;
}

/* Returns augtrace's exit status, and leaves its standard error in `message`. */
static int run(char **argv)
{
	struct listener listener = listen_to(STDERR_FILENO);
	struct command *command;
	int status = command_prepare(&command, &(struct options){ .target.command = argv });

	if (!status)
		status = finish(command);
	message = said(listener);
	return status;
}

static void the_exit_status_is_the_commands(void **state)
{
	(void)state;
	assert_int_equal(run(WORDS("sh", "-c", "exit 127")), 127);
	assert_string_equal(message, "");
	assert_int_equal(run(WORDS("sh", "-c", "kill -KILL $$")), 128 + SIGKILL);
}

static void the_path_is_searched_as_execvp_does(void **state)
{
	(void)state;
	assert_int_equal(mkdir("a", 0700) || mkdir("a/tool", 0700) || mkdir("b", 0700), 0);
	write_text("b/tool", "#!/bin/sh\nexit 1\n", 0600);
	write_text("tool", "#!/bin/sh\nexit 2\n", 0700);

	setenv("PATH", "absent:a:b:", 1);
	assert_int_equal(run(WORDS("tool")), 2);
	setenv("PATH", "absent:b:a", 1);
	assert_int_equal(run(WORDS("tool")), EXIT_CANNOT_RUN);
	assert_complaint(message, "'b/tool': Permission denied");
	setenv("PATH", "a", 1);
	assert_int_equal(run(WORDS("tool")), EXIT_CANNOT_RUN);
	assert_complaint(message, "Is a directory");
	unsetenv("PATH");
	assert_int_equal(run(WORDS("true")), 0);
	assert_int_equal(run(WORDS("tool")), EXIT_NOT_FOUND);
	assert_complaint(message, "did you mean './tool'?");
	assert_int_equal(run(WORDS("")), EXIT_NOT_FOUND);
	assert_int_equal(run(WORDS("./absent")), EXIT_NOT_FOUND);
	assert_complaint(message, "No such file");
}

static void only_text_falls_back_to_the_shell(void **state)
{
	(void)state;
	write_text("plain", "exit $(($# * 10 + $2))\n", 0700);
	assert_int_equal(run(WORDS("./plain", "two words", "3")), 23);
	write_bytes("binary", "\177ELF\0\0\n", 7, 0700);
	assert_int_equal(run(WORDS("./binary")), EXIT_CANNOT_RUN);
	assert_complaint(message, "Exec format error");
}

/* A copy of /bin/true whose ELF interpreter starts with an X instead of a slash. */
static void write_elf_without_interpreter(const char *path)
{
	int fd = open("/bin/true", O_RDONLY);
	size_t size = (size_t)lseek(fd, 0, SEEK_END);
	char *image = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE, fd, 0);
	const ElfW(Ehdr) *header = (void *)image;
	const ElfW(Phdr) *segments = (void *)(image + header->e_phoff);

	for (int i = 0; i < header->e_phnum; i++) {
		if (segments[i].p_type == PT_INTERP)
			image[segments[i].p_offset] = 'X';
	}
	write_bytes(path, image, size, 0700);
	munmap(image, size);
	close(fd);
}

static void a_bad_interpreter_is_named(void **state)
{
	(void)state;
	write_text("script", "#! /absent/python -u\n", 0700);
	assert_int_equal(run(WORDS("./script")), EXIT_NOT_FOUND);
	assert_complaint(message, "interpreter '/absent/python' is missing");
	write_text("script", "#!/bin/sh\r\n", 0700);
	assert_int_equal(run(WORDS("./script")), EXIT_NOT_FOUND);
	assert_complaint(message, "Unix line endings");
	write_text("script", "#!/dev/null\n", 0700);
	assert_int_equal(run(WORDS("./script")), EXIT_CANNOT_RUN);
	assert_complaint(message, "interpreter '/dev/null'");
	write_text("script", "#!./script\n", 0700);
	assert_int_equal(run(WORDS("./script")), EXIT_CANNOT_RUN);
	assert_complaint(message, "cannot run './script'");

	write_elf_without_interpreter("elf");
	assert_int_equal(run(WORDS("./elf")), EXIT_NOT_FOUND);
	assert_complaint(message, "interpreter 'Xlib");
	write_text("script", "#!./elf\n", 0700);
	assert_int_equal(run(WORDS("./script")), EXIT_NOT_FOUND);
	assert_complaint(message, "interpreter 'Xlib");
}

static void run_untraced(char **argv)
{
	pid_t pid = fork();

	if (pid == 0) {
		execvp(argv[0], argv);
		_exit(EXIT_NOT_FOUND);
	}
	/* With SIGCHLD ignored this gives no status, but it still waits. */
	waitpid(pid, NULL, 0);
}

static void assert_inherits(char **argv)
{
	struct listener listener = listen_to(STDOUT_FILENO);
	int input = dup(STDIN_FILENO), status;
	sigset_t blocked, mask;
	const char *both;
	size_t half;

	sigemptyset(&blocked);
	sigaddset(&blocked, SIGUSR1);
	sigprocmask(SIG_BLOCK, &blocked, &mask);
	signal(SIGCHLD, SIG_IGN);
	close(STDIN_FILENO);
	run_untraced(argv);
	status = finish(prepare(argv));
	dup2(input, STDIN_FILENO);
	close(input);
	sigprocmask(SIG_SETMASK, &mask, NULL);

	both = said(listener);
	half = strlen(both) / 2;
	assert_int_equal(status, 0);
	assert_int_not_equal(half, 0);
	assert_memory_equal(both, both + half, half);
}

static void the_command_inherits_what_it_would_untraced(void **state)
{
	(void)state;
	assert_inherits(WORDS("grep", "-E", "^Sig(Blk|Ign)", "/proc/self/status"));
	assert_inherits(WORDS("ls", "/proc/self/fd"));
	assert_inherits(WORDS("cat", "/proc/self/limits"));
	assert_inherits(WORDS("env"));
}

static void closed_streams_stay_closed_in_the_tracer(void **state)
{
	int error_stream = dup(STDERR_FILENO), flags;
	struct command *command;

	(void)state;
	close(STDERR_FILENO);
	command = prepare(WORDS("true"));
	flags = fcntl(STDERR_FILENO, F_GETFD);
	command_free(command);
	dup2(error_stream, STDERR_FILENO);
	close(error_stream);
	assert_int_equal(flags, -1);
}

static void an_unreleased_command_never_runs(void **state)
{
	struct command *command = prepare(WORDS("touch", "unreleased"));
	pid_t pid = command_pid(command);
	int status;

	(void)state;
	for (int round = 0; round < 3; round++) {
		kill(pid, SIGCONT);
		assert_false(command_reap(command, false));
		kill(pid, SIGSTOP);
		assert_int_equal(waitpid(pid, &status, WUNTRACED), pid);
		assert_true(WIFSTOPPED(status));
	}
	command_free(command);
	assert_int_equal(waitpid(pid, NULL, WNOHANG), -1);
	assert_int_equal(access("unreleased", F_OK), -1);
}

/* Returns the wait status of a command whose tracer was killed. */
static int orphan_status(bool release)
{
	pid_t tracer;
	int status;

	assert_int_equal(prctl(PR_SET_CHILD_SUBREAPER, 1), 0);
	tracer = fork();
	if (tracer == 0) {
		struct command *command = prepare(WORDS("touch", "orphan"));

		if (release)
			command_release(command);
		raise(SIGKILL);
	}
	assert_int_equal(waitpid(tracer, NULL, 0), tracer);
	assert_true(wait(&status) > 0);
	return status;
}

static void only_a_released_command_outlives_the_tracer(void **state)
{
	(void)state;
	assert_int_not_equal(orphan_status(false), 0);
	assert_int_equal(access("orphan", F_OK), -1);
	assert_int_equal(orphan_status(true), 0);
	assert_int_equal(access("orphan", F_OK), 0);
}

static void the_first_call_after_release_is_execve(void **state)
{
	struct command *command = prepare(WORDS("true"));
	struct __ptrace_syscall_info call = { 0 };
	pid_t pid = command_pid(command);

	(void)state;
	if (ptrace(PTRACE_SEIZE, pid, NULL, (long)PTRACE_O_TRACESYSGOOD)) {
		command_free(command);
		skip();
	}
	ptrace(PTRACE_INTERRUPT, pid, NULL, NULL);
	assert_int_equal(waitpid(pid, NULL, 0), pid);
	command_release(command);
	ptrace(PTRACE_SYSCALL, pid, NULL, NULL);
	assert_int_equal(waitpid(pid, NULL, 0), pid);
	ptrace(PTRACE_GET_SYSCALL_INFO, pid, sizeof(call), &call);
	ptrace(PTRACE_DETACH, pid, NULL, NULL);
	assert_int_equal(finish(command), 0);
	assert_int_equal(call.op, PTRACE_SYSCALL_INFO_ENTRY);
	assert_int_equal(call.entry.nr, SYS_execve);
}

static void an_unknown_user_is_refused(void **state)
{
	/* The numbers would wrap around to root's. */
	const char *users[] = { "no such user", "", "4294967296", "-0", "+0", " 0", "0x0" };

	(void)state;
	for (size_t i = 0; i < sizeof(users) / sizeof(*users); i++) {
		struct options options = { .target = { .command = WORDS("true"),
						       .run_as = users[i] } };
		struct listener listener = listen_to(STDERR_FILENO);
		struct command *command;
		int status = command_prepare(&command, &options);

		assert_complaint(said(listener), "knows no user");
		assert_int_equal(status, 125);
		assert_null(command);
	}
}

static int reset_path(void **state)
{
	(void)state;
	return setenv("PATH", SYSTEM_PATH, 1);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_exit_status_is_the_commands),
		cmocka_unit_test_teardown(the_path_is_searched_as_execvp_does, reset_path),
		cmocka_unit_test(only_text_falls_back_to_the_shell),
		cmocka_unit_test(a_bad_interpreter_is_named),
		cmocka_unit_test(the_command_inherits_what_it_would_untraced),
		cmocka_unit_test(closed_streams_stay_closed_in_the_tracer),
		cmocka_unit_test(an_unreleased_command_never_runs),
		cmocka_unit_test(only_a_released_command_outlives_the_tracer),
		cmocka_unit_test(the_first_call_after_release_is_execve),
		cmocka_unit_test(an_unknown_user_is_refused),
	};

	return cmocka_run_group_tests(tests, enter_scratch, leave_scratch);
}
