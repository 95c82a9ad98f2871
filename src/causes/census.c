#include "causes/census.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/shortage.h"
#include "causes/socket_list.h"
#include "target/proc.h"

#define DELETED " (deleted)"

static void release_holders(void *value)
{
	for (struct held_file *held = *(struct held_file **)value, *next; held; held = next) {
		next = held->next;
		free(held);
	}
}

void census_open(struct census *census, int proc)
{
	*census = (struct census){
		.proc = proc,
		.processes = { .value_size = sizeof(struct counted_process) },
		.files = { sizeof(struct held_file *), .release = release_holders },
		.sockets = socket_lists_new(),
	};
}

void census_forget(struct census *census)
{
	table_clear(&census->processes);
	table_clear(&census->files);
	table_clear(&census->sockets);
	census->has_processes = census->has_files = census->has_gaps = false;
}

bool census_read_task(const struct census *census, pid_t tid, struct counted_process *process)
{
	int directory = proc_open_task(census->proc, tid);
	char *status = directory < 0 ? NULL : read_text_at(directory, "status");

	if (status) {
		*process = (struct counted_process){
			.task = { .pid = proc_status_number(status, "Tgid"), .tid = tid },
			.parent = (pid_t)proc_status_number(status, "PPid"),
			.id = proc_innermost_id(status, "NSpid"),
			.group = proc_innermost_id(status, "NSpgid"),
		};
		proc_read_comm(directory, process->task.comm);
	}
	if (directory >= 0)
		close(directory);
	free(status);
	return status;
}

struct counting {
	struct census *census;
	void (*count)(struct census *census, int directory, pid_t pid);
	u64 since;
};

static void count_if_allowed(void *context, int directory, pid_t pid, UNUSED pid_t tid)
{
	struct counting *counting = context;

	if (!allowance_spend(&counting->census->allowance, &counting->since))
		counting->census->has_gaps = true;
	else if (pid != getpid())
		counting->count(counting->census, directory, pid);
}

static void count_each(struct census *census, bool *is_done,
		       void (*count)(struct census *census, int directory, pid_t pid))
{
	struct counting counting = { census, count, 0 };

	if (*is_done)
		return;
	*is_done = true;
	if (allowance_spend(&census->allowance, &counting.since))
		proc_visit_processes(census->proc, count_if_allowed, &counting);
	else
		census->has_gaps = true;
}

const struct counted_process *census_process(struct census *census, pid_t pid)
{
	struct counted_process *known = table_find(&census->processes, NUMBER_KEY(pid)), process;

	if (known || !census_read_task(census, pid, &process))
		return known;
	return memcpy(table_get(&census->processes, NUMBER_KEY(pid)), &process, sizeof(process));
}

static void count_process(struct census *census, UNUSED int directory, pid_t pid)
{
	census_process(census, pid);
}

const struct counted_process **census_processes(struct census *census)
{
	count_each(census, &census->has_processes, count_process);
	return (const struct counted_process **)table_sorted(&census->processes, NULL);
}

/* The rest of a path differs between mount namespaces. */
static struct view last_part(struct view name)
{
	const u8 *slash = memrchr(name.data, '/', name.size);

	return view_slice(name, slash ? slash - name.data : 0, SIZE_MAX);
}

/* Neither of these calls reaches the file itself. The link's own mode says how it was opened. */
static void count_link(struct census *census, int directory, const char *link,
		       struct held_file held)
{
	char name[PATH_MAX];
	ssize_t size = readlinkat(directory, link, name, sizeof(name));
	const size_t mark = strlen(DELETED);
	struct held_file **first;
	struct stat status;

	if (size <= 0 || fstatat(directory, link, &status, AT_SYMLINK_NOFOLLOW))
		return;
	if ((size_t)size > mark && !memcmp(name + size - mark, DELETED, mark))
		size -= (ssize_t)mark;
	first = table_get(&census->files, last_part((struct view){ (const u8 *)name, size }));
	held.access = held.fd == HELD_AS_PROGRAM ? 0 : status.st_mode >> 6 & (R_OK | W_OK);
	held.next = *first;
	*first = memcpy(must_calloc(1, sizeof(held)), &held, sizeof(held));
}

static void count_files(struct census *census, int directory, pid_t pid)
{
	int fd = open_at(directory, "fd", O_RDONLY | O_DIRECTORY);
	DIR *entries = fd < 0 ? NULL : must_exist(fdopendir(fd));

	if (!entries) {
		census->has_gaps |= errno != ENOENT && errno != ESRCH;
		return;
	}
	count_link(census, directory, "exe",
		   (struct held_file){ .pid = pid, .fd = HELD_AS_PROGRAM });
	for (const struct dirent *entry; (entry = readdir(entries));)
		count_link(census, fd, entry->d_name,
			   (struct held_file){ .pid = pid,
					       .fd = (int)strtol(entry->d_name, NULL, 10) });
	closedir(entries);
}

const struct held_file *census_holders(struct census *census, struct view name)
{
	struct held_file **first;

	count_each(census, &census->has_files, count_files);
	first = table_find(&census->files, last_part(name));
	return first ? *first : NULL;
}

const struct held_file *census_holders_of_socket(struct census *census, u64 inode)
{
	char name[sizeof("socket:[18446744073709551615]")];

	snprintf(name, sizeof(name), "socket:[%" PRIu64 "]", inode);
	return inode ? census_holders(census, text_view(name)) : NULL;
}
