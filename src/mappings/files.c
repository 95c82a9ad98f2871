#include "mappings/files.h"

#include <errno.h>
#include <search.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "base/table.h"
#include "mappings/file_copy.h"

#define IDLE_FILES_MAX 32
/* A compiler at run time may map a new file for each function. */
#define ANCHORS_MAX 4096

enum file_state { FILE_UNREAD, FILE_READ, FILE_NOT_ELF, FILE_OUT_OF_REACH };

struct mapped_file {
	struct mapped_files *files;
	/* Its path is the file's own copy, and its anchor lasts until the file is read. */
	struct file_lead lead;
	atomic_uint holders;
	_Atomic enum file_state state;
	const struct file_reader *reader;
	void *contents;
	/* The draining thread's own. */
	struct mapped_file *next;
	u64 last_found;
	bool is_indexed;
};

struct mapped_files {
	struct locator locator;
	struct mapped_file *all;
	/* A tree of those that a later mapping may share. */
	void *index;
	u64 finds;
	atomic_uint anchors;
};

struct mapped_files *files_new(int proc)
{
	struct mapped_files *files = must_calloc(1, sizeof(*files));

	files->locator = (struct locator){ .proc = proc, .kept_root = -1 };
	return files;
}

static int compare_files(const void *first, const void *second)
{
	const struct file_lead *a = &((const struct mapped_file *)first)->lead;
	const struct file_lead *b = &((const struct mapped_file *)second)->lead;
	bool is_vdso = !strcmp(a->report.path, VDSO_PATH);
	int order = strcmp(a->report.path, b->report.path);

	if (order || is_vdso)
		return order ?: COMPARE(a->report.start > UINT32_MAX, b->report.start > UINT32_MAX);
	order = COMPARE(a->status.inode, b->status.inode);
	return order ?: COMPARE(a->status.device, b->status.device);
}

static void let_go(struct mapped_file *file)
{
	if (file->lead.anchor.fd < 0)
		return;
	close(file->lead.anchor.fd);
	file->lead.anchor.fd = -1;
	file->files->anchors--;
}

static void unindex(struct mapped_file *file)
{
	if (file->is_indexed)
		tdelete(file, &file->files->index, compare_files);
	file->is_indexed = false;
}

static void remove_file(struct mapped_file **link)
{
	struct mapped_file *file = *link;

	*link = file->next;
	unindex(file);
	let_go(file);
	if (file->contents)
		file->reader->free(file->contents);
	free((char *)file->lead.report.path);
	free(file);
}

void files_free(struct mapped_files *files)
{
	while (files->all)
		remove_file(&files->all);
	free(files);
}

/* Code that is made at run time changes its file all the time, and is not worth another look. */
static bool still_serves(const struct mapped_file *file, const struct file_lead *new)
{
	const struct file_lead *old = &file->lead;
	const struct build_id *id = &new->report.build_id;

	if (file->state == FILE_OUT_OF_REACH)
		return false;
	if (!strcmp(new->report.path, VDSO_PATH) || (file->state == FILE_NOT_ELF && !id->size))
		return true;
	/* /proc gives no build id. A status alone may be that of a namesake in another root. */
	if (id->size && old->report.build_id.size && !build_id_equals(id, &old->report.build_id))
		return false;
	return old->status.size == new->status.size &&
	       old->status.modified == new->status.modified &&
	       old->status.changed == new->status.changed;
}

static struct mapped_file *find_known(struct mapped_files *files, const struct mapped_file *key)
{
	struct mapped_file **found = tfind(key, &files->index, compare_files);

	if (!found)
		return NULL;
	if (still_serves(*found, &key->lead))
		return *found;
	unindex(*found);
	return NULL;
}

/*
 * Nothing here opens the file or waits for its file system. Returns an O_PATH fd, and sets the
 * status and the place; or -1.
 */
static int find_lead(const struct locator *locator, struct file_lead *lead, enum file_place *place)
{
	for (*place = 0; *place < FILE_PLACES; ++*place) {
		int fd = locate_at(locator, &lead->report, *place, false);
		struct file_status status;

		if (fd < 0)
			continue;
		status = file_status_of(fd, false);
		if (locate_may_be(&status, &lead->report, *place)) {
			lead->status = status;
			return fd;
		}
		close(fd);
	}
	return -1;
}

static struct mapped_file *add_file(struct mapped_files *files, const struct file_lead *lead)
{
	struct mapped_file *file = must_calloc(1, sizeof(*file));
	struct mapping_report *report = &file->lead.report;

	*file = (struct mapped_file){ .files = files, .lead = *lead, .next = files->all };
	report->path = must_strdup(report->path);
	report->wall_time = report->wall_time ?: clock_ns(CLOCK_REALTIME);
	files->all = file;
	file->is_indexed = lead->status.inode && tsearch(file, &files->index, compare_files);
	if (lead->anchor.fd >= 0 && files->anchors++ >= ANCHORS_MAX)
		let_go(file);
	return file;
}

struct mapped_file *files_find(struct mapped_files *files, const struct mapping_report *report)
{
	bool is_vdso = !strcmp(report->path, VDSO_PATH);
	struct mapped_file *file, key = { .lead = { .report = *report, .anchor.fd = -1 } };
	struct file_lead *lead = &key.lead;
	enum file_place place = 0;
	int fd;

	if (!is_vdso && (report->path[0] != '/' || report->path[1] == '/'))
		return NULL;
	fd = is_vdso ? -1 : find_lead(&files->locator, lead, &place);
	file = find_known(files, &key);
	if (!file && is_vdso) {
		lead->anchor.fd = locate_vdso(&files->locator, report);
		lead->status = file_status_of(lead->anchor.fd, false);
	} else if (!file && fd >= 0) {
		lead->anchor = locate_anchor(&files->locator, report->pid, place, fd);
	} else if (fd >= 0) {
		close(fd);
	}
	file = file ?: add_file(files, lead);
	file->last_found = ++files->finds;
	file_hold(file);
	return file;
}

void files_note_parent(struct mapped_files *files, pid_t pid)
{
	pid_t *parents = files->locator.parents;
	size_t newer = 0;

	while (newer < PARENTS_KEPT - 1 && parents[newer] != pid)
		newer++;
	memmove(parents + 1, parents, newer * sizeof(*parents));
	parents[0] = pid;
}

static struct mapped_file **longest_idle(struct mapped_files *files)
{
	struct mapped_file **oldest = NULL;

	for (struct mapped_file **link = &files->all; *link; link = &(*link)->next)
		if (!(*link)->holders && (!oldest || (*link)->last_found < (*oldest)->last_found))
			oldest = link;
	return oldest;
}

/* An idle file must not keep its anchor, which would keep its blocks if it is deleted. */
void files_sweep(struct mapped_files *files)
{
	size_t idle = 0;

	for (struct mapped_file **link = &files->all; *link;) {
		bool is_idle = !(*link)->holders;

		if (is_idle && (*link)->state != FILE_READ) {
			remove_file(link);
			continue;
		}
		idle += is_idle;
		link = &(*link)->next;
	}
	for (; idle > IDLE_FILES_MAX; idle--)
		remove_file(longest_idle(files));
}

void file_hold(struct mapped_file *file)
{
	if (file)
		file->holders++;
}

void file_release(struct mapped_file *file)
{
	if (file)
		file->holders--;
}

const char *file_path(const struct mapped_file *file)
{
	return file->lead.report.path;
}

void *file_contents(const struct mapping *mapping, pid_t pid, const struct file_reader *reader)
{
	struct mapped_file *file = mapping->file;
	enum copy_result result;
	int copies[FILE_PARTS];
	struct file_lead lead;

	if (file->state != FILE_UNREAD)
		return file->contents;
	/* The process that mapped it first may be gone. */
	lead = file->lead;
	lead.report.pid = pid;
	lead.report.start = mapping->start;
	lead.report.end = mapping->end;
	result = file_copy(&file->files->locator, &lead, copies);
	if (result == COPY_MADE) {
		/* libelf and libdw pass over a section that they have no memory for. */
		errno = 0;
		file->reader = reader;
		file->contents = reader->read(copies);
		shortage_note();
	}
	for (size_t part = 0; part < FILE_PARTS; part++)
		if (copies[part] >= 0)
			close(copies[part]);
	let_go(file);
	if (file->contents)
		file->state = FILE_READ;
	else
		file->state = result == COPY_NOT_ELF ? FILE_NOT_ELF : FILE_OUT_OF_REACH;
	return file->contents;
}
