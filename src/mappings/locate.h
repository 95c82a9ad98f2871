/* Finds the very file that a process mapped, whatever has become of the process and the path. */
#ifndef AUGTRACE_MAPPINGS_LOCATE_H
#define AUGTRACE_MAPPINGS_LOCATE_H

#include "mappings/files.h"

#define PARENTS_KEPT 8

struct locator {
	int proc;
	/* Of a mount namespace that was kept, or -1. */
	int kept_root;
	/* Processes that have forked lately, the latest first; 0 where there is none. */
	pid_t parents[PARENTS_KEPT];
};

/* Where a file is sought, in this order. All but the kernel's link are roots for its path. */
enum file_place {
	ROOT_OF_PROCESS,
	LINK_OF_MAPPING,
	ROOT_THAT_WAS_KEPT,
	ROOT_OF_TRACER,
	ROOT_OF_PARENT,
	FILE_PLACES = ROOT_OF_PARENT + PARENTS_KEPT,
};

/* All zeroes if it is not known. */
struct file_status {
	u64 device, inode, mount;
	u64 size, modified;
	/* The ctime, which nobody can set back, but which unlinking changes too. */
	u64 changed;
	bool is_deleted;
};

/* Unless it `may_wait`, each of these goes by the kernel's caches, and asks no file system. */
struct file_status file_status_of(int fd, bool may_wait);
/* Each returns an O_PATH fd, or -1. */
int locate_root(const struct locator *locator, pid_t pid, enum file_place place);
int locate_at(const struct locator *locator, const struct mapping_report *report,
	      enum file_place place, bool may_wait);

/* Whether its inode and times allow it to be the file. The build id is left to the caller. */
bool locate_may_be(const struct file_status *status, const struct mapping_report *report,
		   enum file_place place);

/* Keeps a file within reach, and makes no unmount fail. */
struct anchor {
	/* For the file, or else for its mount namespace; or -1. */
	int fd;
	bool is_namespace;
};

/* Takes over the fd that was found `at` that place. */
struct anchor locate_anchor(const struct locator *locator, pid_t pid, enum file_place at, int fd);
/* For a process with one thread, which it leaves in that namespace. Returns an fd, or -1. */
int locate_root_of_namespace(int namespace);

/* Returns an fd for a copy of it, or -1. */
int locate_vdso(const struct locator *locator, const struct mapping_report *report);

#endif
