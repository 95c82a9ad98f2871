#include "filter/paths.h"

#include <fnmatch.h>

#include "decode/values.h"

struct view path_in_full(char *buffer, const struct value *previous, struct view path)
{
	const struct open_file *file = value_file(previous);

	return path_join(buffer, file && file->kind == FILE_PATH ? file->name : (struct view){ 0 },
			 path);
}

/* A glob that does not begin at the root may begin at any component. */
static bool glob_matches(const char *glob, const char *path)
{
	while (strcmp(glob, path) != 0 && fnmatch(glob, path, 0) != 0) {
		path = strchr(path, '/');
		if (*glob == '/' || !path++)
			return false;
	}
	return true;
}

bool path_passes(const struct filter_options *options, struct view path)
{
	char text[FULL_PATH_SIZE];

	if (!options->paths.count || !path.size)
		return !options->paths.count;
	path = view_slice(path, 0, sizeof(text) - 1);
	*(char *)mempcpy(text, path.data, path.size) = '\0';
	/* An abstract socket's name, as it is shown. */
	if (!*text)
		*text = '@';
	for (size_t i = 0; i < options->paths.count; i++)
		if (glob_matches(options->paths.words[i], text))
			return true;
	return false;
}

bool file_kind_passes(const struct filter_options *options, enum file_kind kind)
{
	return !options->fd_types || options->fd_types & 1u << kind;
}

static bool file_passes(const struct filter_options *options, const struct open_file *file)
{
	return path_passes(options, file->name) ||
	       (file->local.size && path_passes(options, file->local)) ||
	       (file->peer.size && path_passes(options, file->peer));
}

bool value_has_path(const struct filter_options *options, const struct value *value)
{
	const struct value *end = value_after(value), *previous = NULL;
	char buffer[FULL_PATH_SIZE];

	for (; value < end; previous = value++) {
		if (value->kind == VALUE_FD && value->file && file_passes(options, value->file))
			return true;
		if (value->kind == VALUE_STRING && value->marks & (MARK_PATH | MARK_ABSTRACT) &&
		    path_passes(options, value->text))
			return true;
		if (value_is_path(value) &&
		    path_passes(options, path_in_full(buffer, previous, value->text)))
			return true;
	}
	return false;
}

bool value_has_fd_type(const struct filter_options *options, const struct value *value)
{
	for (const struct value *end = value_after(value); value < end; value++)
		if (value->kind == VALUE_FD && value->file &&
		    file_kind_passes(options, value->file->kind))
			return true;
	return false;
}
