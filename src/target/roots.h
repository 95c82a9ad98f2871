/* The files as a process sees them, from its own root. Nothing here waits for a file server. */
#ifndef AUGTRACE_TARGET_ROOTS_H
#define AUGTRACE_TARGET_ROOTS_H

#include <sys/stat.h>
#include <sys/types.h>

#include "base/table.h"
#include "cause_chunks.h"

struct mount_entry {
	/* NULL if there is no such mount. */
	const char *point, *type;
	bool is_local, is_read_only, is_noexec, is_nodev;
};

struct node {
	/* 0, ENOENT, or else why it could not be looked at. */
	int error;
	u32 mode, uid, gid;
	u64 inode, attributes;
	dev_t device;
	/* On the wall clock. The first is 0 if it is not known. */
	u64 born, changed;
	/* What O_DIRECT takes of memory and of offsets, or 0 if the kernel does not say. */
	u32 memory_alignment, offset_alignment;
	const struct mount_entry *mount;
	/* Of a symbolic link. */
	char *target;
};

struct file_root {
	/* -1 if no process with that root could be found. */
	int fd;
	bool is_ours;
	char *mountinfo;
	/* By their ids; the points of those that are not local; and by their paths. */
	struct table mounts, remote_points, nodes;
};

struct table roots_new(void);

/* NULL if the caller and its witnesses are gone, or have another root by now. */
struct file_root *root_of(struct table *roots, int proc, const struct caller *caller, pid_t tid);

/* The root that a process has now, or ours for 0. Returns false if it is gone. Close it either way.
 */
bool root_open_of_process(struct file_root *root, int proc, pid_t pid);
void root_close(void *value);

/* `path` is absolute, and has no link but perhaps its last name. */
const struct node *root_look(struct file_root *root, const char *path);

/* Returns an O_PATH fd for such a path, or -1. */
int root_open(const struct file_root *root, const char *path);

#endif
