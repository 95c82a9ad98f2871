#include "filter/paths.h"

#include <fnmatch.h>

#include "decode/directories.h"
#include "decode/endpoints.h"
#include "value_list.h"

/* How a socket of both families shows an IPv4 address. */
#define MAPPED_PREFIX "[::ffff:"

static bool view_is(struct view view, const char *text)
{
	return view.size == strlen(text) && (!view.size || !memcmp(view.data, text, view.size));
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

/* The brackets of an IPv6 address are no set of characters, and a host stands for all its ports. */
static bool address_matches(const char *glob, struct view host, const char *port)
{
	if (!strncmp(glob, (const char *)host.data, host.size))
		return !glob[host.size] || !fnmatch(glob + host.size, port, 0);
	return *host.data == '[' && view_is(view_slice(host, 1, host.size - 2), glob);
}

/* A socket that was bound to a relative path does not say in which directory. */
static bool ends_in(const char *glob, struct view name)
{
	char tail[FULL_PATH_SIZE];
	size_t length = path_join(tail, text_view("/"), name).size;

	return strlen(glob) >= length && !strcmp(glob + strlen(glob) - length, tail);
}

bool endpoint_passes(const struct filter_options *options, struct view endpoint)
{
	char text[ENDPOINT_MAX + 1], *port, *mapped = text + strlen(MAPPED_PREFIX);

	if (path_passes(options, endpoint))
		return true;
	if (!endpoint.size || !*endpoint.data || strchr("/@", *endpoint.data))
		return false;
	*(char *)mempcpy(text, endpoint.data, AT_MOST(endpoint.size, ENDPOINT_MAX)) = '\0';
	port = strrchr(text, ':');
	for (size_t i = 0; i < options->paths.count; i++)
		if (port && port > text ?
			    address_matches(options->paths.words[i],
					    (struct view){ (u8 *)text, port - text }, port) :
			    ends_in(options->paths.words[i], endpoint))
			return true;
	if (strncmp(text, MAPPED_PREFIX, strlen(MAPPED_PREFIX)) != 0 || !port || port <= mapped)
		return false;
	memmove(port - 1, port, strlen(port) + 1);
	return endpoint_passes(options, text_view(mapped));
}

bool file_passes(const struct filter_options *options, const struct open_file *file)
{
	return path_passes(options, file->name) || endpoint_passes(options, file->local) ||
	       endpoint_passes(options, file->peer);
}

/* CWD is no file of the call's: only the path below it is. */
static const struct open_file *file_of(const struct value *value)
{
	return value_file(value) && !(value->marks & MARK_WORKING_DIRECTORY) ? value->file : NULL;
}

static bool has_path(const struct filter_options *options, const struct event *event,
		     const struct value *value)
{
	char buffer[FULL_PATH_SIZE];
	struct endpoint endpoint;
	struct view directory;

	if (value_is_address(value)) {
		endpoint = endpoint_at(event, value);
		return endpoint_passes(options, endpoint_text(&endpoint));
	}
	if (!value_is_path(value))
		return file_of(value) && file_passes(options, value->file);
	directory = value_is_looked_up(value) ? path_directory(event, value) : (struct view){ 0 };
	return path_passes(options, value->text) ||
	       path_passes(options, path_join(buffer, directory, value->text)) ||
	       (value->text.size && memmem(value->text.data, value->text.size, "..", 2) &&
		path_passes(options, path_join_without_links(buffer, directory, value->text)));
}

static bool has_fd_type(const struct filter_options *options, UNUSED const struct event *event,
			const struct value *value)
{
	return file_of(value) && file_kind_passes(options, value->file->kind);
}

static bool has_fd(const struct filter_options *options, UNUSED const struct event *event,
		   const struct value *value)
{
	return value->kind == VALUE_FD && fd_is_chosen(&options->fds, (int)value->number);
}

static bool has_very_path(const struct filter_options *options, UNUSED const struct event *event,
			  const struct value *value)
{
	for (size_t i = 0; i < options->paths.count; i++)
		if (file_of(value) ? view_is(value->file->name, options->paths.words[i]) :
				     value_is_looked_up(value) &&
					     view_is(value->text, options->paths.words[i]))
			return true;
	return false;
}

typedef bool value_test(const struct filter_options *options, const struct event *event,
			const struct value *value);

/* Whether the value passes, or one inside it. It may be NULL. */
static bool any(value_test *passes, const struct filter_options *options, const struct event *event,
		const struct value *value)
{
	for (const struct value *end = value ? value_after(value) : NULL; value != end; value++)
		if (passes(options, event, value))
			return true;
	return false;
}

static bool call_has(value_test *passes, const struct filter_options *options,
		     const struct event *event)
{
	return any(passes, options, event, event->values) ||
	       any(passes, options, event, event->result ?: event->subject);
}

bool files_pass(const struct filter_options *options, const struct event *event)
{
	if (options->like_strace)
		return any(has_very_path, options, event, event->values) ||
		       (options->chooses_fds && any(has_fd, options, event, event->values));
	return (!options->fd_types || call_has(has_fd_type, options, event)) &&
	       (!options->chooses_fds || call_has(has_fd, options, event)) &&
	       (!options->paths.count || call_has(has_path, options, event) ||
		any(has_path, options, event, event->loaded));
}
