/* Where the trace goes: a buffer that renderers write into through a cursor, and an fd. */
#ifndef AUGTRACE_OUTPUT_SINK_H
#define AUGTRACE_OUTPUT_SINK_H

#include <stdbool.h>
#include <stddef.h>

#include "config/options.h"

/* An error that the user has been told of. */
#define SINK_ERROR_REPORTED (-1)

struct sink {
	char *start, *cursor, *end;
	int fd;
	/* For messages. */
	const char *name;
	/* A pipe that the command may write to as well. */
	bool is_shared_pipe;
	/* The shell that reads the trace, or 0. */
	pid_t reader;
	/* The errno of the first write that failed. Later output is dropped. */
	int error;
};

enum sink_content {
	SINK_LINES,
	/* No terminal can show these. Only its owner can read a private file. */
	SINK_BINARY,
	SINK_PRIVATE,
};

/* Returns 0, or -1 after one line. */
int sink_open(struct sink *sink, const struct output_options *options, enum sink_content content);

/* Returns -1 after one line if anything could not be written, unless its reader had left. */
int sink_close(struct sink *sink);

/* Call it between lines only. */
void sink_flush(struct sink *sink);

char *sink_grow(struct sink *sink, char *at, size_t size);

/* Returns the cursor `at`, moved along with the buffer if that had to grow for `size` more bytes.
 */
static inline char *sink_reserve(struct sink *sink, char *at, size_t size)
{
	return (size_t)(sink->end - at) >= size ? at : sink_grow(sink, at, size);
}

#define SINK_FLUSH_SIZE (128 * 1024)

static inline void sink_end_line(struct sink *sink, char *at)
{
	sink->cursor = at;
	if (at - sink->start >= SINK_FLUSH_SIZE)
		sink_flush(sink);
}

#endif
