#include "target/attached.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"

#define OPEN_DIRECTORY (O_RDONLY | O_DIRECTORY | O_CLOEXEC)
#define ID_TEXT_SIZE 16

struct target_task {
	pid_t pid;
	/* 0 for a whole process. */
	pid_t tid;
	/* Under /proc. It stays with the task even if the id is reused. */
	int directory;
};

struct attached {
	size_t count, ended;
	struct target_task tasks[];
};

/* /proc may be that of another pid namespace, where our ids mean other processes. */
static int open_own_proc(void)
{
	char *status = read_text_at(AT_FDCWD, "/proc/self/status");
	const char *ids = status ? strstr(status, "\nNSpid:\t") : NULL;
	bool is_ours = status && (!ids || ids[8 + strspn(ids + 8, "0123456789")] == '\n');
	int proc = is_ours ? open("/proc", OPEN_DIRECTORY) : mount_privately("proc");

	free(status);
	if (proc < 0)
		return fail(
			"cannot open /proc of this pid namespace: %m; mount it, as unshare --mount-proc does");
	return proc;
}

static long status_number(const char *status, const char *key)
{
	const char *line = strstr(status, key);

	return line ? strtol(line + strlen(key), NULL, 10) : 0;
}

/* A process whose first thread has ended shows as a zombie for as long as it has others. */
static bool is_alive(const struct target_task *task)
{
	char *status = read_text_at(task->directory, "status");
	bool alive =
		status && ((!strstr(status, "\nState:\tZ") && !strstr(status, "\nState:\tX")) ||
			   (!task->tid && status_number(status, "\nThreads:") > 1));

	free(status);
	return alive;
}

static int open_task(struct target_task *task, int proc, pid_t id, bool is_thread)
{
	const char *noun = is_thread ? "thread" : "process";
	char name[ID_TEXT_SIZE], *status;
	bool is_kernel_thread;

	snprintf(name, sizeof(name), "%d", id);
	*task = (struct target_task){ .tid = is_thread ? id : 0,
				      .directory = openat(proc, name, OPEN_DIRECTORY) };
	status = task->directory < 0 ? NULL : read_text_at(task->directory, "status");
	if (!status)
		return fail("no %s has the id %d; look it up with %s", noun, id,
			    is_thread ? "ps -eL" : "ps or pgrep");
	task->pid = (pid_t)status_number(status, "\nTgid:");
	is_kernel_thread = status_number(status, "\nKthread:");
	free(status);
	if (task->pid == getpid())
		return fail("%d is augtrace itself; name another %s", id, noun);
	if (is_kernel_thread)
		return fail("%d is a kernel thread, which makes no syscalls; name another %s", id,
			    noun);
	if (!is_thread && task->pid != id)
		return fail("%d is a thread of process %d; use -t %d, or -p %d for all its threads",
			    id, task->pid, id, task->pid);
	if (!is_alive(task))
		return fail("%s %d has already ended; name one that is running", noun, id);
	return 0;
}

static bool is_covered(const struct attached *attached, const struct target_task *task)
{
	for (const struct target_task *other = attached->tasks; other < task; other++)
		if (other->pid == task->pid && (!other->tid || other->tid == task->tid))
			return true;
	return false;
}

struct attached *attached_open(const struct target_options *options)
{
	size_t pids = options->pids.count, total = pids + options->tids.count;
	struct attached *attached =
		must_calloc(1, sizeof(*attached) + total * sizeof(struct target_task));
	int proc = open_own_proc(), error = proc < 0;

	for (size_t i = 0; i < total && !error; i++)
		error = open_task(&attached->tasks[attached->count++], proc,
				  i < pids ? options->pids.ids[i] : options->tids.ids[i - pids],
				  i >= pids);
	if (proc >= 0)
		close(proc);
	if (!error)
		return attached;
	attached_close(attached);
	return NULL;
}

void attached_close(struct attached *attached)
{
	for (size_t i = 0; attached && i < attached->count; i++)
		if (attached->tasks[i].directory >= 0)
			close(attached->tasks[i].directory);
	free(attached);
}

bool attached_any_alive(struct attached *attached)
{
	while (attached->ended < attached->count && !is_alive(&attached->tasks[attached->ended]))
		attached->ended++;
	return attached->ended < attached->count;
}

static void visit_process(const struct target_task *process, thread_visitor *visit, void *context)
{
	int fd = openat(process->directory, "task", OPEN_DIRECTORY);
	DIR *threads = fd < 0 ? NULL : fdopendir(fd);

	if (!threads)
		return;
	for (const struct dirent *entry; (entry = readdir(threads));) {
		pid_t tid = (pid_t)strtol(entry->d_name, NULL, 10);
		int directory = tid ? openat(fd, entry->d_name, OPEN_DIRECTORY) : -1;

		if (directory < 0)
			continue;
		visit(context, directory, process->pid, tid);
		close(directory);
	}
	closedir(threads);
}

void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context)
{
	for (size_t i = 0; i < attached->count; i++) {
		const struct target_task *task = &attached->tasks[i];

		if (is_covered(attached, task))
			continue;
		if (task->tid)
			visit(context, task->directory, task->pid, task->tid);
		else
			visit_process(task, visit, context);
	}
}
