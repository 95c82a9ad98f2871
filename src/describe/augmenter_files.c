#include "describe/augmenter_files.h"

#include <dirent.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "base/suggestion.h"
#include "names.h"

/* From the executable's directory: once installed; in build/; and in a directory below that. */
static const char *const example_places[] = { "../share/augtrace/examples", "../bpf/examples",
					      "../../bpf/examples" };

/* To be freed, or NULL. */
static char *examples_directory(void)
{
	char *executable = realpath("/proc/self/exe", NULL), *found = NULL;
	const char *home = executable ? dirname(executable) : NULL;

	for (size_t i = 0; home && !found && i < ARRAY_SIZE(example_places); i++) {
		char *place = must_format("%s/%s", home, example_places[i]);

		found = realpath(place, NULL);
		free(place);
	}
	free(executable);
	return found;
}

static int is_source(const struct dirent *entry)
{
	return !fnmatch("*.c", entry->d_name, FNM_PERIOD);
}

void examples_visit(example_visitor *visit, void *context)
{
	char *directory = examples_directory();
	struct dirent **entries = NULL;
	int count = directory ? scandir(directory, &entries, is_source, alphasort) : 0;

	for (int i = 0; i < count; i++) {
		char *path = must_format("%s/%s", directory, entries[i]->d_name);

		visit(context, entries[i]->d_name, path);
		free(path);
		free(entries[i]);
	}
	free(entries);
	free(directory);
}

struct example_search {
	struct suggestion suggestion;
	/* Of the nearest example. */
	char *name, *path;
};

static void consider_example(void *context, const char *name, const char *path)
{
	struct example_search *search = context;

	suggestion_offer(&search->suggestion, name);
	if (search->suggestion.best != name)
		return;
	free(search->name);
	free(search->path);
	search->suggestion.best = search->name = must_strdup(name);
	search->path = must_strdup(path);
}

static char *find_example(const char *name)
{
	struct example_search search = { .suggestion.typed = name };
	char *path = NULL;

	examples_visit(consider_example, &search);
	if (search.name && !strcmp(search.name, name))
		path = must_strdup(search.path);
	else if (search.name)
		fail("there is no augmenter '%s' here or among the examples; did you mean '%s'?",
		     name, search.name);
	else
		fail("there is no augmenter '%s' here or among the examples; give its path, or see 'augtrace list'",
		     name);
	free(search.name);
	free(search.path);
	return path;
}

bool augmenter_lacks_suffix(const char *name)
{
	char *directory = examples_directory(), *own = must_format("%s.c", name);
	char *example = directory ? must_format("%s/%s", directory, own) : NULL;
	bool exists = !access(own, F_OK) || (example && !access(example, F_OK));

	free(example);
	free(own);
	free(directory);
	return exists;
}

static bool is_stranger(uid_t owner)
{
	const char *invoker = getenv("SUDO_UID");

	return owner && owner != getuid() && !(invoker && owner == strtoul(invoker, NULL, 10));
}

/* Whether anyone could have put the file, or a directory on the way to it, where it is. */
static bool is_exposed(const char *path)
{
	char *copy = must_strdup(path), *step = copy;
	struct stat entry, parent;
	bool exposed = false;

	while (!exposed && strcmp(step, "/") != 0 && strcmp(step, ".") != 0 &&
	       !lstat(step, &entry)) {
		step = dirname(step);
		exposed = !stat(step, &parent) && parent.st_mode & S_IWOTH &&
			  (!(parent.st_mode & S_ISVTX) || is_stranger(entry.st_uid));
	}
	free(copy);
	return exposed;
}

static int check_file(const char *path)
{
	char *resolved = realpath(path, NULL);
	struct stat file;
	int error = 0;

	if (!resolved || stat(resolved, &file) || access(resolved, R_OK))
		error = fail("cannot read the augmenter '%s': %m; check its path and permissions",
			     path);
	else if (!S_ISREG(file.st_mode))
		error = fail("the augmenter '%s' is not a regular file; give a .c or .o file",
			     path);
	else if (file.st_mode & S_IWOTH || is_exposed(path) || is_exposed(resolved))
		error = fail(
			"any user could change or replace the augmenter '%s', which would run in the kernel; copy it to a directory of your own, and chmod o-w",
			path);
	free(resolved);
	return error;
}

char *augmenter_find(const char *name)
{
	bool is_example = !strchr(name, '/') && access(name, F_OK);
	char *path = is_example ? find_example(name) : must_strdup(name);

	if (path && check_file(path)) {
		free(path);
		return NULL;
	}
	return path;
}
