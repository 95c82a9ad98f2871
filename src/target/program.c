#include "target/program.h"

#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"
#include "target/command.h"

/* What glibc's execvp() searches when PATH is unset. */
#define DEFAULT_PATH "/bin:/usr/bin"
/* The kernel reads this much to tell a file's format. */
#define HEAD_SIZE 256

/* Returns 0, or an errno that says why the file cannot be run. */
static int check_runnable(const char *path)
{
	struct stat status;

	if (stat(path, &status))
		return errno;
	if (!S_ISREG(status.st_mode))
		return S_ISDIR(status.st_mode) ? EISDIR : EACCES;
	return faccessat(AT_FDCWD, path, X_OK, AT_EACCESS) ? errno : 0;
}

/* The first match that can be run, else the first that exists, else NULL. */
static char *search_path(const char *name)
{
	const char *variable = getenv("PATH");
	char *directories = must_strdup(variable ? variable : DEFAULT_PATH), *rest = directories;
	char *found = NULL;

	while (rest) {
		const char *directory = strsep(&rest, ":");
		char *candidate = must_format("%s%s%s", directory, *directory ? "/" : "", name);

		if (!check_runnable(candidate)) {
			free(found);
			found = candidate;
			break;
		}
		if (!found && access(candidate, F_OK) == 0)
			found = candidate;
		else
			free(candidate);
	}
	free(directories);
	return found;
}

int program_find(const char *name, char **path)
{
	int error, status;

	if (strchr(name, '/'))
		*path = must_strdup(name);
	else
		*path = *name ? search_path(name) : NULL;
	if (!*path) {
		if (!check_runnable(name))
			fail("command '%s' is not in PATH; did you mean './%s'?", name, name);
		else
			fail("command '%s' is not in PATH; check its name, or give its path", name);
		return EXIT_NOT_FOUND;
	}

	error = check_runnable(*path);
	if (!error)
		return 0;
	status = program_explain_failure(*path, error);
	free(*path);
	*path = NULL;
	return status;
}

bool program_is_text(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char head[HEAD_SIZE + 1] = "";
	ssize_t length;

	if (fd < 0)
		return false;
	length = read(fd, head, HEAD_SIZE);
	close(fd);
	/* Only the first line counts: a script may carry an archive behind it. */
	return strchr(head, '\n') || (ssize_t)strlen(head) == length;
}

static char *elf_interpreter(int fd)
{
	char path[PATH_MAX] = "";
	GElf_Phdr segment;
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	for (int i = 0; gelf_getphdr(elf, i, &segment); i++) {
		if (segment.p_type == PT_INTERP &&
		    pread(fd, path, sizeof(path) - 1, (off_t)segment.p_offset) > 0)
			break;
	}
	elf_end(elf);
	return *path ? must_strdup(path) : NULL;
}

char *program_interpreter(int fd)
{
	char head[HEAD_SIZE + 1] = "";
	const char *word = head + 2;

	if (pread(fd, head, HEAD_SIZE, 0) <= 2 || strncmp(head, "#!", 2) != 0)
		return elf_interpreter(fd);
	word += strspn(word, " \t");
	return must_format("%.*s", (int)strcspn(word, " \t\n"), word);
}

static char *read_interpreter(const char *path)
{
	int fd = open(path, O_RDONLY | O_CLOEXEC);
	char *interpreter;

	if (fd < 0)
		return NULL;
	interpreter = program_interpreter(fd);
	close(fd);
	return interpreter;
}

/* The first in the file's chain of interpreters that cannot be run, to free; or NULL. */
static char *find_bad_interpreter(const char *path)
{
	char *interpreter = check_runnable(path) ? NULL : read_interpreter(path);

	for (int depth = 0; interpreter && !check_runnable(interpreter); depth++) {
		char *next = depth < INTERPRETER_DEPTH ? read_interpreter(interpreter) : NULL;

		free(interpreter);
		interpreter = next;
	}
	return interpreter;
}

static const char *remedy_for(int error)
{
	switch (error) {
	case EACCES:
		return "check its mode, its directories, and that its mount is not noexec";
	case EISDIR:
		return "name a program";
	case ENOEXEC:
		return "check that it is a program built for this machine";
	case ETXTBSY:
		return "wait until it has been written";
	case E2BIG:
		return "shorten its arguments or its environment";
	case ENOENT:
	case ENOTDIR:
	case ELOOP:
	case ENAMETOOLONG:
		return "check its path";
	default:
		return "check that it runs without augtrace";
	}
}

int program_explain_failure(const char *path, int error)
{
	char *interpreter = find_bad_interpreter(path);

	if (!interpreter)
		fail("cannot run '%s': %s; %s", path, strerror(error), remedy_for(error));
	else if (strchr(interpreter, '\r'))
		fail("cannot run '%s': its interpreter '%s' ends in a carriage return; convert the script to Unix line endings",
		     path, interpreter);
	else if (error == ENOENT)
		fail("cannot run '%s': its interpreter '%s' is missing; install that", path,
		     interpreter);
	else
		fail("cannot run the interpreter '%s' of '%s': %s; %s", interpreter, path,
		     strerror(error), remedy_for(error));
	free(interpreter);
	return error == ENOENT ? EXIT_NOT_FOUND : EXIT_CANNOT_RUN;
}
