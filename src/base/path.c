#include "base/path.h"

#include <stdint.h>

#define HALF_PATH ((FULL_PATH_SIZE - 2) / 2)

static bool is_parent(const u8 *name, size_t length)
{
	return length == 2 && !memcmp(name, "..", length);
}

/* Only the filesystem knows where ".." leads after a name that may be a link. */
static struct view join(char *buffer, struct view directory, struct view path, bool may_have_links)
{
	struct view rest = view_slice(path, 0, HALF_PATH);
	bool can_climb = true;
	char *at = buffer;

	if (path.size && *path.data == '/')
		*at++ = '/';
	else if (directory.size)
		at = mempcpy(at, directory.data, AT_MOST(directory.size, HALF_PATH));
	while (rest.size) {
		const u8 *slash = memchr(rest.data, '/', rest.size);
		size_t length = slash ? (size_t)(slash - rest.data) : rest.size;

		if (is_parent(rest.data, length) && can_climb && at > buffer && *buffer == '/') {
			at = memrchr(buffer, '/', at - buffer);
			at += at == buffer;
		} else if (length > 1 || (length && *rest.data != '.')) {
			if (at > buffer && at[-1] != '/')
				*at++ = '/';
			at = mempcpy(at, rest.data, length);
			can_climb = !may_have_links;
		}
		rest = view_slice(rest, length + 1, SIZE_MAX);
	}
	if (at == buffer && path.size)
		*at++ = '.';
	*at = '\0';
	return (struct view){ (const u8 *)buffer, at - buffer };
}

struct view path_join(char *buffer, struct view directory, struct view path)
{
	return join(buffer, directory, path, true);
}

struct view path_join_without_links(char *buffer, struct view directory, struct view path)
{
	return join(buffer, directory, path, false);
}
