#include "output/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <paths.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "output/file.h"

static int open_inherited(struct sink *sink, int fd)
{
	struct stat status;

	sink->name = fd == STDOUT_FILENO ? "standard output" : "standard error";
	sink->is_shared_pipe = !fstat(fd, &status) && S_ISFIFO(status.st_mode);
	fd = fcntl(fd, F_DUPFD_CLOEXEC, 3);
	return fd < 0 ? fail("cannot write the trace to %s: %m; name another file with -o",
			     sink->name) :
			fd;
}

/* Returns an errno. The shell does not inherit the signals that augtrace blocks or ignores. */
static int spawn_shell(pid_t *pid, const char *command, int input)
{
	char *argv[] = { "sh", "-c", (char *)command, NULL };
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t signals;
	int error;

	posix_spawn_file_actions_init(&actions);
	posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	sigemptyset(&signals);
	posix_spawnattr_setsigmask(&attributes, &signals);
	sigaddset(&signals, SIGPIPE);
	sigaddset(&signals, SIGXFSZ);
	posix_spawnattr_setsigdefault(&attributes, &signals);
	error = posix_spawn(pid, _PATH_BSHELL, &actions, &attributes, argv, environ);
	posix_spawnattr_destroy(&attributes);
	posix_spawn_file_actions_destroy(&actions);
	return error;
}

static int open_command(struct sink *sink, const char *command)
{
	int ends[2];

	sink->name = command;
	if (!pipe2(ends, O_CLOEXEC)) {
		int error = spawn_shell(&sink->reader, command, ends[0]);

		close(ends[0]);
		if (!error)
			return ends[1];
		close(ends[1]);
		errno = error;
	}
	return fail("cannot start '%s' to read the trace: %m; name a file with -o", command);
}

static int open_fd(struct sink *sink, const struct output_options *options,
		   enum sink_content content)
{
	if (options->command)
		return open_command(sink, options->command);
	if (!options->path || !strcmp(options->path, "-"))
		return open_inherited(sink, options->path ? STDOUT_FILENO : STDERR_FILENO);
	return output_file_open(options->path, content == SINK_PRIVATE ? FILE_PRIVATE :
					       options->appends	       ? FILE_APPENDED :
									 FILE_REWRITTEN);
}

int sink_open(struct sink *sink, const struct output_options *options, enum sink_content content)
{
	*sink = (struct sink){ .name = options->path };
	sink->fd = open_fd(sink, options, content);
	if (sink->fd < 0)
		return -1;
	if (content != SINK_LINES && isatty(sink->fd)) {
		close(sink->fd);
		return fail("%s is a terminal, which cannot show binary data; name a file with -o",
			    sink->name);
	}
	sink->is_shared_pipe &= content == SINK_LINES;
	sink_grow(sink, NULL, 1);
	return 0;
}

char *sink_grow(struct sink *sink, char *at, size_t size)
{
	size_t used = at ? at - sink->start : 0, capacity = 2 * (used + size);
	size_t finished = at ? sink->cursor - sink->start : 0;

	sink->start = must_reallocarray(sink->start, capacity, 1);
	sink->cursor = sink->start + finished;
	sink->end = sink->start + capacity;
	return sink->start + used;
}

/* A pipe keeps a write of up to PIPE_BUF whole, so the command's output cannot land inside a line.
 */
static size_t next_write_size(const struct sink *sink, const char *at)
{
	size_t size = sink->cursor - at;
	const char *newline;

	if (!sink->is_shared_pipe || size <= PIPE_BUF)
		return size;
	newline = memrchr(at, '\n', PIPE_BUF);
	if (!newline)
		newline = memchr(at, '\n', size);
	return newline ? (size_t)(newline + 1 - at) : size;
}

void sink_flush(struct sink *sink)
{
	for (const char *at = sink->start; at < sink->cursor && !sink->error;) {
		ssize_t written = write(sink->fd, at, next_write_size(sink, at));

		if (written >= 0)
			at += written;
		else if (errno == EAGAIN) /* The command shares the fd's flags, and may set them. */
			poll(&(struct pollfd){ .fd = sink->fd, .events = POLLOUT }, 1, -1);
		else if (errno != EINTR)
			sink->error = errno;
	}
	sink->cursor = sink->start;
}

int sink_close(struct sink *sink)
{
	sink_flush(sink);
	if (close(sink->fd) && !sink->error)
		sink->error = errno;
	free(sink->start);
	if (sink->reader)
		waitpid(sink->reader, NULL, 0);
	if (!sink->error || sink->error == EPIPE)
		return 0;
	if (sink->error == SINK_ERROR_REPORTED)
		return -1;
	return fail(
		"cannot write the trace to %s: %s; it is incomplete, so make room or name another file with -o",
		sink->name, strerror(sink->error));
}
