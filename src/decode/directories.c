#include "decode/directories.h"

#include "value_list.h"

/* The fd before the path of inotify_add_watch is none. */
static bool may_be_directory(const struct value *fd)
{
	return fd->kind == VALUE_FD && !(fd->file && fd->file->kind == FILE_ANONYMOUS);
}

/* It comes just before its path, or else last in their group, as in fsconfig and bpf. */
const struct value *path_directory_fd(const struct value *path)
{
	const struct value *last = path;

	if (may_be_directory(path - 1))
		return path - 1;
	while (value_next(last))
		last = value_next(last);
	return may_be_directory(last) ? last : NULL;
}

const struct open_file *path_start(const struct event *event, const struct value *path)
{
	const struct value *fd = path_directory_fd(path);

	return fd && !(fd->marks & MARK_WORKING_DIRECTORY) ? fd->file : event->cwd;
}

struct view path_directory(const struct event *event, const struct value *path)
{
	const struct open_file *directory = path_start(event, path);

	return directory && directory->kind == FILE_PATH ? directory->name : (struct view){ 0 };
}
