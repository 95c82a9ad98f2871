#include "cli/filter_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/among.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/path.h"
#include "cli/named_values.h"
#include "target/criteria.h"
#include "types.h"
#include "value.h"

#define GLOB_CHARACTERS "*?[\\"

int set_duration(struct options *options, struct option_value value)
{
	const char *unit = value.text + strspn(value.text, "0123456789.");
	bool has_number = strcspn(value.text, "0123456789") < (size_t)(unit - value.text) &&
			  strchr(value.text, '.') == strrchr(value.text, '.');
	char *time;
	int err;

	/* As in perf, zero lets every call pass. */
	if (has_number && value.text + strspn(value.text, "0.") == unit &&
	    (!*unit || IS_AMONG(unit, "ns", "us", "ms", "s"))) {
		options->filter.least_duration_ns = 0;
		return 0;
	}
	time = must_format("%s%s", value.text, has_number && !*unit ? "ms" : "");
	err = parse_time((struct option_value){ value.option, time },
			 &options->filter.least_duration_ns);
	free(time);
	return err;
}

struct errno_list {
	struct filter_options *filter;
	bool excluding, has_errno;
};

static int add_errno(void *context, struct option_value item)
{
	struct errno_list *list = context;
	struct filter_options *filter = list->filter;

	list->excluding |= *item.text == '!';
	item.text += *item.text == '!';
	if (!*item.text)
		return 0;
	list->has_errno = true;
	if (list->excluding)
		return parse_errno(item, filter->excluded_results);
	if (!filter->names_errnos)
		memset(filter->results, 0, sizeof(filter->results));
	filter->names_errnos = true;
	return parse_errno(item, filter->results);
}

int add_errnos(struct options *options, struct option_value value)
{
	struct errno_list list = { .filter = &options->filter };

	options->filter.keeps_failures = true;
	if (parse_items(value, "ENOENT,EACCES", &list, add_errno))
		return -1;
	return list.has_errno ? 0 : fail("%s '!' names no errno; write '!ENOENT'", value.option);
}

/* A trailing slash stands for the directory and everything below it. */
int add_path(struct options *options, struct option_value value)
{
	size_t length = strlen(value.text);
	char path[FULL_PATH_SIZE], *below;

	if (!length || length > PATH_SIZE_MAX)
		return fail(
			"%s got %zu bytes; give it a path of 1 to %d, or a glob such as '/etc/*'",
			value.option, length, PATH_SIZE_MAX);
	path_join(path, (struct view){ 0 }, text_view(value.text));
	word_list_add(&options->filter.paths, path);
	if (value.text[length - 1] != '/')
		return 0;
	below = must_format("%s/*", strcmp(path, "/") ? path : "");
	word_list_add(&options->filter.paths, below);
	free(below);
	return 0;
}

int add_fds(struct options *options, struct option_value value)
{
	struct fd_choice *fds = &options->filter.fds;
	bool inverted = *value.text == '!';

	if (options->filter.chooses_fds && inverted != fds->inverted)
		return fail("%s is given both with a ! and without; give one of the two",
			    value.option);
	options->filter.chooses_fds = true;
	fds->inverted = inverted;
	value.text += inverted;
	return parse_items(value, "1,2", &fds->listed, parse_fd);
}

static int add_fd_type(void *filter, struct option_value item)
{
	static const char *const names[] = { "file", "socket", "pipe", NULL };
	static const enum file_kind kinds[] = { FILE_PATH, FILE_SOCKET, FILE_PIPE };
	int index = parse_keyword(item, names);

	if (index < 0)
		return -1;
	((struct filter_options *)filter)->fd_types |= 1u << kinds[index];
	return 0;
}

int add_fd_types(struct options *options, struct option_value value)
{
	return parse_items(value, "socket,pipe", &options->filter, add_fd_type);
}

int settle_results(struct filter_options *filter)
{
	bool any = false;

	if (filter->keeps_successes && filter->keeps_failures)
		return fail(
			"no call can both succeed, as -z asks, and fail, as -Z or --errno asks; give one of the two");
	if (filter->keeps_successes)
		memset(filter->results, 0, sizeof(filter->results));
	if (filters_results(filter))
		filter->results[0] = (filter->results[0] & ~1) | filter->keeps_successes;
	for (size_t i = 0; i < sizeof(filter->results); i++) {
		filter->results[i] &= ~filter->excluded_results[i];
		any |= filter->results[i];
	}
	return any ? 0 : fail("a ! excludes every errno that --errno names; exclude fewer");
}

/* To be freed. */
static char *escaped_for_glob(const char *path)
{
	char *glob = must_calloc(2, strlen(path) + 1), *at = glob;

	for (; *path; path++) {
		if (strchr(GLOB_CHARACTERS, *path))
			*at++ = '\\';
		*at++ = *path;
	}
	return glob;
}

/*
 * An fd is known by its file's real path. So the glob is added again with as much of its start
 * resolved as exists, and has no wildcard. A bare name is resolved only as a whole.
 */
static void add_resolved(struct word_list *globs, const char *glob)
{
	size_t length = strcspn(glob, GLOB_CHARACTERS);

	for (; length; length--) {
		char *start, *real, *resolved;

		if (glob[length] && glob[length] != '/')
			continue;
		start = must_format("%.*s", (int)length, glob);
		real = realpath(start, NULL);
		free(start);
		if (!real)
			continue;
		start = escaped_for_glob(glob[length] && !real[1] ? "" : real);
		resolved = must_format("%s%s", start, glob + length);
		free(start);
		word_list_add(globs, resolved);
		free(resolved);
		free(real);
		return;
	}
}

static int check_names(const struct word_list *names)
{
	struct criteria criteria = { 0 };

	return criteria_set_names(&criteria, names);
}

int settle_filters(struct options *options)
{
	struct filter_options *filter = &options->filter;

	if (settle_results(filter) || settle_totals(options))
		return -1;
	if (options->snapshot && filters_results(filter))
		return fail(
			"the calls of a --snapshot have no result yet; leave out -z, -Z and --errno");
	if (options->snapshot && options->selection.tracepoints.count)
		return fail("a --snapshot waits for no tracepoint; trace for a while with --for");
	if (options->action != ACTION_TRACE)
		return check_names(&options->target.names);
	for (size_t i = 0, typed = filter->paths.count; i < typed; i++)
		add_resolved(&filter->paths, filter->paths.words[i]);
	return 0;
}
