#include "mappings/elf_file.h"

#include <elfutils/libdwelf.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"
#include "base/shortage.h"

#define DEBUG_FOLDER "/usr/lib/debug"

static int proc_fd = -1;

void file_use_proc(int proc)
{
	proc_fd = proc;
}

Elf *elf_of(int fd)
{
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_begin(fd, ELF_C_READ, NULL);
	if (elf_kind(elf) == ELF_K_ELF)
		return elf;
	elf_end(elf);
	return NULL;
}

struct build_id build_id_from(const void *bytes, ssize_t size)
{
	struct build_id id = { 0 };

	if (size > 0) {
		id.size = AT_MOST(size, BUILD_ID_MAX);
		memcpy(id.bytes, bytes, id.size);
	}
	return id;
}

struct build_id build_id_of(int fd)
{
	Elf *elf = elf_of(fd);
	const void *bytes = NULL;
	ssize_t size = elf ? dwelf_elf_gnu_build_id(elf, &bytes) : 0;
	struct build_id id = build_id_from(bytes, size);

	elf_end(elf);
	return id;
}

bool build_id_equals(const struct build_id *a, const struct build_id *b)
{
	return !memcmp(a, b, sizeof(*a));
}

int file_reopen(int path_fd)
{
	struct stat status;
	int fd = -1;

	if (path_fd < 0)
		return -1;
	if (!fstat(path_fd, &status) && S_ISREG(status.st_mode)) {
		char *link = must_format("self/fd/%d", path_fd);

		/* Without O_NONBLOCK, it would wait for the holder of a lease. */
		fd = open_at(proc_fd, link, O_RDONLY | O_NONBLOCK);
		free(link);
	}
	close(path_fd);
	return fd;
}

int file_open(int root, const char *path)
{
	if (root != AT_FDCWD)
		path += strspn(path, "/");
	return file_reopen(open_at(root, path, O_PATH));
}

int file_open_with_id(int root, const char *path, const struct build_id *id)
{
	int fd = id->size ? file_open(root, path) : -1;
	struct build_id found = build_id_of(fd);

	if (fd < 0 || build_id_equals(&found, id))
		return fd;
	close(fd);
	return -1;
}

static int open_and_free(int root, char *path, const struct build_id *id)
{
	int fd = file_open_with_id(root, path, id);

	free(path);
	return fd;
}

int file_open_debug(int root, const struct build_id *id)
{
	char digits[2 * BUILD_ID_MAX + 1] = "";

	for (size_t i = 0; i < id->size; i++)
		snprintf(digits + 2 * i, 3, "%02x", id->bytes[i]);
	return open_and_free(
		root, must_format(DEBUG_FOLDER "/.build-id/%.2s/%s.debug", digits, digits + 2), id);
}

static int open_linked(int root, const char *path, const char *name, const struct build_id *id)
{
	static const char *const places[][2] = { { "", "" },
						 { "", "/.debug" },
						 { DEBUG_FOLDER, "" } };
	const char *slash = strrchr(path, '/');
	int fd = -1;

	for (size_t i = 0; slash && fd < 0 && i < sizeof(places) / sizeof(*places); i++)
		fd = open_and_free(root,
				   must_format("%s%.*s%s/%s", places[i][0], (int)(slash - path),
					       path, places[i][1], name),
				   id);
	return fd;
}

int file_open_debug_of(int root, int fd, const char *path)
{
	struct build_id id = build_id_of(fd);
	int debug_fd = file_open_debug(root, &id);
	Elf *elf = debug_fd < 0 ? elf_of(fd) : NULL;
	GElf_Word checksum;
	const char *name = elf ? dwelf_elf_gnu_debuglink(elf, &checksum) : NULL;

	if (name)
		debug_fd = open_linked(root, path, name, &id);
	elf_end(elf);
	return debug_fd;
}
