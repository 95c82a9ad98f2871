#include "mappings/file_copy.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/errand.h"
#include "base/message.h"
#include "base/shortage.h"
#include "names.h"

#define PATIENCE_MS 2000
/* A server that has failed to answer for one file is likely to have more of them. */
#define SHORT_PATIENCE_MS 250

struct job {
	struct locator locator;
	const struct file_lead *lead;
	const int *copies;
};

static bool has_same_content(const struct file_status *a, const struct file_status *b)
{
	return a->inode && a->device == b->device && a->inode == b->inode && a->size == b->size &&
	       a->modified == b->modified;
}

/* Returns an fd to read from if it has the reported build id, or -1. */
static int open_if_mapped(const struct job *job, int path_fd)
{
	const struct build_id *id = &job->lead->report.build_id;

	return id->size ? file_if_it_has(file_reopen(path_fd), id) : file_reopen(path_fd);
}

static int open_mapped(const struct job *job, struct file_status *status)
{
	const struct file_lead *lead = job->lead;
	int fd = -1;

	*status = file_status_of(lead->anchor.fd, true);
	if (has_same_content(status, &lead->status))
		fd = open_if_mapped(job, lead->anchor.fd);
	for (enum file_place place = 0; fd < 0 && place < FILE_PLACES; place++) {
		int found = locate_at(&job->locator, &lead->report, place, true);

		*status = file_status_of(found, true);
		if ((has_same_content(status, &lead->status) &&
		     status->changed == lead->status.changed) ||
		    locate_may_be(status, &lead->report, place))
			fd = open_if_mapped(job, found);
		if (found >= 0)
			close(found);
	}
	return fd;
}

static int open_debug(const struct job *job, int fd)
{
	const struct mapping_report *report = &job->lead->report;
	int debug_fd = -1;

	for (enum file_place place = 0; debug_fd < 0 && place <= ROOT_OF_PARENT; place++) {
		int root = locate_root(&job->locator, report->pid, place);

		if (root >= 0)
			debug_fd = file_open_debug_of(root, fd, report->path);
	}
	return debug_fd;
}

static void copy_part(const struct job *job, int fd, int part)
{
	if (!elf_copy_tables(fd, job->copies[part]) && ftruncate(job->copies[part], 0))
		_exit(EXIT_FAILURE);
}

/* This runs in a process of its own, whose end closes what it leaves open. */
static int make_copies(void *context)
{
	struct job *job = context;
	struct file_status before, after;
	int fd, debug_fd, shared_fd;

	file_prepare(job->locator.proc);
	if (job->lead->anchor.is_namespace)
		job->locator.kept_root = locate_root_of_namespace(job->lead->anchor.fd);
	fd = open_mapped(job, &before);
	if (fd < 0)
		return COPY_OUT_OF_REACH;
	if (!elf_of(fd, ELF_C_READ))
		return COPY_NOT_ELF;
	if (!elf_copy_tables(fd, job->copies[PART_OBJECT]))
		return COPY_OUT_OF_REACH;
	after = file_status_of(fd, true);
	if (!has_same_content(&before, &after))
		return COPY_OUT_OF_REACH;
	close(fd);
	debug_fd = open_debug(job, job->copies[PART_OBJECT]);
	copy_part(job, debug_fd, PART_DEBUG);
	shared_fd = file_open_shared_debug_of(job->copies[PART_OBJECT]);
	if (shared_fd < 0)
		shared_fd = file_open_shared_debug_of(job->copies[PART_DEBUG]);
	copy_part(job, shared_fd, PART_SHARED_DEBUG);
	return COPY_MADE;
}

enum copy_result file_copy(const struct locator *locator, const struct file_lead *lead,
			   int copies[FILE_PARTS])
{
	static bool was_stuck;
	struct job job = { *locator, lead, copies };
	int kept[FILE_PARTS + 2] = { [FILE_PARTS] = locator->proc, lead->anchor.fd }, result;
	bool has_room = true;

	for (size_t part = 0; part < FILE_PARTS; part++) {
		kept[part] = copies[part] = memfd_create("object", MFD_CLOEXEC);
		has_room &= copies[part] >= 0;
	}
	if (!has_room) {
		shortage_note();
		return COPY_OUT_OF_REACH;
	}
	result = errand_run(make_copies, &job, kept, ARRAY_SIZE(kept), locator->proc,
			    was_stuck ? SHORT_PATIENCE_MS : PATIENCE_MS);
	was_stuck = result == ERRAND_STUCK;
	if (was_stuck)
		warn_user("a file system does not answer, so frames in '%s' have no names",
			  lead->report.path);
	return result < 0 ? COPY_OUT_OF_REACH : result;
}
