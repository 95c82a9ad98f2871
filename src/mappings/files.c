#include "mappings/files.h"

#include <errno.h>
#include <search.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "mappings/locate.h"

#define IDLE_FILES_MAX 32

/* What changes with a file's content. */
struct version {
	u64 device, inode, size, modified;
};

/* With its path, this tells one file from another. Only the last is set for a vDSO. */
struct identity {
	struct version version;
	/* The ctime, which nobody can set back, but which unlinking changes too. */
	u64 changed;
	u64 is_vdso_of_64_bits;
};

enum file_state { FILE_OPEN, FILE_READ, FILE_USELESS };

struct mapped_file {
	char *path;
	struct identity identity;
	atomic_uint holders;
	_Atomic enum file_state state;
	/* Until it is read. */
	int fd, debug_fd;
	const struct file_reader *reader;
	void *contents;
	/* The draining thread's own. */
	struct mapped_file *next;
	u64 last_found;
	bool is_indexed;
};

struct files {
	struct locator locator;
	struct mapped_file *all;
	/* A tree of those that a later mapping may share. */
	void *index;
	u64 finds;
};

struct files *files_new(int proc)
{
	struct files *files = must_calloc(1, sizeof(*files));

	files->locator.proc = proc;
	file_use_proc(proc);
	return files;
}

static int compare_files(const void *first, const void *second)
{
	const struct mapped_file *a = first, *b = second;

	return memcmp(&a->identity, &b->identity, sizeof(a->identity)) ?: strcmp(a->path, b->path);
}

static struct identity identity_of(int fd)
{
	struct stat status = { 0 };

	fstat(fd, &status);
	return (struct identity){
		.version = { status.st_dev, status.st_ino, status.st_size,
			     status.st_mtim.tv_sec * SECOND + status.st_mtim.tv_nsec },
		.changed = status.st_ctim.tv_sec * SECOND + status.st_ctim.tv_nsec,
	};
}

static void close_fds(struct mapped_file *file)
{
	if (file->fd >= 0)
		close(file->fd);
	if (file->debug_fd >= 0)
		close(file->debug_fd);
	file->fd = file->debug_fd = -1;
}

static void unindex(struct files *files, struct mapped_file *file)
{
	if (file->is_indexed)
		tdelete(file, &files->index, compare_files);
	file->is_indexed = false;
}

static void remove_file(struct files *files, struct mapped_file **link)
{
	struct mapped_file *file = *link;

	*link = file->next;
	unindex(files, file);
	close_fds(file);
	if (file->contents)
		file->reader->free(file->contents);
	free(file->path);
	free(file);
}

void files_free(struct files *files)
{
	while (files->all)
		remove_file(files, &files->all);
	free(files);
}

static struct mapped_file *find_known(struct files *files, const struct mapped_file *key)
{
	struct mapped_file **found = tfind(key, &files->index, compare_files);

	if (!found)
		return NULL;
	if ((*found)->state != FILE_USELESS)
		return *found;
	unindex(files, *found);
	return NULL;
}

static struct mapped_file *add_file(struct files *files, const struct mapping_report *report,
				    const struct identity *identity, int fd)
{
	struct mapped_file *file = must_calloc(1, sizeof(*file));

	*file = (struct mapped_file){
		.path = must_strdup(report->path),
		.identity = *identity,
		.state = fd < 0 ? FILE_USELESS : FILE_OPEN,
		.fd = fd,
		.debug_fd = fd < 0 ? -1 : locate_debug_file(&files->locator, report, fd),
		.next = files->all,
	};
	files->all = file;
	file->is_indexed = fd >= 0 && tsearch(file, &files->index, compare_files);
	return file;
}

struct mapped_file *files_find(struct files *files, const struct mapping_report *report)
{
	bool is_vdso = !strcmp(report->path, VDSO_PATH);
	struct mapped_file *file, key = { .path = (char *)report->path };
	int fd = -1;

	if (is_vdso) {
		key.identity.is_vdso_of_64_bits = report->start > UINT32_MAX;
	} else if (report->path[0] == '/' && report->path[1] != '/') {
		fd = locate_file(&files->locator, report);
		key.identity = identity_of(fd);
	} else {
		return NULL;
	}
	file = find_known(files, &key);
	if (!file)
		file = add_file(files, report, &key.identity,
				is_vdso ? locate_vdso(&files->locator, report) : fd);
	else if (fd >= 0)
		close(fd);
	file->last_found = ++files->finds;
	file_hold(file);
	return file;
}

void files_note_parent(struct files *files, pid_t pid)
{
	pid_t *parents = files->locator.parents;
	size_t newer = 0;

	while (newer < PARENTS_KEPT - 1 && parents[newer] != pid)
		newer++;
	memmove(parents + 1, parents, newer * sizeof(*parents));
	parents[0] = pid;
}

static struct mapped_file **longest_idle(struct files *files)
{
	struct mapped_file **oldest = NULL;

	for (struct mapped_file **link = &files->all; *link; link = &(*link)->next)
		if (!(*link)->holders && (!oldest || (*link)->last_found < (*oldest)->last_found))
			oldest = link;
	return oldest;
}

/* An idle file must not stay open: it would keep its mount busy, and its blocks if it is deleted.
 */
void files_sweep(struct files *files)
{
	size_t idle = 0;

	for (struct mapped_file **link = &files->all; *link;) {
		bool is_idle = !(*link)->holders;

		if (is_idle && (*link)->state != FILE_READ) {
			remove_file(files, link);
			continue;
		}
		idle += is_idle;
		link = &(*link)->next;
	}
	for (; idle > IDLE_FILES_MAX; idle--)
		remove_file(files, longest_idle(files));
}

void file_hold(struct mapped_file *file)
{
	if (file)
		file->holders++;
}

void file_release(struct mapped_file *file)
{
	if (file)
		file->holders--;
}

const char *file_path(const struct mapped_file *file)
{
	return file->path;
}

/* It may have been written to since it was opened. */
static bool is_unchanged(const struct mapped_file *file)
{
	struct version now = identity_of(file->fd).version;

	return !strcmp(file->path, VDSO_PATH) ||
	       !memcmp(&now, &file->identity.version, sizeof(now));
}

void *file_contents(struct mapped_file *file, const struct file_reader *reader)
{
	if (file->state != FILE_OPEN)
		return file->contents;
	/* libelf and libdw pass over a section that they have no memory for. */
	errno = 0;
	file->reader = reader;
	file->contents = reader->read(file->fd, file->debug_fd);
	shortage_note();
	if (file->contents && !is_unchanged(file)) {
		reader->free(file->contents);
		file->contents = NULL;
	}
	close_fds(file);
	file->state = file->contents ? FILE_READ : FILE_USELESS;
	return file->contents;
}
