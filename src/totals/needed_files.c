#include "totals/needed_files.h"

#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/among.h"
#include "base/memory.h"

/* The kernel's own limits. */
#define LINKS_MAX 40
#define INTERPRETERS_MAX 5
#define SHEBANG_MAX 256

static void release(void *value)
{
	free(((struct needed_file *)value)->target);
}

struct table needed_files_new(size_t *bytes)
{
	return (struct table){ sizeof(struct needed_file), release, .bytes = bytes };
}

static struct needed_file *add_file(struct table *files, const char *path)
{
	return table_get(files, text_view(*path ? path : "/"));
}

static void add_link(struct table *files, const char *path, const char *target,
		     bool is_checked_later)
{
	struct needed_file *link = add_file(files, path);

	link->target = link->target ?: must_strdup(target);
	link->is_checked_later = is_checked_later;
}

static void cut_last_name(char *path)
{
	*(strrchr(path, '/') ?: path) = '\0';
}

/* What lies there depends on who looks. */
static bool is_in_proc(const char *path)
{
	return has_any_prefix(path, SIZE_MAX, WORDS_OF("/proc/"));
}

/* Extends `real` by `path`, and adds what it passes on the way to `files`, unless that is NULL. */
static void walk(char *real, const char *path, struct table *files, int *links)
{
	if (*path == '/')
		*real = '\0';
	for (size_t size; *(path += strspn(path, "/")); path += size) {
		char target[PATH_MAX];
		ssize_t length;

		size = strcspn(path, "/");
		if (size == 2 && !strncmp(path, "..", size)) {
			if (files)
				add_file(files, real);
			cut_last_name(real);
		}
		if (size <= 2 && strspn(path, ".") >= size)
			continue;
		snprintf(real + strlen(real), PATH_MAX - strlen(real), "/%.*s", (int)size, path);
		length = is_in_proc(real) ? -1 : readlink(real, target, sizeof(target) - 1);
		if (length < 0 || ++*links > LINKS_MAX)
			continue;
		target[length] = '\0';
		if (files)
			add_link(files, real, target, true);
		cut_last_name(real);
		walk(real, target, files, links);
	}
}

static void resolve(char *real, const char *path, struct table *files)
{
	*real = '\0';
	walk(real, path, files, &(int){ 0 });
}

static char *loader_of(int fd)
{
	Elf *elf = elf_version(EV_CURRENT) ? elf_begin(fd, ELF_C_READ, NULL) : NULL;
	char name[PATH_MAX] = "";
	GElf_Phdr header;

	for (int i = 0; elf && !*name && gelf_getphdr(elf, i, &header); i++)
		if (header.p_type == PT_INTERP &&
		    pread(fd, name, AT_MOST(header.p_filesz, sizeof(name) - 1),
			  (off_t)header.p_offset) < 0)
			break;
	elf_end(elf);
	return *name ? must_strdup(name) : NULL;
}

/* The name by which a program asks for its interpreter or loader, to be freed; or NULL. */
static char *interpreter_of(const char *path)
{
	char start[SHEBANG_MAX] = "", *name = NULL, *word;
	struct stat file;
	int fd;

	if (stat(path, &file) || !S_ISREG(file.st_mode) ||
	    (fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC)) < 0)
		return NULL;
	if (read(fd, start, sizeof(start) - 1) > 2 && !strncmp(start, "#!", 2)) {
		word = start + 2 + strspn(start + 2, " \t");
		name = must_format("%.*s", (int)strcspn(word, " \t\n"), word);
	} else {
		name = loader_of(fd);
	}
	close(fd);
	return name;
}

/* A file that is made or removed needs its folder. */
static void add_used(struct table *files, const char *real, unsigned int access)
{
	char *folder = must_strdup(real);

	add_file(files, real)->access |= access;
	cut_last_name(folder);
	if (access & (ACCESS_CREATE | ACCESS_REMOVE) && *real == '/')
		add_file(files, folder)->access |= ACCESS_WRITE;
	free(folder);
}

static void add_resolved(struct table *files, const char *name, unsigned int access, int depth)
{
	char real[PATH_MAX], *interpreter = NULL;

	resolve(real, name, files);
	add_used(files, real, access);
	if (access & ACCESS_EXECUTE && depth < INTERPRETERS_MAX)
		interpreter = interpreter_of(real);
	if (interpreter && *interpreter == '/')
		add_resolved(files, interpreter, ACCESS_EXECUTE, depth + 1);
	free(interpreter);
}

static char *name_of(const struct needed_file *file)
{
	return must_format("%.*s", (int)table_key(file).size, table_key(file).data);
}

/* The program may have changed its own files, but what it ran and loaded must still be there. */
static bool agrees_with_trace(const struct needed_file *used, const char *name)
{
	char real[PATH_MAX];

	if (*name != '/')
		return false;
	resolve(real, name, NULL);
	return !used->target || is_in_proc(real) || !strcmp(*real ? real : "/", used->target);
}

static bool is_of_this_machine(struct needed_file **used)
{
	bool agrees = true;

	for (; *used && agrees; used++) {
		char *name = name_of(*used);

		if (((*used)->access & (ACCESS_EXECUTE | ACCESS_WRITE)) == ACCESS_EXECUTE &&
		    *name == '/')
			agrees = agrees_with_trace(*used, name) && !access(name, F_OK);
		free(name);
	}
	return agrees;
}

static void note_directories(struct table *files)
{
	void **sorted = table_sorted(files, NULL);

	for (struct needed_file **file = (void *)sorted; *file; file++) {
		char *name = name_of(*file);
		struct stat status;

		if (!(*file)->target && *name == '/' && !is_in_proc(name) && !lstat(name, &status))
			(*file)->is_directory = (*file)->is_checked_later = S_ISDIR(status.st_mode);
		free(name);
	}
	free(sorted);
}

bool needed_files_resolve(const struct table *used, struct table *files)
{
	struct needed_file **sorted = (void *)table_sorted(used, NULL);
	bool is_here = is_of_this_machine(sorted);

	for (struct needed_file **next = sorted; *next; next++) {
		char *name = name_of(*next);
		const char *real = is_in_proc(name) ? name : (*next)->target ?: name;

		if (is_here && agrees_with_trace(*next, name)) {
			add_resolved(files, name, (*next)->access, 0);
		} else {
			if (strcmp(name, real) != 0)
				add_link(files, name, real, false);
			add_used(files, real, (*next)->access);
		}
		free(name);
	}
	free(sorted);
	if (is_here)
		note_directories(files);
	return is_here;
}
