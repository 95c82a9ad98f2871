#include "target/proc.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"
#include "record.h"

#define OPEN_DIRECTORY (O_RDONLY | O_DIRECTORY)
#define KEY_SIZE 32

/* /proc may be that of another pid namespace, where our ids mean other processes. */
int proc_open(void)
{
	char *status = read_text_at(AT_FDCWD, "/proc/self/status");
	const char *ids = status ? strstr(status, "\nNSpid:\t") : NULL;
	bool is_ours = status && (!ids || ids[8 + strspn(ids + 8, "0123456789")] == '\n');
	int proc = is_ours ? open_at(AT_FDCWD, "/proc", OPEN_DIRECTORY) : mount_privately("proc");

	free(status);
	if (proc < 0)
		return shortage_refuse() ?:
			       fail("cannot open /proc of this pid namespace: %m; mount it, as unshare --mount-proc does");
	return proc;
}

int proc_open_task(int proc, pid_t id)
{
	char name[KEY_SIZE];

	snprintf(name, sizeof(name), "%d", id);
	return open_at(proc, name, OPEN_DIRECTORY);
}

/* A `pid` of 0 stands for each entry's own id. */
static void visit_entries(int parent, const char *name, pid_t pid, thread_visitor *visit,
			  void *context)
{
	int fd = open_at(parent, name, OPEN_DIRECTORY);
	DIR *entries = fd < 0 ? NULL : must_exist(fdopendir(fd));

	if (!entries)
		return;
	for (const struct dirent *entry; (entry = readdir(entries));) {
		pid_t id = (pid_t)strtol(entry->d_name, NULL, 10);
		int directory = id ? proc_open_task(fd, id) : -1;

		if (directory < 0)
			continue;
		visit(context, directory, pid ? pid : id, id);
		close(directory);
	}
	closedir(entries);
}

void proc_visit_threads(int process_directory, pid_t pid, thread_visitor *visit, void *context)
{
	visit_entries(process_directory, "task", pid, visit, context);
}

void proc_visit_processes(int proc, thread_visitor *visit, void *context)
{
	visit_entries(proc, ".", 0, visit, context);
}

s64 proc_status_number(const char *status, const char *key)
{
	char start[KEY_SIZE];
	int length = snprintf(start, sizeof(start), "\n%s:", key);
	const char *line = strstr(status, start);

	return line ? strtoll(line + length, NULL, 10) : 0;
}

/* The comm before them may hold spaces and brackets of its own. */
const char *proc_stat_field(const char *stat, enum stat_field number)
{
	const char *space = stat ? strrchr(stat, ')') : NULL;

	for (unsigned int i = STAT_STATE; space && i <= number; i++)
		space = strchr(space + 1, ' ');
	return space ? space + 1 : NULL;
}

void proc_read_comm(int directory, char *comm)
{
	char *text = read_text_at(directory, "comm");

	memset(comm, 0, COMM_SIZE);
	if (text)
		memcpy(comm, text, strnlen(text, COMM_SIZE) - 1);
	free(text);
}
