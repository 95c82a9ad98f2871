#include "target/proc.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sysmacros.h>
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

void proc_visit_among(int proc, const struct id_list *among, thread_visitor *visit, void *context)
{
	if (!among)
		proc_visit_processes(proc, visit, context);
	for (size_t i = 0; among && i < among->count; i++) {
		int directory = proc_open_task(proc, among->ids[i]);

		if (directory < 0)
			continue;
		visit(context, directory, among->ids[i], among->ids[i]);
		close(directory);
	}
}

static const char *status_value(const char *status, const char *key)
{
	char start[KEY_SIZE];
	int length = snprintf(start, sizeof(start), "\n%s:", key);
	const char *line = strstr(status, start);

	return line ? line + length : "";
}

s64 proc_status_number(const char *status, const char *key)
{
	return strtoll(status_value(status, key), NULL, 10);
}

pid_t proc_innermost_id(const char *status, const char *key)
{
	const char *ids = status_value(status, key), *tab = memrchr(ids, '\t', strcspn(ids, "\n"));

	return tab ? (pid_t)strtol(tab, NULL, 10) : 0;
}

/* The comm before them may hold spaces and brackets of its own. */
const char *proc_stat_field(const char *stat, enum stat_field number)
{
	const char *space = stat ? strrchr(stat, ')') : NULL;

	for (unsigned int i = STAT_STATE; space && i <= number; i++)
		space = strchr(space + 1, ' ');
	return space ? space + 1 : NULL;
}

/* Unlike the stat file, this one does not wait for an execve to end. */
char proc_state(int directory, const char *folder)
{
	static const char key[] = "\nState:\t";
	char *status = read_text_at(directory, "%s/status", folder);
	const char *line = status ? strstr(status, key) : NULL;
	char state = *(line ? line + strlen(key) : "");

	free(status);
	return state;
}

/* Only the first namespace maps every id to itself. */
bool proc_is_in_user_namespace(int directory, const char *folder)
{
	char *map = read_text_at(directory, "%s/uid_map", folder);
	bool is_inside = map ? !strstr(map, " 0 4294967295\n") : !errno;

	free(map);
	return is_inside;
}

/* Steps over the separator after it. */
static u64 take_number(char **at, int base)
{
	u64 number = strtoull(*at, at, base);

	*at += **at != '\0';
	return number;
}

/* START-END PERMISSIONS OFFSET MAJOR:MINOR INODE PATH */
bool proc_next_mapping(char **text, struct proc_mapping *mapping)
{
	char *at = strsep(text, "\n");
	unsigned int major;

	if (!at)
		return false;
	mapping->start = take_number(&at, 16);
	mapping->end = take_number(&at, 16);
	if (strlen(at) < strlen("r-xp"))
		return false;
	mapping->is_readable = at[0] == 'r';
	mapping->is_executable = at[2] == 'x';
	at += strlen("r-xp");
	mapping->offset = take_number(&at, 16);
	major = take_number(&at, 16);
	mapping->device = makedev(major, take_number(&at, 16));
	mapping->inode = take_number(&at, 10);
	mapping->path = at + strspn(at, " ");
	return true;
}

void proc_read_comm(int directory, char *comm)
{
	char *text = read_text_at(directory, "comm");

	memset(comm, 0, COMM_SIZE);
	if (text)
		memcpy(comm, text, strnlen(text, COMM_SIZE) - 1);
	free(text);
}
