/* The files of --report needs. A trace has names and real paths, but not the links between them. */
#ifndef AUGTRACE_TOTALS_NEEDED_FILES_H
#define AUGTRACE_TOTALS_NEEDED_FILES_H

#include "base/table.h"

enum file_access {
	ACCESS_READ = 1 << 0,
	ACCESS_WRITE = 1 << 1,
	ACCESS_EXECUTE = 1 << 2,
	ACCESS_CREATE = 1 << 3,
	ACCESS_REMOVE = 1 << 4,
};

/* Its key is a path. */
struct needed_file {
	/* Without any, it only has to exist. */
	unsigned int access;
	/* Of a name that was used: the real path that the kernel reported. Of a link: its target.
	 */
	char *target;
	/* The next two were looked up on this machine. */
	bool is_directory, is_checked_later;
};

struct table needed_files_new(size_t *bytes);

/*
 * Fills `files` with the links and the files behind the names that were `used`. Returns false if
 * this machine's links are not those of the trace. Each name is then one link to its real path.
 */
bool needed_files_resolve(const struct table *used, struct table *files);

#endif
