/* A folder for a test's files. Include said.h first. */
#ifndef AUGTRACE_TESTS_SCRATCH_H
#define AUGTRACE_TESTS_SCRATCH_H

#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdlib.h>
#include <sys/stat.h>

#include "integers.h"

#define SCRATCH_TEMPLATE "/tmp/augtrace-test-XXXXXX"

static char scratch[sizeof(SCRATCH_TEMPLATE)];

/* Makes the folders on the way. */
static inline void write_bytes(const char *path, const void *bytes, size_t size, mode_t mode)
{
	int fd;

	for (const char *slash = path; (slash = strchr(slash + 1, '/'));) {
		char folder[PATH_MAX];

		snprintf(folder, sizeof(folder), "%.*s", (int)(slash - path), path);
		mkdir(folder, 0700);
	}
	fd = open(path, O_WRONLY | O_CREAT | O_TRUNC, mode);
	assert_int_equal(write(fd, bytes, size), size);
	close(fd);
}

static inline void write_text(const char *path, const char *text, mode_t mode)
{
	write_bytes(path, text, strlen(text), mode);
}

static inline int remove_entry(const char *path, UNUSED const struct stat *status, UNUSED int type,
			       UNUSED struct FTW *walk)
{
	return remove(path);
}

static inline void remove_tree(const char *path)
{
	assert_int_equal(nftw(path, remove_entry, 8, FTW_DEPTH | FTW_PHYS), 0);
}

static inline int enter_scratch(UNUSED void **state)
{
	memcpy(scratch, SCRATCH_TEMPLATE, sizeof(scratch));
	return !mkdtemp(scratch) || chdir(scratch);
}

static inline int leave_scratch(UNUSED void **state)
{
	remove_tree(scratch);
	return 0;
}

#endif
