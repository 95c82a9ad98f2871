#include "mappings/locate.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/openat2.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "target/privileges.h"

/* File times lag by up to a tick. */
#define LONGEST_TICK (10 * MILLISECOND)
#define VDSO_SIZE_MAX (64 * 1024)
/* RESOLVE_CACHED, which the headers of Linux 5.10 lack. */
#define ONLY_IF_CACHED 0x20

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

static u64 time_of(struct statx_timestamp stamp)
{
	return stamp.tv_sec * SECOND + stamp.tv_nsec;
}

struct file_status file_status_of(int fd, bool may_wait)
{
	struct statx status;

	if (statx(fd, "", AT_EMPTY_PATH | (may_wait ? 0 : AT_STATX_DONT_SYNC), STATX_BASIC_STATS,
		  &status))
		return (struct file_status){ 0 };
	return (struct file_status){
		.device = makedev(status.stx_dev_major, status.stx_dev_minor),
		.inode = status.stx_ino,
		.mount = status.stx_mnt_id,
		.size = status.stx_size,
		.modified = time_of(status.stx_mtime),
		.changed = time_of(status.stx_ctime),
		.is_deleted = !status.stx_nlink,
	};
}

static pid_t process_at(const struct locator *locator, pid_t pid, enum file_place place)
{
	if (place >= ROOT_OF_PARENT)
		return locator->parents[place - ROOT_OF_PARENT];
	return place == ROOT_OF_TRACER ? getpid() : pid;
}

int locate_root(const struct locator *locator, pid_t pid, enum file_place place)
{
	if (place == ROOT_OF_TRACER)
		return open_at(AT_FDCWD, "/", O_PATH);
	if (place == ROOT_THAT_WAS_KEPT)
		return fcntl(locator->kept_root, F_DUPFD_CLOEXEC, 0);
	pid = process_at(locator, pid, place);
	if (!pid || place == LINK_OF_MAPPING)
		return -1;
	return open_in_proc(locator, must_format("%d/root", pid), O_PATH);
}

static int look_up(int root, const char *path, bool may_wait)
{
	struct open_how how = { .flags = O_PATH | O_CLOEXEC, .resolve = ONLY_IF_CACHED };
	int fd = may_wait ? -1 : (int)syscall(SYS_openat2, root, path, &how, sizeof(how));

	/* Before Linux 5.12 there is no look-up that cannot wait. */
	return may_wait || (fd < 0 && errno == EINVAL) ? open_at(root, path, O_PATH) : fd;
}

int locate_at(const struct locator *locator, const struct mapping_report *report,
	      enum file_place place, bool may_wait)
{
	int root, fd;

	if (place == LINK_OF_MAPPING)
		return open_in_proc(locator,
				    must_format("%d/map_files/%llx-%llx", report->pid,
						(unsigned long long)report->start,
						(unsigned long long)report->end),
				    O_PATH);
	root = locate_root(locator, report->pid, place);
	if (root < 0)
		return -1;
	fd = look_up(root, report->path + 1, may_wait);
	close(root);
	return fd;
}

/* A time in the future only shows that some clock was wrong. */
static bool is_since(u64 time, u64 since)
{
	return time >= since && time <= clock_ns(CLOCK_REALTIME);
}

bool locate_may_be(const struct file_status *status, const struct mapping_report *report,
		   enum file_place place)
{
	u64 mapped = report->wall_time;
	/*
	 * The inode of a file that a process still maps cannot have been reused. That matters, as
	 * overlayfs and btrfs report two devices for one file.
	 */
	bool is_in_use = place == LINK_OF_MAPPING || (place == ROOT_OF_PROCESS && !mapped);

	if (!status->inode)
		return false;
	if (!report->build_id.size &&
	    (status->inode != report->inode || (!is_in_use && status->device != report->device)))
		return false;
	if (!mapped)
		return true;
	/* Unlinking a file changes its ctime too. */
	if (is_in_use)
		return !is_since(status->changed, mapped) || !is_since(status->modified, mapped);
	/* Even a build id is not enough: GNU ld leaves the symbol table out of it. */
	return !is_since(status->changed, report->build_id.size ? mapped : mapped - LONGEST_TICK);
}

static struct file_status status_in_proc(const struct locator *locator, pid_t pid, const char *name)
{
	int fd = open_in_proc(locator, must_format("%d/%s", pid, name), O_PATH);
	struct file_status status = file_status_of(fd, false);

	if (fd >= 0)
		close(fd);
	return status;
}

/*
 * Nobody unmounts our own root, and a container's goes with its namespace. A deleted file is kept
 * wherever it is, as nothing else would lead to it once its process has ended.
 */
struct anchor locate_anchor(const struct locator *locator, pid_t pid, enum file_place at, int fd)
{
	struct file_status status = file_status_of(fd, false);
	pid_t self = getpid();
	bool is_contained;

	if (status.is_deleted || status.mount == status_in_proc(locator, self, "root").mount)
		return (struct anchor){ fd, false };
	pid = process_at(locator, pid, at);
	is_contained = status_in_proc(locator, pid, "ns/mnt").inode !=
		       status_in_proc(locator, self, "ns/mnt").inode;
	if (is_contained && status.mount == status_in_proc(locator, pid, "root").mount)
		return (struct anchor){ fd, false };
	close(fd);
	fd = is_contained ? open_in_proc(locator, must_format("%d/ns/mnt", pid), O_RDONLY) : -1;
	return (struct anchor){ fd, true };
}

int locate_root_of_namespace(int namespace)
{
	int own = open_at(AT_FDCWD, "/", O_PATH);
	int root = setns(namespace, CLONE_NEWNS) ? -1 : open_at(AT_FDCWD, "/", O_PATH);

	return fchdir(own) || chroot(".") ? -1 : root;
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
