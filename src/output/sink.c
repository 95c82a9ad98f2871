#include "output/sink.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

static bool is_inherited(const char *path)
{
	return !path || !strcmp(path, "-");
}

static int cannot_open(const struct sink *sink)
{
	return fail("cannot write the trace to %s: %m; name another file with -o", sink->name);
}

static int open_output(struct sink *sink, const char *path, int flags, mode_t mode)
{
	*sink = (struct sink){ .name = path };
	if (is_inherited(path)) {
		sink->name = path ? "standard output" : "standard error";
		sink->fd = fcntl(path ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
	} else {
		sink->fd = open(path, O_WRONLY | O_CREAT | O_CLOEXEC | O_NOCTTY | flags, mode);
	}
	return sink->fd < 0 ? cannot_open(sink) : 0;
}

static int open_lines(struct sink *sink, const char *path)
{
	struct stat status;

	if (open_output(sink, path, O_TRUNC, 0666))
		return -1;
	sink->is_shared_pipe =
		is_inherited(path) && !fstat(sink->fd, &status) && S_ISFIFO(status.st_mode);
	sink->cursor = sink_grow(sink, NULL, SINK_FLUSH_SIZE);
	return 0;
}

/* The file is emptied last, so that a refusal leaves it as it was. */
static int prepare_binary(struct sink *sink, const char *path, enum sink_content content)
{
	struct stat status;

	if (isatty(sink->fd))
		return fail("%s is a terminal, which cannot show binary data; name a file with -o",
			    sink->name);
	if (is_inherited(path) || fstat(sink->fd, &status) || !S_ISREG(status.st_mode))
		return 0;
	if (content == SINK_PRIVATE && fchmod(sink->fd, 0600) && status.st_mode & 0077)
		return fail(
			"cannot keep other users from reading %s: %m; name another file, or redirect -o - to this one",
			sink->name);
	return ftruncate(sink->fd, 0) ? cannot_open(sink) : 0;
}

int sink_open(struct sink *sink, const char *path, enum sink_content content)
{
	if (content == SINK_LINES)
		return open_lines(sink, path);
	if (open_output(sink, path, 0, content == SINK_PRIVATE ? 0600 : 0666))
		return -1;
	if (prepare_binary(sink, path, content)) {
		close(sink->fd);
		return -1;
	}
	sink->cursor = sink_grow(sink, NULL, SINK_FLUSH_SIZE);
	return 0;
}

char *sink_grow(struct sink *sink, char *at, size_t size)
{
	size_t used = at ? at - sink->start : 0, capacity = 2 * (used + size);

	sink->start = must_reallocarray(sink->start, capacity, 1);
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
	if (!sink->error || sink->error == EPIPE)
		return 0;
	return fail(
		"cannot write the trace to %s: %s; it is incomplete, so make room or name another file with -o",
		sink->name, strerror(sink->error));
}
