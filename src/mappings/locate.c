#include "mappings/locate.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "target/privileges.h"

/* File times lag by up to a tick. */
#define LONGEST_TICK (10 * MILLISECOND)
#define VDSO_SIZE_MAX (64 * 1024)

/* The process's own root, ours, then those of the parents. */
enum { ROOT_OF_PROCESS, ROOT_OF_TRACER, ROOT_OF_PARENT, ROOTS = ROOT_OF_PARENT + PARENTS_KEPT };

/* File capabilities serve to follow the kernel's links, but not to read what these lead to. */
static int open_in_proc(const struct locator *locator, char *path, int flags)
{
	int fd;

	privileges_raise();
	fd = open_at(locator->proc, path, flags);
	privileges_lower();
	free(path);
	return fd;
}

static int open_root(const struct locator *locator, pid_t pid, int which)
{
	if (which == ROOT_OF_TRACER)
		return open_at(AT_FDCWD, "/", O_PATH);
	if (which >= ROOT_OF_PARENT)
		pid = locator->parents[which - ROOT_OF_PARENT];
	return pid ? open_in_proc(locator, must_format("%d/root", pid), O_PATH) : -1;
}

static bool is_elf(int fd)
{
	char magic[SELFMAG];

	return pread(fd, magic, SELFMAG, 0) == SELFMAG && !memcmp(magic, ELFMAG, SELFMAG);
}

/* A time in the future only shows that some clock was wrong. */
static bool is_since(struct timespec stamp, u64 since)
{
	u64 time = stamp.tv_sec * SECOND + stamp.tv_nsec;

	return time >= since && time <= clock_ns(CLOCK_REALTIME);
}

/*
 * `is_in_use` says that the file was reached through a process that maps it, so that its inode
 * cannot have been reused. That matters, as overlayfs and btrfs report two devices for one file.
 */
static bool is_the_file(int fd, const struct mapping_report *report, bool is_in_use)
{
	u64 mapped = report->wall_time;
	struct build_id id;
	struct stat status;

	/* A compiler at run time may map its output thousands of times. */
	if (!is_elf(fd) || fstat(fd, &status))
		return false;
	if (report->build_id.size) {
		id = build_id_of(fd);
		if (!build_id_equals(&id, &report->build_id))
			return false;
	} else if (status.st_ino != report->inode ||
		   (!is_in_use && status.st_dev != report->device)) {
		return false;
	}
	if (!mapped)
		return true;
	/* Unlinking a file changes its ctime too. */
	if (is_in_use)
		return !is_since(status.st_ctim, mapped) || !is_since(status.st_mtim, mapped);
	/* Even a build id is not enough: GNU ld leaves the symbol table out of it. */
	return !is_since(status.st_ctim, report->build_id.size ? mapped : mapped - LONGEST_TICK);
}

static int checked(int fd, const struct mapping_report *report, bool is_in_use)
{
	if (fd < 0 || is_the_file(fd, report, is_in_use))
		return fd;
	close(fd);
	return -1;
}

/* All programs of one word size have the same vDSO. It is copied to a file, to be read like one. */
int locate_vdso(const struct locator *locator, const struct mapping_report *report)
{
	bool is_like_ours = report->start >> 32;
	u64 start = is_like_ours ? getauxval(AT_SYSINFO_EHDR) : report->start;
	size_t size = AT_MOST(report->end - report->start, VDSO_SIZE_MAX);
	int memory = open_in_proc(
		locator, must_format("%d/mem", is_like_ours ? getpid() : report->pid), O_RDONLY);
	int fd = memory < 0 ? -1 : memfd_create("vdso", MFD_CLOEXEC);
	char *bytes = must_calloc(1, size);

	if (fd >= 0 &&
	    (pread(memory, bytes, size, (off_t)start) != (ssize_t)size ||
	     memcmp(bytes, ELFMAG, SELFMAG) != 0 || write(fd, bytes, size) != (ssize_t)size)) {
		close(fd);
		fd = -1;
	}
	free(bytes);
	if (memory >= 0)
		close(memory);
	return fd;
}

int locate_file(const struct locator *locator, const struct mapping_report *report)
{
	char *link;
	int fd;

	link = must_format("%d/map_files/%llx-%llx", report->pid, (unsigned long long)report->start,
			   (unsigned long long)report->end);
	fd = checked(file_reopen(open_in_proc(locator, link, O_PATH)), report, true);
	for (int which = 0; fd < 0 && which < ROOTS; which++) {
		int root = open_root(locator, report->pid, which);

		if (root < 0)
			continue;
		fd = checked(file_open(root, report->path), report,
			     which == ROOT_OF_PROCESS && !report->wall_time);
		close(root);
	}
	return fd;
}

int locate_debug_file(const struct locator *locator, const struct mapping_report *report, int fd)
{
	int debug_fd = -1;

	for (int which = 0; debug_fd < 0 && which <= ROOT_OF_PARENT; which++) {
		int root = open_root(locator, report->pid, which);

		if (root < 0)
			continue;
		debug_fd = file_open_debug_of(root, fd, report->path);
		close(root);
	}
	return debug_fd;
}
