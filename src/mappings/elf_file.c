#include "mappings/elf_file.h"

#include <elfutils/libdwelf.h>
#include <errno.h>
#include <fcntl.h>
#include <gelf.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/shortage.h"

#define DEBUG_FOLDER "/usr/lib/debug"

static _Thread_local int proc_fd = -1;
static _Thread_local char *locks;

void file_prepare(int proc)
{
	proc_fd = proc;
	free(locks);
	locks = read_text_at(proc, "locks");
}

Elf *elf_of(int fd, Elf_Cmd how)
{
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_begin(fd, how, NULL);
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

static struct build_id build_id_of(int fd)
{
	Elf *elf = elf_of(fd, ELF_C_READ);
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

/* A line is "1: LEASE ACTIVE WRITE PID MAJOR:MINOR:INODE 0 EOF". btrfs gives another device. */
static bool has_write_lease(ino_t inode)
{
	char *text = must_strdup(locks ?: ""), *rest = text;
	char *number = must_format(":%llu ", (unsigned long long)inode);
	bool found = false;

	for (const char *line; !found && (line = strsep(&rest, "\n"));)
		found = strstr(line, " LEASE ") && strstr(line, " WRITE ") && strstr(line, number);
	free(number);
	free(text);
	return found;
}

int file_reopen(int path_fd)
{
	/* Without O_NONBLOCK, it would wait for the holder of a lease that /proc does not show. */
	const int flags = O_RDONLY | O_NONBLOCK;
	struct stat status;
	char *link;
	int fd;

	if (fstat(path_fd, &status) || !S_ISREG(status.st_mode) || has_write_lease(status.st_ino))
		return -1;
	link = must_format("self/fd/%d", path_fd);
	fd = open_at(proc_fd, link, flags | O_NOATIME);
	/* That flag is for root and the file's owner. */
	if (fd < 0 && errno == EPERM)
		fd = open_at(proc_fd, link, flags);
	free(link);
	return fd;
}

int file_if_it_has(int fd, const struct build_id *id)
{
	struct build_id found = build_id_of(fd);

	if (fd < 0 || build_id_equals(&found, id))
		return fd;
	close(fd);
	return -1;
}

/* An absolute path counts from `root`. */
static int open_and_free(int root, char *path, const struct build_id *id)
{
	int path_fd = open_at(root, path + (root == AT_FDCWD ? 0 : strspn(path, "/")), O_PATH);
	int fd = id->size ? file_if_it_has(file_reopen(path_fd), id) : -1;

	if (path_fd >= 0)
		close(path_fd);
	free(path);
	return fd;
}

static int open_by_id(int root, const struct build_id *id)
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
	int debug_fd = open_by_id(root, &id);
	Elf *elf = debug_fd < 0 ? elf_of(fd, ELF_C_READ) : NULL;
	GElf_Word checksum;
	const char *name = elf ? dwelf_elf_gnu_debuglink(elf, &checksum) : NULL;

	if (name)
		debug_fd = open_linked(root, path, name, &id);
	elf_end(elf);
	return debug_fd;
}

static const char *name_of(Elf *elf, const GElf_Shdr *section)
{
	size_t names;

	return (elf_getshdrstrndx(elf, &names) ? NULL : elf_strptr(elf, names, section->sh_name)) ?:
		       "";
}

/* dwelf_dwarf_gnu_debugaltlink() would first have to decompress all of the debug info. */
int file_open_shared_debug_of(int fd)
{
	Elf *elf = elf_of(fd, ELF_C_READ);
	int shared_fd = -1;
	GElf_Shdr header;

	for (Elf_Scn *at = NULL;
	     shared_fd < 0 && gelf_getshdr(at = elf_nextscn(elf, at), &header);) {
		Elf_Data *link = strcmp(name_of(elf, &header), ".gnu_debugaltlink") ?
					 NULL :
					 elf_getdata(at, NULL);
		const char *path = link ? link->d_buf : NULL;
		const char *end = path ? memchr(path, '\0', link->d_size) : NULL;
		struct build_id id;

		if (!end)
			continue;
		id = build_id_from(end + 1, path + link->d_size - (end + 1));
		shared_fd = open_by_id(AT_FDCWD, &id);
		if (shared_fd < 0)
			shared_fd = open_and_free(AT_FDCWD, must_strdup(path), &id);
	}
	elf_end(elf);
	return shared_fd;
}

static bool copy_range(int from, int to, off_t at, u64 size)
{
	ssize_t copied = lseek(to, at, SEEK_SET) < 0 ? -1 : 1;

	while (copied > 0 && size && (copied = sendfile(to, from, &at, AT_MOST(size, 1 << 30))) > 0)
		size -= copied;
	return copied >= 0;
}

static bool is_table(Elf *elf, const GElf_Shdr *section)
{
	if (section->sh_type == SHT_PROGBITS && section->sh_flags & SHF_ALLOC)
		return strstr(name_of(elf, section), ".eh_frame");
	return section->sh_type != SHT_NOBITS;
}

bool elf_copy_tables(int from, int to)
{
	Elf *elf = elf_of(from, ELF_C_READ);
	size_t sections = 0;
	GElf_Shdr section;
	GElf_Ehdr header;
	bool is_whole = gelf_getehdr(elf, &header) && !elf_getshdrnum(elf, &sections) &&
			!ftruncate(to, lseek(from, 0, SEEK_END));

	/* Without sections, the tables are somewhere in the segments. */
	is_whole = is_whole && copy_range(from, to, 0, sections ? sizeof(header) : UINT64_MAX) &&
		   copy_range(from, to, (off_t)header.e_phoff,
			      (u64)header.e_phnum * header.e_phentsize) &&
		   copy_range(from, to, (off_t)header.e_shoff, (u64)sections * header.e_shentsize);
	for (Elf_Scn *at = NULL; is_whole && gelf_getshdr(at = elf_nextscn(elf, at), &section);)
		is_whole = !is_table(elf, &section) ||
			   copy_range(from, to, (off_t)section.sh_offset, section.sh_size);
	elf_end(elf);
	return is_whole;
}
