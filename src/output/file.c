/*
 * The path is walked one name at a time, and each check is made on an open fd, so that nobody can
 * swap a name between its check and its use.
 */
#include "output/file.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/message.h"

/* The kernel's own limit. */
#define LINKS_MAX 40
#define WRITING (O_WRONLY | O_CLOEXEC | O_NOCTTY)
#define LOOKING (O_PATH | O_CLOEXEC)

struct resolution {
	/* As it was typed; and with the links so far resolved, of which `name` is the next part. */
	const char *path;
	char *resolved, *name;
	int directory, links;
	enum file_use use;
};

static int cannot_open(const struct resolution *walk)
{
	return fail("cannot write the trace to %s: %m; name another file with -o", walk->path);
}

/* In a user namespace, root's files have the owner that the root directory has. */
static bool is_trusted(uid_t owner)
{
	const char *invoker = geteuid() ? NULL : getenv("SUDO_UID");
	struct stat root;

	return owner == geteuid() || !owner || (invoker && owner == strtoul(invoker, NULL, 10)) ||
	       (!stat("/", &root) && owner == root.st_uid);
}

static int check_owner(const struct resolution *walk, const struct stat *status)
{
	if (is_trusted(status->st_uid) || S_ISCHR(status->st_mode) || S_ISDIR(status->st_mode))
		return 0;
	if (S_ISLNK(status->st_mode))
		return fail(
			"%s leads through the symbolic link %s, which user %u could point anywhere; give -o a path without it",
			walk->path, walk->name, status->st_uid);
	return fail(
		"%s belongs to user %u, who could read the trace; remove it, or name another file with -o",
		walk->path, status->st_uid);
}

/* Some filesystems take the mode from their mount options, whatever is asked. */
static int make_private(const struct resolution *walk, int fd)
{
	struct stat status;

	if ((!fchmod(fd, 0600) || errno == EPERM) && !fstat(fd, &status) &&
	    !(status.st_mode & 0077))
		return 0;
	return fail(
		"cannot keep other users from reading %s; name another file, or redirect -o - to this one",
		walk->path);
}

static int close_if(int err, int fd)
{
	if (!err)
		return fd;
	close(fd);
	return -1;
}

static int create(const struct resolution *walk)
{
	bool is_private = walk->use == FILE_PRIVATE;
	int fd = openat(walk->directory, walk->name,
			WRITING | O_CREAT | O_EXCL | (walk->use == FILE_APPENDED ? O_APPEND : 0),
			is_private ? 0600 : 0666);

	if (fd < 0)
		return cannot_open(walk);
	return close_if(is_private && make_private(walk, fd), fd);
}

static bool others_can_add_names(int directory)
{
	struct stat status;

	return fstat(directory, &status) || !is_trusted(status.st_uid) || status.st_mode & 0022;
}

/* The kernel grants a write lease only on a file that has no other fd. */
static bool is_open_elsewhere(int fd)
{
	if (fcntl(fd, F_SETLEASE, F_WRLCK))
		return errno == EAGAIN;
	fcntl(fd, F_SETLEASE, F_UNLCK);
	return false;
}

static int empty(const struct resolution *walk, int fd)
{
	return walk->use != FILE_APPENDED && ftruncate(fd, 0) ? cannot_open(walk) : 0;
}

static int reuse(const struct resolution *walk, int fd, const struct stat *status)
{
	if (status->st_nlink > 1 && others_can_add_names(walk->directory))
		return fail(
			"%s is a hard link that another user may have made; remove it, or name another file with -o",
			walk->path);
	if (walk->use != FILE_PRIVATE)
		return empty(walk, fd);
	if (make_private(walk, fd))
		return -1;
	if (status->st_mode & 0077 && is_open_elsewhere(fd)) {
		fchmod(fd, status->st_mode);
		return fail(
			"%s is open in a process that could read the recording, and cannot be replaced; name another file with -o",
			walk->path);
	}
	return empty(walk, fd);
}

/* Whoever has the old file open, or has another name for it, sees nothing of the new one. */
static int create_for(const struct resolution *walk, uid_t owner)
{
	int fd = create(walk);

	if (fd < 0 || geteuid() || !owner)
		return fd;
	return close_if(fchown(fd, owner, -1) && cannot_open(walk), fd);
}

static int open_to_write(const struct resolution *walk, int flags, struct stat *status)
{
	int fd = openat(walk->directory, walk->name,
			WRITING | flags | (walk->use == FILE_APPENDED ? O_APPEND : 0));

	return fd < 0 ? cannot_open(walk) : close_if(fstat(fd, status) && cannot_open(walk), fd);
}

static int open_existing(const struct resolution *walk, bool is_fifo)
{
	struct stat status = { 0 };
	int fd = open_to_write(walk, O_NOFOLLOW | (is_fifo ? 0 : O_NONBLOCK), &status);

	if (fd < 0 || close_if(check_owner(walk, &status), fd) < 0)
		return -1;
	if (!S_ISREG(status.st_mode))
		return fd;
	if (walk->use != FILE_PRIVATE || unlinkat(walk->directory, walk->name, 0))
		return close_if(reuse(walk, fd, &status), fd);
	close(fd);
	return create_for(walk, status.st_uid);
}

/* Such as /dev/stdout: whoever opened that fd has chosen the file, and goes on using it. */
static int open_through_proc(const struct resolution *walk)
{
	struct stat status = { 0 };
	int fd = open_to_write(walk, 0, &status);

	if (fd < 0 || !S_ISREG(status.st_mode))
		return fd;
	return close_if((walk->use == FILE_PRIVATE && make_private(walk, fd)) || empty(walk, fd),
			fd);
}

static bool is_in_proc(int fd)
{
	struct statfs filesystem;

	return !fstatfs(fd, &filesystem) && filesystem.f_type == PROC_SUPER_MAGIC;
}

static int enter(struct resolution *walk, const char *name, int flags, char *rest)
{
	int fd = openat(walk->directory, name, LOOKING | O_DIRECTORY | flags);

	if (fd < 0)
		return cannot_open(walk);
	if (walk->directory >= 0)
		close(walk->directory);
	walk->directory = fd;
	walk->name = rest + strspn(rest, "/");
	return 0;
}

/* `rest` is NULL if the link ends the path. */
static int follow(struct resolution *walk, int link, const char *rest)
{
	char target[PATH_MAX] = "", *resolved;

	errno = ELOOP;
	if (++walk->links > LINKS_MAX || readlinkat(link, "", target, sizeof(target) - 1) < 0)
		return cannot_open(walk);
	resolved = must_format("%s%s%s", target, rest ? "/" : "", rest ?: "");
	free(walk->resolved);
	walk->name = walk->resolved = resolved;
	return *resolved == '/' ? enter(walk, "/", 0, resolved) : 0;
}

#define WALK_ON (-2)

/* Returns the file's fd, -1 or WALK_ON. `entry` is the next name, opened without following it. */
static int pass(struct resolution *walk, int entry, char *rest)
{
	struct stat status;
	bool is_link;

	if (fstat(entry, &status))
		return cannot_open(walk);
	is_link = S_ISLNK(status.st_mode);
	if ((is_link || !rest) && check_owner(walk, &status))
		return -1;
	/* Only the kernel can follow the links of /proc. */
	if (is_link && !is_in_proc(entry))
		return follow(walk, entry, rest) ?: WALK_ON;
	if (rest)
		return enter(walk, walk->name, is_link ? 0 : O_NOFOLLOW, rest) ?: WALK_ON;
	return is_link ? open_through_proc(walk) : open_existing(walk, S_ISFIFO(status.st_mode));
}

static int step(struct resolution *walk)
{
	char *rest = strchr(walk->name, '/');
	int entry, result;

	if (rest)
		*rest++ = '\0';
	if (!*walk->name) {
		errno = *walk->path ? EISDIR : ENOENT;
		return cannot_open(walk);
	}
	entry = openat(walk->directory, walk->name, LOOKING | O_NOFOLLOW);
	if (entry < 0)
		return errno == ENOENT && !rest ? create(walk) : cannot_open(walk);
	result = pass(walk, entry, rest);
	close(entry);
	return result;
}

int output_file_open(const char *path, enum file_use use)
{
	char *copy = must_format("%s", path);
	struct resolution walk = { path, copy, copy, AT_FDCWD, .use = use };
	int fd = enter(&walk, *path == '/' ? "/" : ".", 0, copy) ?: WALK_ON;

	while (fd == WALK_ON)
		fd = step(&walk);
	if (walk.directory >= 0)
		close(walk.directory);
	free(walk.resolved);
	return fd;
}
