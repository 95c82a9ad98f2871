/*
 * The files that the traced processes have mapped. The draining thread finds each as soon as it is
 * mapped, while it can still be reached; the printing thread reads it if a frame falls in it.
 */
#ifndef AUGTRACE_MAPPINGS_FILES_H
#define AUGTRACE_MAPPINGS_FILES_H

#include <sys/types.h>

#include "mappings/elf_file.h"

#define VDSO_PATH "[vdso]"

/* What the kernel says of an executable mapping. */
struct mapping_report {
	pid_t pid;
	u64 start, end, offset;
	const char *path;
	/* Either this, or the device and inode. */
	struct build_id build_id;
	dev_t device;
	u64 inode;
	/* When it was made, on CLOCK_REALTIME; 0 if it was just read from /proc. */
	u64 wall_time;
};

struct mapped_files;
struct mapped_file;

struct mapping {
	u64 start, end, offset;
	/* Held; NULL for anonymous memory. */
	struct mapped_file *file;
};

/* For the draining thread. `proc` is an fd for /proc. */
struct mapped_files *files_new(int proc);
void files_free(struct mapped_files *files);
/* Returns the file, held for the caller; or NULL for anonymous memory. */
struct mapped_file *files_find(struct mapped_files *files, const struct mapping_report *report);
/* The files of a child that has already ended may be within reach of its parent. */
void files_note_parent(struct mapped_files *files, pid_t pid);
/* Frees those that nothing holds, but for a few that were read and may be mapped again. */
void files_sweep(struct mapped_files *files);

/* For whoever holds a file. The first two take NULL too. */
void file_hold(struct mapped_file *file);
void file_release(struct mapped_file *file);
const char *file_path(const struct mapped_file *file);

/* An object, its separate debug info, and what dwz has moved to a file that several share. */
enum { PART_OBJECT, PART_DEBUG, PART_SHARED_DEBUG, FILE_PARTS };

/* Makes something of a file, which is then kept with it. A part that is missing is empty. */
struct file_reader {
	void *(*read)(const int parts[FILE_PARTS]);
	void (*free)(void *contents);
};

/*
 * For one thread only. Takes a process's mapping of a file. NULL unless what was read is certain to
 * be what was mapped.
 */
void *file_contents(const struct mapping *mapping, pid_t pid, const struct file_reader *reader);

#endif
