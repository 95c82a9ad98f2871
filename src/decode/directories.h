/* The directory that a call's relative path starts from. */
#ifndef AUGTRACE_DECODE_DIRECTORIES_H
#define AUGTRACE_DECODE_DIRECTORIES_H

#include "base/path.h"
#include "decode/event.h"

/* These take a path among the event's values that the call looks up. */

/* NULL if the call has no fd for it, and so takes the working directory. */
const struct value *path_directory_fd(const struct value *path);
/* The directory, and its name. They are NULL and empty if it is not known. */
const struct open_file *path_start(const struct event *event, const struct value *path);
struct view path_directory(const struct event *event, const struct value *path);

/* `buffer` has FULL_PATH_SIZE bytes. */
static inline struct view path_in_full(char *buffer, const struct event *event,
				       const struct value *path)
{
	return path_join(buffer, path_directory(event, path), path->text);
}

#endif
