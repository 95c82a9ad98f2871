#include "target/attached.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/kernel_files.h"
#include "base/memory.h"
#include "base/message.h"
#include "base/shortage.h"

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

/* A process whose first thread has ended shows as a zombie for as long as it has others. */
static bool is_alive(const struct target_task *task)
{
	char *status = read_text_at(task->directory, "status");
	bool alive;

	/* This takes no fd, but counts a zombie as alive. */
	if (!status)
		return shortage_note() && !faccessat(task->directory, "status", F_OK, 0);
	alive = (!strstr(status, "\nState:\tZ") && !strstr(status, "\nState:\tX")) ||
		(!task->tid && proc_status_number(status, "Threads") > 1);
	free(status);
	return alive;
}

static int open_task(struct target_task *task, int proc, pid_t id, bool is_thread)
{
	const char *noun = is_thread ? "thread" : "process";
	char *status;
	bool is_kernel_thread;

	*task = (struct target_task){ .tid = is_thread ? id : 0,
				      .directory = proc_open_task(proc, id) };
	status = task->directory < 0 ? NULL : read_text_at(task->directory, "status");
	if (!status)
		return shortage_refuse() ?:
					   fail("no %s has the id %d; look it up with %s", noun, id,
					is_thread ? "ps -eL" : "ps or pgrep");
	task->pid = (pid_t)proc_status_number(status, "Tgid");
	is_kernel_thread = proc_status_number(status, "Kthread");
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

struct attached *attached_open(const struct target_options *options, int proc)
{
	size_t pids = options->pids.count, total = pids + options->tids.count;
	struct attached *attached =
		must_calloc(1, sizeof(*attached) + total * sizeof(struct target_task));
	int error = 0;

	for (size_t i = 0; i < total && !error; i++)
		error = open_task(&attached->tasks[attached->count++], proc,
				  i < pids ? options->pids.ids[i] : options->tids.ids[i - pids],
				  i >= pids);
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

void attached_visit_threads(const struct attached *attached, thread_visitor *visit, void *context)
{
	for (size_t i = 0; i < attached->count; i++) {
		const struct target_task *task = &attached->tasks[i];

		if (is_covered(attached, task))
			continue;
		if (task->tid)
			visit(context, task->directory, task->pid, task->tid);
		else
			proc_visit_threads(task->directory, task->pid, visit, context);
	}
}
