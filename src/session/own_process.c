#include "session/own_process.h"

#include <dirent.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/memory.h"

#define HEAP_KEPT (16 * 1024 * 1024)

/* A file of ours must not take the place of a closed standard fd, and get messages. */
static void fill_standard_fds(void)
{
	int fd;

	while ((fd = open("/dev/null", O_RDONLY | O_CLOEXEC)) >= 0 && fd <= STDERR_FILENO)
		continue;
	if (fd >= 0)
		close(fd);
}

/* An inherited fd cannot have FD_CLOEXEC, and the few that are ours by now all have. */
static void find_inherited(struct inherited_fds *inherited)
{
	DIR *fds = opendir("/proc/self/fd");

	for (const struct dirent *entry; fds && (entry = readdir(fds));) {
		int fd = (int)strtol(entry->d_name, NULL, 10);

		if (entry->d_name[0] == '.' || fd == STDERR_FILENO || fcntl(fd, F_GETFD))
			continue;
		inherited->fds =
			must_reallocarray(inherited->fds, inherited->count + 1, sizeof(fd));
		inherited->fds[inherited->count++] = fd;
	}
	if (fds)
		closedir(fds);
}

void own_process_prepare(struct inherited_fds *inherited)
{
	struct rlimit files;

	fill_standard_fds();
	find_inherited(inherited);
	if (!getrlimit(RLIMIT_NOFILE, &files)) {
		files.rlim_cur = files.rlim_max;
		setrlimit(RLIMIT_NOFILE, &files);
	}
	/* The queue grows and shrinks many times a second, and each new page would cost a fault. */
	mallopt(M_TRIM_THRESHOLD, HEAP_KEPT);
}

void own_process_release(struct inherited_fds *inherited)
{
	for (size_t i = 0; i < inherited->count; i++)
		close(inherited->fds[i]);
	free(inherited->fds);
	*inherited = (struct inherited_fds){ 0 };
	fill_standard_fds();
}
