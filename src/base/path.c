#include "base/path.h"

#include <stdint.h>

#define HALF_PATH ((FULL_PATH_SIZE - 2) / 2)

/* ".." stays, since only the filesystem knows where it leads. */
static char *append_components(const char *start, char *at, struct view path)
{
	while (path.size) {
		const u8 *slash = memchr(path.data, '/', path.size);
		size_t length = slash ? (size_t)(slash - path.data) : path.size;

		if (length > 1 || (length && *path.data != '.')) {
			if (at > start && at[-1] != '/')
				*at++ = '/';
			at = mempcpy(at, path.data, length);
		}
		path = view_slice(path, length + 1, SIZE_MAX);
	}
	return at;
}

struct view path_join(char *buffer, struct view directory, struct view path)
{
	char *at = buffer;

	if (path.size && *path.data == '/')
		*at++ = '/';
	else if (directory.size)
		at = mempcpy(at, directory.data, AT_MOST(directory.size, HALF_PATH));
	at = append_components(buffer, at, view_slice(path, 0, HALF_PATH));
	if (at == buffer && path.size)
		*at++ = '.';
	*at = '\0';
	return (struct view){ (const u8 *)buffer, at - buffer };
}
