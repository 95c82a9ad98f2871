/*
 * The child waits at a gate: it sends more than a socket can hold. That one syscall both tells
 * the parent that the child's set-up is over and blocks, so no hook can see the child enter any
 * call before execve. It returns when the parent's end closes, be it by release or by death;
 * shared memory tells which, and carries an execve error back, at no cost in syscalls.
 *
 * Only children look at the program's file, as the command's user and without capabilities.
 */
#include "target/command.h"

#include <errno.h>
#include <fcntl.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "target/daemon.h"
#include "target/privileges.h"
#include "target/program.h"
#include "target/user.h"

/* Far more than the smallest send buffer, which is under 5 KiB. */
#define GATE_FILLER_SIZE 65536

enum { PARENT_END, CHILD_END };

struct shared_state {
	atomic_bool released;
	atomic_int exec_error;
	atomic_bool defers_signals;
};

struct command {
	char **argv;
	const struct target_options *options;
	const struct injections *injections;
	struct shared_state *shared;
	int gate, listener;
	/* -1 unless augtrace is a daemon, and so cannot wait for the command. */
	int pidfd;
	pid_t pid;
	bool ended;
	int exit_status, fatal_signal;
};

static char **make_shell_argv(char *path, char **argv)
{
	size_t count = 1;
	char **shell_argv;

	while (argv[count])
		count++;
	shell_argv = must_calloc(count + 2, sizeof(*shell_argv));
	shell_argv[0] = _PATH_BSHELL;
	shell_argv[1] = path;
	memcpy(shell_argv + 2, argv + 1, (count - 1) * sizeof(*argv));
	return shell_argv;
}

/* Returns the child's end, or -1 with errno set. */
static int open_gate(struct command *command)
{
	const int smallest = 1;
	int ends[2];

	if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends))
		return -1;
	/* If a standard stream is closed, the gate must not take its place. */
	command->gate = fcntl(ends[PARENT_END], F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
	close(ends[PARENT_END]);
	if (command->gate < 0 ||
	    setsockopt(ends[CHILD_END], SOL_SOCKET, SO_SNDBUF, &smallest, sizeof(smallest))) {
		close(ends[CHILD_END]);
		return -1;
	}
	return ends[CHILD_END];
}

static void close_gate(struct command *command)
{
	if (command->gate < 0)
		return;
	/* Unlike close() alone, this works while some other child has a copy of the fd. */
	shutdown(command->gate, SHUT_RDWR);
	close(command->gate);
	command->gate = -1;
}

/* Returns whether the parent released the child, rather than died. */
static bool wait_at_gate(const struct command *command, int gate)
{
	static char filler[GATE_FILLER_SIZE];
	struct interception interception = { .listener = -1 };
	struct shared_state *shared = command->shared;

	if (command->injections->count && interception_install(&interception, command->injections))
		return false;
	shared->defers_signals = interception.defers_signals;
	/* A stop and continue, as after Ctrl-Z, ends the send early. */
	while (!shared->released) {
		if (interception_send(&interception, gate,
				      (struct iovec){ filler, sizeof(filler) }) < 0 &&
		    errno != EINTR)
			break;
	}
	return shared->released;
}

__attribute__((noreturn)) static void exit_child(const struct command *command, int status)
{
	_exit(command->options->like_strace ? EXIT_STRACE_FAILED : status);
}

/* For a child: returns the program's path, or says why there is none and exits. */
static char *find_as_user(const struct command *command)
{
	char *path = command->argv[0];
	int status;

	if (user_become(command->options))
		exit_child(command, EXIT_TRACER_FAILED);
	/* strace shows the execve that fails. */
	if (command->options->like_strace && strchr(path, '/') && !access(path, F_OK))
		return path;
	status = program_find(command->argv[0], &path);
	if (status)
		exit_child(command, status);
	return path;
}

static void change_environment(const struct launch_options *launch)
{
	for (size_t i = 0; i < launch->variable_count; i++) {
		if (strchr(launch->variables[i], '='))
			putenv((char *)launch->variables[i]);
		else
			unsetenv(launch->variables[i]);
	}
}

static void leave_terminal(void)
{
	int nothing = open(_PATH_DEVNULL, O_RDWR | O_CLOEXEC);

	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
		if (isatty(fd))
			dup2(nothing, fd);
}

__attribute__((noreturn)) static void run_child(const struct command *command, int gate)
{
	const struct target_options *options = command->options;
	char *path = find_as_user(command);
	/* For a script without a #! line. */
	char **shell_argv = !options->like_strace && program_is_text(path) ?
				    make_shell_argv(path, command->argv) :
				    NULL;

	change_environment(&options->launch);
	if (options->launch.is_off_terminal)
		leave_terminal();
	if (options->launch.argv0)
		command->argv[0] = (char *)options->launch.argv0;
	if (!wait_at_gate(command, gate))
		exit_child(command, EXIT_TRACER_FAILED);

	execve(path, command->argv, environ);
	if (errno == ENOEXEC && shell_argv)
		execve(shell_argv[0], shell_argv, environ);
	command->shared->exec_error = errno;
	exit_child(command, errno == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN);
}

/* The calls that find the reason would show in the trace if the command's process made them. */
static void explain_exec_error(const struct command *command)
{
	int error = command->shared->exec_error;
	pid_t pid = fork();

	if (pid == 0)
		_exit(program_explain_failure(find_as_user(command), error));
	if (pid > 0)
		TEMP_FAILURE_RETRY(waitpid(pid, NULL, 0));
	else
		fail("cannot run '%s': %s; check that it runs without augtrace", command->argv[0],
		     strerror(error));
}

/* Returns 1 once the child is at the gate, 0 if it ended instead, or -1 with errno set. */
static int start_child(struct command *command)
{
	const struct sigaction collect = { .sa_handler = SIG_DFL };
	enum daemon_kind daemon = command->options->launch.daemon;
	struct sigaction inherited;
	int child_gate;
	void *shared;

	shared = mmap(NULL, sizeof(*command->shared), PROT_READ | PROT_WRITE,
		      MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (shared == MAP_FAILED)
		return -1;
	command->shared = shared;
	child_gate = open_gate(command);
	if (child_gate < 0)
		return -1;

	/* With SIGCHLD ignored, the kernel would throw the exit status away. */
	sigaction(SIGCHLD, &collect, &inherited);
	command->pid = daemon ? daemon_fork(daemon, &command->pidfd) : fork();
	if (command->pid == 0) {
		sigaction(SIGCHLD, &inherited, NULL);
		close(command->gate);
		run_child(command, child_gate);
	}
	close(child_gate);
	if (command->pid < 0)
		return -1;

	return (int)interception_receive(&command->listener, command->gate);
}

int command_prepare(struct command **command, const struct options *options)
{
	struct command *prepared = must_calloc(1, sizeof(*prepared));
	int started, status = EXIT_TRACER_FAILED;

	*prepared = (struct command){ .argv = options->target.command,
				      .options = &options->target,
				      .injections = &options->injections,
				      .gate = -1,
				      .listener = -1,
				      .pidfd = -1 };
	started = start_child(prepared);
	*command = started > 0 ? prepared : NULL;
	if (*command)
		return 0;
	if (started < 0)
		fail("cannot start a process for '%s': %s; check the limits on processes, files and memory (ulimit -a)",
		     prepared->argv[0], strerror(errno));
	else if (command_reap(prepared, true))
		status = prepared->exit_status;
	command_free(prepared);
	return status;
}

pid_t command_pid(const struct command *command)
{
	return command->pid;
}

struct interception command_take_interception(struct command *command)
{
	struct interception taken = { .listener = command->listener,
				      .defers_signals = command->shared->defers_signals };

	command->listener = -1;
	return taken;
}

void command_release(struct command *command)
{
	command->shared->released = true;
	close_gate(command);
}

/* Like waitpid(). */
static pid_t wait_for_end(const struct command *command, int *status, bool block)
{
	int ready;

	if (command->pidfd < 0)
		return waitpid(command->pid, status, block ? 0 : WNOHANG);
	*status = 0;
	ready = poll(&(struct pollfd){ command->pidfd, POLLIN, 0 }, 1, block ? -1 : 0);
	return ready > 0 ? command->pid : ready;
}

bool command_reap(struct command *command, bool block)
{
	int status;
	pid_t pid;

	if (command->ended)
		return true;
	pid = (pid_t)TEMP_FAILURE_RETRY(wait_for_end(command, &status, block));
	if (pid == 0)
		return false;

	command->ended = true;
	if (pid < 0) {
		fail("cannot learn how '%s' ended: %s; this is a bug in augtrace, please report it",
		     command->argv[0], strerror(errno));
		command->exit_status = EXIT_TRACER_FAILED;
	} else if (WIFSIGNALED(status)) {
		command->fatal_signal = WTERMSIG(status);
		command->exit_status = EXIT_SIGNAL_BASE + command->fatal_signal;
	} else {
		command->exit_status = WEXITSTATUS(status);
	}
	if (command->shared->exec_error)
		explain_exec_error(command);
	else if (command->shared->released)
		privileges_warn_of_changes();
	return true;
}

int command_exit_status(const struct command *command)
{
	return command->exit_status;
}

int command_fatal_signal(const struct command *command)
{
	return command->fatal_signal;
}

void command_free(struct command *command)
{
	if (!command)
		return;
	close_gate(command);
	if (command->listener >= 0)
		close(command->listener);
	if (command->pidfd >= 0) {
		close(command->pidfd);
	} else if (command->pid > 0 && !command->ended && !command->shared->released) {
		/* The closed gate does not end a child that is stopped. */
		kill(command->pid, SIGKILL);
		command_reap(command, true);
	}
	if (command->shared)
		munmap(command->shared, sizeof(*command->shared));
	free(command);
}
